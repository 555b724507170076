//! What a method is told of a planted instance, and where it starts.

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::crowd::Ensemble;
use crate::error::within;
use crate::infer::{Model, Settings, Setup, Stopping};
use crate::prior::{AccuracyPrior, Component, Family, WorkerPrior};
use crate::theory::Priors;

/// How much of the truth a run starts from. It is a start only: nothing holds those labels afterwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Start {
    /// None of the labels
    #[default]
    Uninformed,
    /// The share of them that `revealed` gives
    Partial,
    /// All of them
    Informed,
}

/// How a method runs on a planted instance. By default it is told the true model and priors.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default)]
pub struct Conditions {
    /// How many of the true labels the run starts from
    #[cfg_attr(feature = "cli", arg(long, value_enum, default_value_t))]
    pub start: Start,
    /// The share of the labels that a partial start is given
    #[cfg_attr(feature = "cli", arg(long, default_value_t = Self::default().revealed))]
    pub revealed: f64,
    /// Leave out AMP's Onsager terms
    #[cfg_attr(feature = "cli", arg(long))]
    pub no_onsager: bool,
    /// The model to assume; by default, the one planted
    #[cfg_attr(feature = "cli", arg(long, value_enum))]
    pub model: Option<Model>,
    /// The family of prior to assume, in place of the true one
    #[cfg_attr(feature = "cli", arg(long, value_enum))]
    pub assumed_prior: Option<Family>,
    /// The μ to assume
    #[cfg_attr(feature = "cli", arg(long))]
    pub assumed_mu: Option<f64>,
    /// The λ to assume
    #[cfg_attr(feature = "cli", arg(long))]
    pub assumed_lambda: Option<f64>,
    /// The β to assume
    #[cfg_attr(feature = "cli", arg(long))]
    pub assumed_beta: Option<f64>,
    /// A table of Gaussians to assume as the prior on θ
    #[cfg_attr(feature = "cli", arg(skip))]
    pub assumed_worker_prior: Option<Vec<Component>>,
    /// The share of the old value that each update keeps
    #[cfg_attr(feature = "cli", arg(long, default_value_t))]
    pub damping: f64,
    /// The most iterations to run
    #[cfg_attr(feature = "cli", arg(long, default_value_t = Self::default().iterations))]
    pub iterations: usize,
    /// Stop when nothing changes by this much; 0 runs every iteration
    #[cfg_attr(feature = "cli", arg(long, default_value_t = Self::default().tolerance))]
    pub tolerance: f64,
}

impl Default for Conditions {
    fn default() -> Self {
        Self {
            start: Start::default(),
            revealed: 0.2,
            no_onsager: false,
            model: None,
            assumed_prior: None,
            assumed_mu: None,
            assumed_lambda: None,
            assumed_beta: None,
            assumed_worker_prior: None,
            damping: 0.0,
            iterations: 100,
            tolerance: 1e-6,
        }
    }
}

impl Conditions {
    /// The share of the labels that the run starts from.
    pub fn revealed(&self) -> f64 {
        match self.start {
            Start::Uninformed => 0.0,
            Start::Partial => self.revealed,
            Start::Informed => 1.0,
        }
    }

    /// The true priors, with the changes asked for.
    pub(super) fn assumed(&self, ensemble: &Ensemble) -> Result<Priors> {
        let truth = ensemble.parameters().workers;
        let restated =
            self.assumed_prior.is_some() || self.assumed_mu.or(self.assumed_lambda).is_some();
        let workers = WorkerPrior {
            prior: self.assumed_prior.unwrap_or(truth.prior),
            mu: within("assumed_mu", self.assumed_mu.unwrap_or(truth.mu), WorkerPrior::MU)?,
            lambda: within(
                "assumed_lambda",
                self.assumed_lambda.unwrap_or(truth.lambda),
                0.0..=1.0,
            )?,
            worker_prior: self
                .assumed_worker_prior
                .clone()
                .or(truth.worker_prior.filter(|_| !restated)),
            ..truth
        };
        let beta = within("assumed_beta", self.assumed_beta.unwrap_or(ensemble.beta), 0.0..=1.0)?;
        Ok(Priors { workers: workers.mixture()?, beta })
    }

    pub(super) fn stopping(&self) -> Result<Stopping> {
        let (iterations, tolerance) = (Some(self.iterations), Some(self.tolerance));
        Settings { iterations, tolerance, ..Settings::default() }.stopping()
    }

    pub(super) fn setup(&self, ensemble: &Ensemble) -> Result<Setup> {
        let Priors { workers, beta } = self.assumed(ensemble)?;
        within("revealed", self.revealed, 0.0..=1.0)?;
        let planted = if ensemble.two_coins { Model::TwoCoin } else { Model::OneCoin };
        Ok(Setup {
            model: self.model.unwrap_or(planted),
            prior: AccuracyPrior::scaled(&workers, ensemble.n.sqrt()),
            class_prior: Some(vec![beta, 1.0 - beta]),
            damping: within("damping", self.damping, 0.0..=0.99)?,
            onsager: !self.no_onsager,
            ..Setup::default()
        })
    }
}
