//! The difference in free energy that decides between AMP's fixed point and the informed one.

use super::error::{backdrop, samples};
use super::noise_axis;
use crate::chart::{Axis, Ink, Layer, Mark, Plot, Scale, Shape, significant};
use crate::theory::Theory;

/// φ from an informed start less φ from a weak one, against Δ. It is negative in the hard phase.
pub fn free_energy_gap(theory: &Theory) -> Plot {
    let (Theory { curve, phases, .. }, x) = (theory, noise_axis(theory));
    let gap = |delta| {
        let outcome = curve.outcome(delta);
        (delta, outcome.informed.free_energy - outcome.amp.free_energy)
    };
    let line = Layer::new(
        Mark::Line,
        "informed − AMP",
        Ink::Text,
        samples(&x, phases).into_iter().map(gap),
    );
    let (low, high) =
        line.y.iter().fold((-1e-12, 1e-12), |(low, high), &y| (y.min(low), y.max(high)));
    // The informed state outlives its lead only briefly, so the part above zero is tiny.
    let knee = high.max(-low / 1e3) / 8.0;
    let y = Axis::new("gap in φ, stretched near 0", Scale::Stretched(knee), 1.5 * low, 32.0 * knee);
    let crossing = phases.thresholds.information;
    let mut layers = backdrop(phases, &x);
    layers.push(line);
    layers.push(
        Layer::new(Mark::Points, "ΔIT", Ink::Informed, crossing.map(gap))
            .size(5.0)
            .shape(Shape::Diamond),
    );
    let summary = format!(
        "The free energy from an informed start, less that from a weak one, against the noise. {}",
        crossing.map_or("It is always zero.".into(), |at| format!(
            "It changes sign at {}.",
            significant(at, 3)
        ))
    );
    Plot { title: "Gap in free energy".into(), summary, x, y, layers }
}
