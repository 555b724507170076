//! The inference methods: one file each, all stepped the same way.

mod estimate;
mod majority;
mod method;
mod run;

pub use estimate::Estimate;
pub use method::{Method, Model, Settings};
pub use run::{Problem, Run, Solver, StopReason, Stopping};
