//! Distributions of workers and labels, and their denoisers.

mod family;
mod mixture;

pub use family::{Family, WorkerPrior};
pub use mixture::{Component, Mixture, Posterior};
