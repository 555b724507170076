//! Answers as a graph or as bits, and planted instances.

mod answers;
mod bits;
mod dense;
mod design;
mod draw;
mod ensemble;
mod planted;
mod signs;

pub use answers::{Answer, Answers, Side};
pub use dense::{BitAnswers, BitSigns};
pub use design::{Design, Impasse, Remedy};
pub use ensemble::{Ensemble, MAX_LISTED};
pub use planted::{Instance, Seed, Stream};
pub use signs::Signs;
