//! The hard phase against a bias.

use super::words;
use crate::chart::{Axis, Ink, Layer, Mark, Plot, Scale, significant};
use crate::study::lesson::Bias;
use crate::theory::Thresholds;

/// The phases around the symmetric crowd, which is in the middle of `band`.
pub fn band(band: &[(f64, Thresholds)], bias: Bias) -> Plot {
    let label = match bias {
        Bias::Labels => "share of negative labels β",
        Bias::Workers => "share who are contrary λ",
    };
    let edge = |pick: fn(&Thresholds) -> Option<f64>| -> Vec<_> {
        band.iter().filter_map(|(share, thresholds)| Some((*share, pick(thresholds)?))).collect()
    };
    let (lower, upper) = (edge(|t| t.algorithmic), edge(|t| t.information));
    let (low, high) = (lower[lower.len() / 2].1, upper[upper.len() / 2].1);
    let x = Axis::new(label, Scale::Linear, band[0].0, band[band.len() - 1].0);
    let y = Axis::new("noise Δ", Scale::Linear, 0.8 * low, 1.3 * high);
    let outline = lower.iter().chain(upper.iter().rev()).copied();
    let summary = format!(
        "The phases against the {label}. The hard phase is widest at ½, from Δ = {} to {}, and reaches from {} to {}.",
        significant(low, 3),
        significant(high, 3),
        significant(lower[0].0, 2),
        significant(lower[lower.len() - 1].0, 2)
    );
    let layers = vec![
        Layer::band(Ink::Easy, x.min, x.max),
        Layer::new(Mark::Area, "", Ink::Hard, outline),
        Layer::new(Mark::Line, "impossible", Ink::Muted, [(0.5, high), (0.5, y.max)]).size(4.0),
        Layer::new(Mark::Line, "Δalg", Ink::Amp, lower),
        Layer::new(Mark::Line, "ΔIT", Ink::Bayes, upper).size(1.5),
        words("hard", Ink::Text, (0.5, 0.2 * low + 0.8 * high)),
        words("easy", Ink::Text, (0.5, 0.9 * low)),
    ];
    Plot { title: "Phases".into(), summary, x, y, layers }
}
