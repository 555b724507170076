//! A number with its interval, or the reason that there is none.

use serde::Serialize;

/// The normal quantile of a two-sided 95% interval.
const Z: f64 = 1.959964;

/// An estimate with its 95% interval.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(untagged)]
pub enum Statistic {
    /// It could be worked out.
    Known {
        /// The estimate.
        value: f64,
        /// The interval's lower end.
        low: f64,
        /// Its upper end.
        high: f64,
    },
    /// There was nothing to count.
    Missing {
        /// Why, in plain words.
        reason: String,
    },
}

impl Statistic {
    /// The share `hits` of `trials`, or `reason` if there was no trial.
    pub(super) fn share(hits: f64, trials: f64, reason: &str) -> Self {
        if trials <= 0.0 {
            return Self::missing(reason);
        }
        let (low, high) = wilson(hits / trials, trials);
        Self::Known { value: hits / trials, low, high }
    }

    pub(super) fn missing(reason: &str) -> Self {
        Self::Missing { reason: reason.into() }
    }

    /// The estimate, if there is one.
    pub fn value(&self) -> Option<f64> {
        match *self {
            Self::Known { value, .. } => Some(value),
            Self::Missing { .. } => None,
        }
    }
}

/// Wilson's 95% interval for a share seen in `trials`. With no trials it runs from 0 to 1.
pub(super) fn wilson(share: f64, trials: f64) -> (f64, f64) {
    let centre = trials * share + Z * Z / 2.0;
    let half = Z * (trials * (share * (1.0 - share)).max(0.0) + Z * Z / 4.0).sqrt();
    let end = |sum: f64| sum / (trials + Z * Z);
    (end(centre - half).max(0.0).min(share), end(centre + half).min(1.0).max(share))
}
