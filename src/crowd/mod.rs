//! Answers as a graph or as bits, and planted instances.

mod answers;

pub use answers::{Answer, Answers, Side};
