//! The free energy as a landscape over the label overlap.

use super::{at_least_noise, overlap_axis, overlaps};
use crate::chart::{Axis, Ink, Layer, Mark, Plot, Scale, Shape, significant};
use crate::theory::{FixedPoint, Phase, Theory};

/// φ above its value with no knowledge. Where there can be a barrier, which is thousands of times
/// lower than the valleys are deep, the axis is stretched near zero to show both.
pub fn free_energy(theory: &Theory) -> Plot {
    let Theory { evolution, outcome, curve, phases, .. } = theory;
    let x = overlap_axis(theory, "overlap with the truth");
    let (least_noise, most_noise) = theory.noise_range();
    let depth = -curve.evolution_at(least_noise).height(at_least_noise(theory).informed.m_v);
    let depth = if depth > 1e-12 { depth } else { 1e-12 };
    let barrier = phases.thresholds.information.map(|delta| {
        let heights = |point: &FixedPoint| curve.evolution_at(delta).height(point.m_v);
        curve
            .outcome(delta)
            .fixed_points
            .iter()
            .map(heights)
            .fold(0.0, |most, height| height.abs().max(most))
    });
    let knee = barrier.map_or(depth / 100.0, |height| (height / 12.0).max(depth * 1e-6));
    let rim = curve.evolution_at(most_noise).height(x.max).max(8.0 * knee);
    let y = Axis::new("φ, stretched near 0", Scale::Stretched(knee), -1.6 * depth, 1.2 * rim);

    let place = |m_v: f64| (m_v, evolution.height(m_v));
    let mut samples: Vec<_> =
        overlaps(&x).chain(outcome.fixed_points.iter().map(|point| point.m_v)).collect();
    samples.sort_unstable_by(f64::total_cmp);
    let landscape = refine(samples.into_iter().map(place).collect(), &y, place);
    let ground = [(x.max, f64::NEG_INFINITY), (x.min, f64::NEG_INFINITY)];
    let marks = |name, ink, keep: &dyn Fn(&FixedPoint) -> bool| {
        let kept = outcome.fixed_points.iter().filter(|point| keep(point));
        Layer::new(Mark::Points, name, ink, kept.map(|point| place(point.m_v)))
    };
    let other =
        |point: &FixedPoint| point.stable && *point != outcome.amp && *point != outcome.bayes;
    let layers = vec![
        Layer::new(Mark::Area, "", Ink::Muted, landscape.iter().copied().chain(ground))
            .opacity(0.09),
        Layer::new(Mark::Line, "φ", Ink::Text, landscape).unlisted(),
        marks("best possible", Ink::Bayes, &|point| *point == outcome.bayes)
            .size(6.0)
            .shape(Shape::Diamond),
        marks("AMP stops", Ink::Amp, &|point| *point == outcome.amp).size(4.5),
        marks("barrier", Ink::Text, &|point| !point.stable && point.m_v > 0.0)
            .size(4.5)
            .shape(Shape::Ring),
        marks("false valley", Ink::Informed, &other).size(4.5).shape(Shape::Square).unlisted(),
    ];

    let lowest = significant(outcome.bayes.m_v, 3);
    let summary = match outcome.phase {
        Phase::Hard => format!(
            "The free energy is lowest at overlap {lowest}, but a barrier holds AMP in a higher valley at {}.",
            significant(outcome.amp.m_v, 3)
        ),
        _ => format!("The free energy is lowest at overlap {lowest}, which is where AMP stops."),
    };
    Plot { title: "Free energy".into(), summary, x, y, layers }
}

/// Adds points where the stretched axis makes the curve too steep for its samples.
fn refine(
    points: Vec<(f64, f64)>,
    axis: &Axis,
    place: impl Fn(f64) -> (f64, f64),
) -> Vec<(f64, f64)> {
    let share = axis.shares();
    let mut refined = points[..1].to_vec();
    for pair in points.windows(2) {
        let parts = ((share(pair[1].1) - share(pair[0].1)).abs() * 60.0).clamp(1.0, 12.0) as usize;
        let inside = crate::theory::linear(pair[0].0, pair[1].0, parts + 1).take(parts).skip(1);
        refined.extend(inside.map(&place).chain([pair[1]]));
    }
    refined
}
