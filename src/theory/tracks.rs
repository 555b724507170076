//! The phases that moving each parameter alone would reach.

use serde::Serialize;

use super::phases::merge;
use super::search::{edge, geometric, linear};
use super::{Along, Curve, Parameters, Theory, Zone};
use crate::prior::WorkerPrior;

/// The phases along four of the sliders. A slider that the prior ignores has none.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Tracks {
    /// Along μ.
    pub mu: Vec<Zone>,
    /// Along λ.
    pub lambda: Vec<Zone>,
    /// Along β.
    pub beta: Vec<Zone>,
    /// Along α.
    pub alpha: Vec<Zone>,
}

impl Tracks {
    /// The tracks through a crowd's setting.
    pub fn new(theory: &Theory) -> Self {
        let Parameters { workers, beta, .. } = &theory.parameters;
        let (least, most) = WorkerPrior::MU.into_inner();
        let mus = geometric(least, most, 25).chain([workers.mu]).filter(|_| workers.uses_mu());
        let lambdas =
            linear(0.0, 1.0, 21).chain([workers.lambda]).filter(|_| workers.uses_lambda());
        Self {
            mu: scan(theory, mus.collect(), |p, mu| p.workers.mu = mu),
            lambda: scan(theory, lambdas.collect(), |p, lambda| p.workers.lambda = lambda),
            beta: scan(theory, linear(0.0, 1.0, 21).chain([*beta]).collect(), |p, beta| {
                p.beta = beta
            }),
            alpha: Curve::trace(&theory.evolution, Along::Alpha).phases().zones,
        }
    }
}

/// Finds the phase on a grid, then each boundary by bisection, and any phase that lay beyond it.
fn scan(theory: &Theory, mut grid: Vec<f64>, set: fn(&mut Parameters, f64)) -> Vec<Zone> {
    const HALVINGS: usize = 6;
    let phase = |value| {
        let outcome = theory.outcome_at(&theory.parameters.with(|p| set(p, value)));
        outcome.ok().map(|outcome| outcome.phase)
    };
    grid.sort_unstable_by(f64::total_cmp);
    let known: Vec<_> = grid.into_iter().filter_map(|value| Some((value, phase(value)?))).collect();
    let mut zones = Vec::new();
    for pair in known.windows(2) {
        let ((mut from, mut here), (end, last)) = (pair[0], pair[1]);
        let resolution = (end - from) / f64::from(1 << HALVINGS);
        while here != last {
            let inside = edge(from, end, HALVINGS, |value| phase(value) == Some(here));
            let to = (inside + resolution).min(end);
            zones.push(Zone { from, to, phase: here });
            (from, here) = (to, phase(to).unwrap_or(last));
        }
        zones.push(Zone { from, to: end, phase: last });
    }
    merge(zones)
}
