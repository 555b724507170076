//! Answers as a graph or as bits, and planted instances.

mod answers;
mod signs;

pub use answers::{Answer, Answers, Side};
pub use signs::Signs;
