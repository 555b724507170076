//! The requests that the page, JavaScript and the command line share.

mod job;
mod overview;
mod report;
mod theory;

pub use job::Job;
pub use overview::Overview;
pub use theory::{CurveOver, CurvePoint, TheoryRequest, TheoryResult, theory};
