//! Studies built on the methods: sweeps, scores, agreement, forecasts and figures.

mod fit;
mod measure;
mod workers;

pub use fit::{Fit, Tally};
pub use measure::Measure;
pub use workers::{Flag, Profile, Workers};
