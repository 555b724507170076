//! Charts. Each file turns results into a [`Plot`], which one piece of code draws and exports.

mod ink;
mod plot;

pub use ink::Ink;
pub use plot::{Axis, Dash, Layer, Mark, Plot, Scale, Shape};
