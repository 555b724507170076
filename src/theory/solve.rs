//! The theory of one crowd, from its parameters to its solution.

use std::sync::Arc;

use serde::Serialize;

use super::{Along, Channel, Curve, Evolution, Outcome, Parameters, Phases, Thresholds};
use crate::Result;
use crate::prior::Mixture;

/// What the theory says of one crowd.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Solution {
    /// The phase and the fixed points.
    #[serde(flatten)]
    pub outcome: Outcome,
    /// The thresholds in Δ.
    pub thresholds: Thresholds,
    /// The error of someone who knows every worker's reliability.
    pub oracle_error: f64,
    /// The error of majority vote.
    pub majority_error: f64,
}

/// One crowd in the dense limit, solved.
///
/// ```
/// use crowdphase::theory::{Parameters, Phase, Theory};
///
/// let theory = Theory::new(&Parameters::new(0.02, 0.5, 0.5, 1.0, 0.025))?;
/// assert_eq!(theory.outcome.phase, Phase::Hard);
/// assert!(theory.outcome.bayes.error < 0.22 && theory.outcome.amp.error == 0.5);
/// # Ok::<(), crowdphase::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Theory {
    /// What was asked.
    pub parameters: Parameters,
    /// State evolution at those parameters.
    pub evolution: Evolution,
    /// The fixed points at every Δ.
    pub curve: Curve,
    /// The phases in Δ.
    pub phases: Phases,
    /// The fixed points at this Δ.
    pub outcome: Outcome,
}

impl Theory {
    /// Checks the parameters and solves.
    pub fn new(parameters: &Parameters) -> Result<Self> {
        Ok(Self::solve(parameters, evolution(parameters, None)?))
    }

    /// As [`Theory::new`], but reusing the integrals of each prior that has not changed.
    pub fn moved(&self, parameters: &Parameters) -> Result<Self> {
        Ok(Self::solve(parameters, self.evolution_at(parameters)?))
    }

    /// The outcome alone at other parameters, which saves finding their thresholds.
    pub fn outcome_at(&self, parameters: &Parameters) -> Result<Outcome> {
        Ok(Curve::trace(&self.evolution_at(parameters)?, Along::Delta).outcome(parameters.delta))
    }

    /// The results as the command line prints them.
    pub fn solution(&self) -> Solution {
        Solution {
            outcome: self.outcome.clone(),
            thresholds: self.phases.thresholds,
            oracle_error: self.evolution.oracle_error(),
            majority_error: self.evolution.majority_error(),
        }
    }

    /// The noise worth looking at: around the thresholds, and reaching the current Δ.
    pub fn noise_range(&self) -> (f64, f64) {
        let Evolution { workers, delta, .. } = &self.evolution;
        let scale = self.evolution.noise_scale();
        let (low, high) = match self.phases.thresholds.span() {
            Some((low, high)) if low < high => (low / 2.0, high * 1.4),
            Some((critical, _)) => (critical / 10.0, critical * 1.5),
            None => (scale.min(workers.ceiling()) / 10.0, 3.0 * scale.max(workers.mean().powi(2))),
        };
        let (least, most) = Parameters::DELTA.into_inner();
        (low.min(*delta).clamp(least, most / 2.0), high.max(*delta).clamp(2.0 * least, most))
    }

    /// State evolution at other parameters, reusing the integrals of each prior that has not changed.
    pub fn evolution_at(&self, parameters: &Parameters) -> Result<Evolution> {
        evolution(parameters, Some(&self.evolution))
    }

    fn solve(parameters: &Parameters, evolution: Evolution) -> Self {
        let curve = Curve::trace(&evolution, Along::Delta);
        let (phases, outcome) = (curve.phases(), curve.outcome(parameters.delta));
        Self { parameters: parameters.clone(), evolution, curve, phases, outcome }
    }
}

fn evolution(parameters: &Parameters, earlier: Option<&Evolution>) -> Result<Evolution> {
    let channel = |prior: Mixture, earlier: Option<&Arc<Channel>>| match earlier {
        Some(channel) if *channel.prior() == prior => channel.clone(),
        _ => Arc::new(Channel::new(prior)),
    };
    let (workers, labels) = parameters.priors()?;
    Ok(Evolution {
        workers: channel(workers, earlier.map(|evolution| &evolution.workers)),
        labels: channel(labels, earlier.map(|evolution| &evolution.labels)),
        beta: parameters.beta,
        alpha: parameters.alpha,
        delta: parameters.delta,
    })
}
