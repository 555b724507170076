//! The exit chart: the overlap after one iteration against the overlap before it.

use super::{overlap_axis, overlaps};
use crate::chart::{Axis, Dash, Ink, Layer, Mark, Plot, Shape, significant};
use crate::theory::Theory;

/// The exit chart with its fixed points, a cobweb from each start, and one from `start` if given.
pub fn exit(theory: &Theory, start: Option<f64>) -> Plot {
    let Theory { evolution, outcome, .. } = theory;
    let x = overlap_axis(theory, "overlap with the truth now");
    let y = Axis { label: "overlap one step later".into(), ..x.clone() };
    let curve: Vec<_> = overlaps(&x).map(|m_v| (m_v, evolution.step(m_v))).collect();
    let diagonal = [(x.max, x.max), (x.min, x.min)];
    let points = |stable: bool| {
        let alike = outcome.fixed_points.iter().filter(move |point| point.stable == stable);
        alike.map(|point| (point.m_v, point.m_v))
    };

    // A symmetric crowd never leaves zero, so its weak start is a visible nudge short of any barrier.
    let barrier = points(false).map(|point| point.0).find(|&m_v| m_v > outcome.amp.m_v);
    let nudge = (0.07 * x.max).min(0.85 * barrier.unwrap_or(1.0));
    let weak = if evolution.is_symmetric() { nudge } else { evolution.uninformed() };
    let web = |name, ink, start| {
        let mut orbit: Vec<_> = evolution.orbit(start).take(200).collect();
        // Steps under a pixel would only blot the line.
        orbit.dedup_by(|next, last| (*next - *last).abs() < 2e-3 * (x.max - x.min));
        cobweb(name, ink, orbit)
    };

    let mut layers = vec![
        Layer::new(Mark::Area, "", Ink::Muted, curve.iter().copied().chain(diagonal)).opacity(0.09),
        Layer::new(Mark::Line, "", Ink::Muted, diagonal).size(1.0).dash(Dash::Dashed),
        Layer::new(Mark::Line, "one step", Ink::Text, curve).unlisted(),
        web("weak start", Ink::Amp, weak),
        web("informed start", Ink::Informed, x.value_at(0.96).max(outcome.informed.m_v)),
    ];
    layers.extend(start.map(|start| web("your start", Ink::Gold, start.clamp(0.0, 1.0))));
    layers.push(Layer::new(Mark::Points, "stable", Ink::Text, points(true)).size(4.5));
    layers.push(
        Layer::new(Mark::Points, "unstable", Ink::Text, points(false)).size(4.5).shape(Shape::Ring),
    );

    let summary = format!(
        "The overlap after one step of AMP against the overlap before it. From a weak start it settles at {}; from the truth, at {}.",
        significant(outcome.amp.m_v, 3),
        significant(outcome.informed.m_v, 3)
    );
    Plot { title: "Exit chart".into(), summary, x, y, layers }
}

/// The staircase that a sequence of overlaps makes between the exit curve and the diagonal.
pub fn cobweb(name: &str, ink: Ink, overlaps: impl IntoIterator<Item = f64>) -> Layer {
    let mut corners: Vec<(f64, f64)> = Vec::new();
    for m_v in overlaps {
        corners.extend(corners.last().map(|&(before, _)| (before, m_v)));
        corners.push((m_v, m_v));
    }
    Layer::new(Mark::Line, name, ink, corners).size(1.5)
}
