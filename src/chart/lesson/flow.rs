//! State evolution three ways: as a staircase, as a gain in each round, and as a ball rolling downhill.

use super::{level, overlap_axis, words};
use crate::chart::{Axis, Dash, Ink, Layer, Mark, Plot, Scale, Shape, cobweb, significant};
use crate::theory::Theory;

/// The axis that the landscape and the gain share. It holds still unless the far valley nears its end.
fn shared_axis(theory: &Theory) -> Axis {
    overlap_axis("overlap", (1.2 * theory.outcome.informed.m_v).clamp(0.6, 1.0))
}

/// The exit chart with `rounds` steps from `start`, and the overlaps that a real run `measured`.
pub fn staircase(theory: &Theory, start: f64, rounds: usize, measured: &[f64]) -> Plot {
    let evolution = &theory.evolution;
    let (x, y) = (overlap_axis("overlap now", 1.0), overlap_axis("overlap one round later", 1.0));
    let orbit: Vec<_> = evolution.orbit(start).take(rounds + 1).collect();
    let now = orbit[rounds];
    let curve = x.grid(100).map(|m_v| (m_v, evolution.step(m_v)));
    let steps = measured.windows(2).take(rounds).map(|pair| (pair[0], pair[1]));
    let layers = vec![
        Layer::new(Mark::Line, "no change", Ink::Muted, [(0.0, 0.0), (1.0, 1.0)])
            .size(1.0)
            .dash(Dash::Dashed),
        Layer::new(Mark::Line, "one round", Ink::Text, curve),
        cobweb("predicted", Ink::Amp, orbit).size(2.0),
        Layer::new(Mark::Points, "", Ink::Amp, [(now, now)]).size(5.5),
        Layer::new(Mark::Points, "real run", Ink::Informed, steps).shape(Shape::Diamond),
    ];
    let summary = format!(
        "The overlap after one round against the overlap before it. From {}, round {rounds} reaches {}.",
        significant(start, 2),
        significant(now, 2)
    );
    Plot { title: "Exit chart".into(), summary, x, y, layers }
}

/// What one round adds to the overlap, with the ball at `ball`.
pub fn gain(theory: &Theory, ball: f64) -> Plot {
    let place = |m_v: f64| (m_v, theory.evolution.step(m_v) - m_v);
    let x = shared_axis(theory);
    let curve: Vec<_> = x.grid(120).map(place).collect();
    let most = curve.iter().fold(0.025, |most, point| point.1.max(most));
    let y = Axis::new("gain", Scale::Linear, -1.3 * most, 1.3 * most);
    let side = |name, ink, keep: fn(f64, f64) -> f64| {
        let outline = curve.iter().map(|&(m_v, gain)| (m_v, keep(gain, 0.0)));
        Layer::new(Mark::Area, name, ink, outline.chain([(x.max, 0.0), (0.0, 0.0)])).opacity(0.25)
    };
    let layers = vec![
        side("above 0: pushed right", Ink::Amp, f64::max),
        side("below 0: pushed left", Ink::Informed, f64::min),
        level("", &x, 0.0),
        Layer::new(Mark::Line, "gain", Ink::Text, curve.iter().copied()).unlisted(),
        Layer::new(Mark::Points, "", Ink::Amp, [place(ball)]).size(5.5),
    ];
    let summary = format!(
        "The exit curve less the diagonal. At overlap {}, one round changes it by {}.",
        significant(ball, 2),
        significant(place(ball).1, 2)
    );
    Plot { title: "Gain in one round".into(), summary, x, y, layers }
}

/// The free energy on even axes, with a ball at the last of the overlaps in `trail`.
pub fn landscape(theory: &Theory, trail: &[f64]) -> Plot {
    let Theory { evolution, outcome, .. } = theory;
    let place = |m_v: f64| (m_v, evolution.height(m_v));
    let x = shared_axis(theory);
    let ground: Vec<_> = x.grid(120).map(place).collect();
    let depth = (-evolution.height(outcome.bayes.m_v)).max(0.0025);
    let dropped_from = trail.first().map_or(0.0, |&m_v| evolution.height(m_v));
    let y = Axis::new("free energy φ", Scale::Linear, -1.5 * depth, depth.max(1.1 * dropped_from));
    let below = [(x.max, f64::NEG_INFINITY), (0.0, f64::NEG_INFINITY)];
    let mut layers = vec![
        Layer::new(Mark::Area, "", Ink::Muted, ground.iter().copied().chain(below)).opacity(0.12),
        Layer::new(Mark::Line, "φ", Ink::Text, ground).unlisted(),
    ];
    let mut features = Vec::new();
    for point in outcome.fixed_points.iter().filter(|point| point.stable || point.m_v > 0.0) {
        let (name, lift) = match (point.stable, *point == outcome.bayes) {
            (false, _) => ("barrier", 0.1),
            (true, true) => ("deepest", -0.11),
            (true, false) => ("valley", -0.11),
        };
        let (m_v, height) = place(point.m_v);
        layers.push(words(name, Ink::Text, (m_v, height + lift * (y.max - y.min))));
        layers.push(
            Layer::new(Mark::Points, "", Ink::Text, [(m_v, height)]).size(3.5).shape(Shape::Ring),
        );
        features.push(format!(
            "{name} at {}, height {}",
            significant(m_v, 2),
            significant(height, 2)
        ));
    }
    let ball = trail.last().map(|&m_v| place(m_v));
    layers.push(
        Layer::new(Mark::Points, "", Ink::Amp, trail.iter().copied().map(place))
            .size(3.0)
            .opacity(0.5),
    );
    layers.push(Layer::new(Mark::Points, "AMP", Ink::Amp, ball).size(8.5).unlisted());
    features.extend(ball.map(|(m_v, _)| format!("the ball at {}", significant(m_v, 2))));
    let summary = format!("The free energy against the overlap: {}.", features.join("; "));
    Plot { title: "Free energy".into(), summary, x, y, layers }
}
