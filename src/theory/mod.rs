//! The theory of the dense limit: state evolution, its fixed points and the phases.
//!
//! Equation numbers are those of Schmidt and Zdeborová (2020).

mod channel;
mod curve;
mod diagram;
mod evolution;
mod mismatch;
mod parameters;
mod phases;
mod polynomial;
mod quadrature;
mod search;
mod solve;
mod tracks;

pub use channel::Channel;
pub use curve::{Along, Curve, Outcome};
pub use diagram::{Column, Diagram};
pub use evolution::{Evolution, FixedPoint, normal_tail};
pub use mismatch::{Mismatch, Overlap, Priors, State};
pub use parameters::Parameters;
pub use phases::{Phase, Phases, Thresholds, Zone};
pub use search::{geometric, linear};
pub use solve::{Solution, Theory};
pub use tracks::Tracks;
