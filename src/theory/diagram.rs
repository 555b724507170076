//! The phase diagram in μ and Δ.

use serde::{Deserialize, Serialize};

use super::search::{edge, geometric, root};
use super::{Parameters, Theory, Thresholds};
use crate::prior::WorkerPrior;

const COLUMNS: usize = 41;

/// The thresholds at one place on the diagram's horizontal axis.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Column {
    /// The value of μ, or of α.
    pub at: f64,
    /// √α·E θ², the scale of the noise that matters.
    pub scale: f64,
    /// The thresholds in Δ.
    pub thresholds: Thresholds,
    /// The noise at which AMP's error reaches each of the diagram's `errors`.
    pub contours: [f64; 3],
}

/// The thresholds over the whole range of μ or, for a prior that has no μ, of α.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Diagram {
    /// Whether it runs over μ.
    pub over_mu: bool,
    /// Three label errors, from slight to nearly that of guessing.
    pub errors: [f64; 3],
    /// From left to right.
    pub columns: Vec<Column>,
    /// Each point at which the hard phase closes.
    pub tricritical: Vec<(f64, f64)>,
}

impl Diagram {
    /// The diagram through a crowd's setting.
    pub fn new(theory: &Theory) -> Self {
        let over_mu = theory.parameters.workers.uses_mu();
        let errors = [0.2, 0.6, 0.9].map(|share| share * theory.evolution.label_error(0.0));
        let column = |at: f64| {
            let set =
                |p: &mut Parameters| *(if over_mu { &mut p.workers.mu } else { &mut p.alpha }) = at;
            let moved = theory.moved(&theory.parameters.with(set)).ok()?;
            let (least, most) = Parameters::DELTA.into_inner();
            let reach = |error| {
                root(least / 10.0, most * 10.0, |delta| {
                    moved.curve.outcome(delta).amp.error - error
                })
            };
            let (scale, thresholds) = (moved.evolution.noise_scale(), moved.phases.thresholds);
            Some(Column { at, scale, thresholds, contours: errors.map(reach) })
        };
        let is_hard = |column: &Column| column.thresholds.information.is_some();
        let (least, most) = if over_mu { WorkerPrior::MU } else { Parameters::ALPHA }.into_inner();
        let grid: Vec<_> = geometric(least, most, COLUMNS).filter_map(column).collect();
        let (mut columns, mut tricritical) = (grid.clone(), Vec::new());
        for pair in grid.windows(2).filter(|pair| is_hard(&pair[0]) != is_hard(&pair[1])) {
            let [inside, outside] =
                if is_hard(&pair[0]) { [0, 1] } else { [1, 0] }.map(|i| pair[i].at);
            let tip =
                column(edge(inside, outside, 12, |at| column(at).as_ref().is_some_and(is_hard)));
            tricritical.extend(tip.and_then(|tip| Some((tip.at, tip.thresholds.information?))));
            columns.extend(tip);
        }
        columns.sort_unstable_by(|a, b| a.at.total_cmp(&b.at));
        Self { over_mu, errors, columns, tricritical }
    }
}
