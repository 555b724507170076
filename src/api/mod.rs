//! The requests that the page, JavaScript and the command line share.

mod aggregate;
mod glimpse;
mod named;
mod lesson;
mod overview;
mod report;
mod simulate;
mod sweep;
mod theory;
mod watch;

pub use aggregate::*;
pub use glimpse::Glimpse;
pub use named::by_name;
pub use lesson::{ContestDemo, EchoDemo, RunsDemo};
pub use overview::Overview;
pub use report::*;
pub use simulate::{InstanceSize, SimulateRequest, SimulateResult, simulate};
pub use sweep::{SweepRequest, SweepResult};
pub use theory::{CurveOver, CurvePoint, TheoryRequest, TheoryResult, theory};
pub use watch::{Runner, Scene, Watch, WatchRequest};
