//! Error against answers per task, as Liu, Peng and Ihler (2012) draw it.

use super::errors;
use crate::chart::{Axis, Dash, Ink, Layer, Mark, Plot, Scale, Shape, percent};
use crate::study::ErrorCurve;

/// One line for each curve, with its standard errors. A later curve of the same method is dashed.
pub fn error_curves(curves: &[ErrorCurve]) -> Plot {
    let mut layers = Vec::new();
    for (index, curve) in curves.iter().enumerate() {
        let points =
            || curve.per_task.iter().map(|&size| size as f64).zip(curve.error.iter().copied());
        let (ink, shape) =
            curve.method.map_or((Ink::Oracle, Shape::Disc), |it| (it.into(), it.into()));
        let repeated = curves[..index].iter().any(|earlier| earlier.method == curve.method);
        let line = Layer::new(Mark::Line, &curve.title, ink, points()).size(1.5);
        let marks = Layer::new(Mark::Points, &curve.title, ink, points()).size(3.5).shape(shape);
        let marks = marks.values(curve.standard_error.iter().copied());
        layers.extend(if repeated {
            [line.dash(Dash::Dashed), marks]
        } else {
            [line.unlisted(), marks]
        });
    }
    let most =
        curves.iter().flat_map(|curve| &curve.per_task).fold(1, |most, &size| size.max(most));
    let last = curves.iter().filter_map(|curve| Some((*curve.error.last()?, &curve.title)));
    let summary = last.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(error, title)| {
        format!(
            "With up to {most} answers a task, the least error is {}, by {title}.",
            percent(error)
        )
    });
    Plot {
        title: "Error with fewer answers".into(),
        summary: summary.unwrap_or_default(),
        x: Axis::new("answers kept per task", Scale::Count, 0.5, most as f64 + 0.5),
        y: errors(curves.iter().flat_map(|curve| curve.error.iter().copied())),
        layers,
    }
}
