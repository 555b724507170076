//! The requests that the page, JavaScript and the command line share.

mod aggregate;
mod overview;
mod report;
mod theory;

pub use aggregate::*;
pub use overview::Overview;
pub use report::*;
pub use theory::{CurveOver, CurvePoint, TheoryRequest, TheoryResult, theory};
