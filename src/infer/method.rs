//! The choice of method, as a user states it.

use serde::{Deserialize, Serialize};

use super::majority::Majority;
use super::{Problem, Run, Stopping};
use crate::Result;

/// A way to infer labels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    /// Chooses a model from the answers, and calibrates its confidences
    #[default]
    Auto,
    /// Majority vote
    Majority,
    /// Karger, Oh and Shah's linear message passing
    Kos,
    /// The answers' leading singular vector
    Spectral,
    /// Dawid–Skene expectation maximisation
    Em,
    /// Variational mean field
    MeanField,
    /// Belief propagation
    Bp,
    /// Approximate message passing
    Amp,
    /// Welinder and others' model of difficulty, competence and bias
    Welinder,
}

impl Method {
    /// Every method.
    pub const ALL: [Self; 9] = [
        Self::Auto,
        Self::Majority,
        Self::Kos,
        Self::Spectral,
        Self::Em,
        Self::MeanField,
        Self::Bp,
        Self::Amp,
        Self::Welinder,
    ];

    /// The method's name in a legend or a table.
    pub fn title(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Majority => "majority vote",
            Self::Kos => "KOS",
            Self::Spectral => "spectral",
            Self::Em => "EM",
            Self::MeanField => "mean field",
            Self::Bp => "BP",
            Self::Amp => "AMP",
            Self::Welinder => "Welinder",
        }
    }
}

/// What describes a worker.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Model {
    /// One accuracy
    OneCoin,
    /// Sensitivity and specificity; for more classes, the full confusion matrix
    #[default]
    TwoCoin,
}

/// A method and its options.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default)]
pub struct Settings {
    /// How to infer the labels
    #[cfg_attr(feature = "cli", arg(long, value_enum, default_value_t))]
    pub method: Method,
    /// What describes a worker, for a named method
    #[cfg_attr(feature = "cli", arg(long, value_enum, default_value_t))]
    pub model: Model,
    /// The most iterations to run
    #[cfg_attr(feature = "cli", arg(long))]
    pub iterations: Option<usize>,
    /// Stop when nothing changes by this much; 0 runs every iteration
    #[cfg_attr(feature = "cli", arg(long))]
    pub tolerance: Option<f64>,
}

impl Settings {
    /// Starts the method, or says why it does not fit.
    pub fn start(&self, problem: &Problem) -> Result<Run> {
        let stopping = Stopping {
            iterations: self.iterations.unwrap_or(100),
            tolerance: self.tolerance.unwrap_or(1e-6),
        };
        Ok(Run::new(Box::new(Majority(problem.clone())), stopping))
    }
}
