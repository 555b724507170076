//! Priors on a worker's accuracy, and the factor ψ of Liu, Peng and Ihler (2012) that each gives.

use super::{Axis, Dash, Ink, Layer, Mark, Plot, Scale, Shape, significant};
use crate::prior::AccuracyPrior;
use crate::theory::linear;

/// A line for the `index`th prior, which looks the same in both charts.
fn line(index: usize, name: &str, points: impl IntoIterator<Item = (f64, f64)>) -> Layer {
    let dash = [Dash::Solid, Dash::Dashed, Dash::Solid, Dash::Dotted][index % 4];
    Layer::new(Mark::Line, name, Ink::series(index), points).dash(dash)
}

fn heights(layers: &[Layer]) -> impl Iterator<Item = f64> {
    layers.iter().flat_map(|layer| layer.y.iter().copied()).filter(|y| y.is_finite())
}

/// Each Beta as its density, and any other prior as a pin at each atom, as tall as its weight.
pub fn accuracy_priors(priors: &[(&str, AccuracyPrior)]) -> Plot {
    let mut layers = Vec::new();
    for (index, (name, prior)) in priors.iter().enumerate() {
        if let AccuracyPrior::Beta { a, b } = *prior {
            // Under a flat prior, ψ is the Beta function.
            let scale = AccuracyPrior::Beta { a: 1.0, b: 1.0 }.log_psi()(a - 1.0, b - 1.0).exp();
            let density = |q: f64| (q, q.powf(a - 1.0) * (1.0 - q).powf(b - 1.0) / scale);
            layers.push(line(index, name, linear(0.0, 1.0, 51).map(density)));
            continue;
        }
        let atoms = prior.discrete();
        let heads = atoms.components().iter().map(|atom| ((1.0 + atom.mean) / 2.0, atom.weight));
        let stems = heads.clone().flat_map(|(q, weight)| [(q, 0.0), (q, weight), (q, f64::NAN)]);
        layers.push(line(index, "", stems));
        let shape = [Shape::Square, Shape::Diamond][index % 2];
        layers.push(
            Layer::new(Mark::Points, *name, Ink::series(index), heads).size(5.0).shape(shape),
        );
    }
    let names: Vec<_> = priors.iter().map(|prior| prior.0).collect();
    let tallest = heights(&layers).fold(1.0, f64::max);
    Plot {
        title: "Priors on accuracy".into(),
        summary: format!("Priors on a worker's accuracy: {}.", names.join("; ")),
        x: Axis::new("a worker's accuracy q", Scale::Percent, 0.0, 1.0),
        y: Axis::new("density, or a pin's weight", Scale::Linear, 0.0, 1.05 * tallest),
        layers,
    }
}

/// log ψ against the number of a worker's `answers` that are right.
pub fn psi(priors: &[(&str, AccuracyPrior)], answers: usize) -> Plot {
    let all = answers as f64;
    let curve = |(index, (name, prior)): (usize, &(&str, AccuracyPrior))| {
        let log_psi = prior.log_psi();
        line(index, name, (0..=answers).map(|c| (c as f64, log_psi(c as f64, all - c as f64))))
    };
    let layers: Vec<_> = priors.iter().enumerate().map(curve).collect();
    let ends = layers.iter().map(|layer| {
        let [none, all] = [0, answers].map(|right| significant(layer.y[right], 3));
        format!(" {}: from {none} to {all}.", layer.name)
    });
    let summary = format!("log ψ from no right answer to {answers}.{}", ends.collect::<String>());
    let x = Axis::new("right answers c", Scale::Count, 0.0, all);
    let y = Axis::new("log ψ", Scale::Linear, heights(&layers).fold(-1.0, f64::min), 0.0);
    Plot { title: "The shape of ψ".into(), summary, x, y, layers }
}
