//! Charts of runs on planted instances, over what the theory predicts.

mod course;
mod nodes;
mod sweep;

pub use course::{errors_by_iteration, run_on_exit, run_on_free_energy};
pub use nodes::{fields, reliabilities};
pub use sweep::sweep;

use super::{Axis, Ink, Layer, Mark, Scale, Shape};
use crate::infer::Method;
use crate::study::{Player, Start};

/// A player's points: in its method's colour and shape, with others for AMP and BP that start from the truth.
pub fn marks(player: &Player, points: impl IntoIterator<Item = (f64, f64)>) -> Layer {
    let (ink, shape) = match (player.runs(), player.start()) {
        (None, _) => (Ink::Oracle, Shape::Down),
        (Some(Method::Amp), Start::Partial | Start::Informed) => (Ink::Informed, Shape::Ring),
        (Some(Method::Bp), Start::Partial | Start::Informed) => (Ink::Informed, Shape::Square),
        (Some(method), _) => (method.into(), method.into()),
    };
    Layer::new(Mark::Points, player.title(), ink, points).shape(shape)
}

/// From no error to a little over the worst, and at least to chance, so that it seldom moves.
fn error_axis(errors: impl Iterator<Item = f64>) -> Axis {
    let worst = errors.fold(0.5, f64::max);
    Axis::new("wrong labels", Scale::Percent, 0.0, if worst > 0.54 { 1.0 } else { 0.55 })
}
