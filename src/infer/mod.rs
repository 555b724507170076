//! The inference methods: one file each, all stepped the same way.

mod alternation;
mod amp;
mod auto;
mod beliefs;
mod bp;
mod confusion;
mod em;
mod estimate;
mod evidence;
mod kos;
mod majority;
mod mean_field;
mod method;
pub mod oracle;
mod run;
mod scores;
mod settings;
mod setup;
mod sign;
pub mod simd;
mod spectral;
mod start;
mod welinder;

pub use bp::{Bp, Message};
pub use estimate::Estimate;
pub use majority::vote;
pub use method::{Form, Method, Model, PriorKind};
pub use run::{Problem, Run, Solver, StopReason, Stopping};
pub use settings::Settings;
pub use setup::Setup;
