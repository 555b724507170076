//! The error to expect with fewer or more answers.

use super::errors;
use crate::chart::{Axis, Dash, Ink, Layer, Mark, Plot, Scale, Shape};
use crate::study::{Forecast, Outlook};

/// The forecast in its band, with the job as it stands marked on it.
pub fn forecast(forecast: &Forecast) -> Plot {
    let Forecast { now, outlooks, .. } = forecast;
    let along = |value: fn(&Outlook) -> f64| outlooks.iter().map(move |at| (at.answers, value(at)));
    let outline = along(|at| at.low).chain(along(|at| at.high).rev());
    let edge =
        |name, value| Layer::new(Mark::Line, name, Ink::Blue, along(value)).size(0.75).opacity(0.5);
    let most = outlooks.iter().map(|at| at.answers).fold(2.0, f64::max);
    let here = if forecast.known > 0 { "now, measured" } else { "now, estimated" };
    Plot {
        title: "Error to expect".into(),
        summary: forecast.advice.clone(),
        x: Axis::new("answers per task", Scale::Count, 1.0, most),
        y: errors(outlooks.iter().map(|at| at.high)),
        layers: vec![
            Layer::new(Mark::Area, "likely range (8 in 10)", Ink::Blue, outline).opacity(0.14),
            Layer::rule(Ink::Muted, now.answers).dash(Dash::Dotted),
            edge("top of the range", |at| at.high).unlisted(),
            Layer::new(Mark::Line, "forecast", Ink::Blue, along(|at| at.error)),
            edge("bottom of the range", |at| at.low).unlisted(),
            Layer::new(Mark::Points, here, Ink::Orange, [(now.answers, now.error)])
                .shape(Shape::Diamond)
                .size(5.0),
        ],
    }
}
