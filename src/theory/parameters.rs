//! The five parameters of the dense model.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::error::within;
use crate::prior::{Mixture, WorkerPrior};

/// A crowd in the dense limit, as a user states it. The default is in the hard phase.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default)]
pub struct Parameters {
    /// The workers' reliabilities: μ and λ, or another prior.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub workers: WorkerPrior,
    /// β, the share of labels that are negative
    #[cfg_attr(feature = "cli", arg(long, default_value_t = Self::default().beta))]
    pub beta: f64,
    /// α, the number of tasks divided by the number of workers
    #[cfg_attr(feature = "cli", arg(long, default_value_t = Self::default().alpha))]
    pub alpha: f64,
    /// Δ, the noise
    #[cfg_attr(feature = "cli", arg(long, default_value_t = Self::default().delta))]
    pub delta: f64,
}

impl Default for Parameters {
    fn default() -> Self {
        Self { workers: WorkerPrior::default(), beta: 0.5, alpha: 1.0, delta: 0.025 }
    }
}

impl Parameters {
    /// The values that α may take.
    pub const ALPHA: RangeInclusive<f64> = 1e-3..=1e4;
    /// The values that Δ may take.
    pub const DELTA: RangeInclusive<f64> = 1e-6..=1e3;

    /// The five sliders, with the paper's prior (31).
    pub fn new(mu: f64, lambda: f64, beta: f64, alpha: f64, delta: f64) -> Self {
        Self { workers: WorkerPrior { mu, lambda, ..WorkerPrior::default() }, beta, alpha, delta }
    }

    /// A copy with one change.
    pub fn with(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut changed = self.clone();
        change(&mut changed);
        changed
    }

    /// Checks every value, and gives the priors of the workers and of the labels.
    pub fn priors(&self) -> Result<(Mixture, Mixture)> {
        let workers = self.workers.mixture()?;
        within("β (beta)", self.beta, 0.0..=1.0)?;
        within("α (alpha)", self.alpha, Self::ALPHA)?;
        within("Δ (delta)", self.delta, Self::DELTA)?;
        Ok((workers, Mixture::labels(self.beta)))
    }
}
