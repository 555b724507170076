//! Methods on planted instances: one run watched step by step, sweeps, and density evolution.

mod conditions;
mod density;
mod over;
mod player;
mod sweep;
mod trial;

pub use conditions::{Conditions, Start};
pub use density::DensityEvolution;
pub use over::Over;
pub use player::Player;
pub use sweep::{Row, Sweep};
pub use trial::{Score, Snapshot, Trial};
