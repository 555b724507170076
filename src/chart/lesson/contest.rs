//! Algorithms against models, and the assumptions that set the models apart.

use super::level;
use crate::chart::{Axis, Dash, Ink, Layer, Mark, Plot, Scale, percent};
use crate::prior::AccuracyPrior;
use crate::study::lesson::{Contest, Leanings};

/// The length of the record by which [`trust`] judges a worker.
const RECORD: f64 = 10.0;

/// A bar for each method in each case.
pub fn contest(contest: &Contest) -> Plot {
    let Contest { over, cases, methods, errors, theory } = contest;
    let x = Axis::named(*over, cases.clone());
    let highest = errors.iter().flatten().copied().fold(0.3, f64::max);
    let width = 0.72 / methods.len() as f64;
    let (mut layers, mut summary) =
        (Vec::new(), format!("Wrong labels against {over}: {}.", cases.join(", ")));
    for (place, &method) in methods.iter().enumerate() {
        let shift = width * (place as f64 + 0.5) - 0.36;
        let tops = (0..).zip(errors).map(|(case, row)| (f64::from(case) + shift, row[place]));
        layers.push(
            Layer::new(Mark::Bars, "", method.into(), tops.clone())
                .size(0.85 * width)
                .opacity(0.45),
        );
        layers.push(
            Layer::new(Mark::Points, method.title(), method.into(), tops)
                .size(5.0)
                .shape(method.into()),
        );
        let row: Vec<_> = errors.iter().map(|row| percent(row[place])).collect();
        summary += &format!(" {}: {}.", method.title(), row.join(", "));
    }
    layers.extend(theory.map(|error| level("dense theory", &x, error)));
    let y = Axis::new("wrong labels", Scale::Percent, 0.0, 1.1 * highest);
    Plot { title: "Label error".into(), summary, x, y, layers }
}

/// How each prior turns a worker's record into the chance that the next answer is right.
pub fn trust(priors: &[(&str, AccuracyPrior)]) -> Plot {
    let x = Axis::new(format!("right answers out of {RECORD}"), Scale::Count, 0.0, RECORD);
    let mut summary =
        format!("The trust that each prior gives a worker with none of {RECORD} right.");
    let styles =
        [(Ink::Green, Dash::Solid), (Ink::Orange, Dash::Dashed), (Ink::Muted, Dash::Dotted)];
    let mut layers = Vec::new();
    for ((name, prior), (ink, dash)) in priors.iter().zip(styles) {
        let log_psi = prior.log_psi();
        let next = |right: f64| {
            (log_psi(right + 1.0, RECORD - right) - log_psi(right, RECORD - right)).exp()
        };
        layers.push(
            Layer::new(Mark::Line, *name, ink, x.grid(41).map(|c| (c, next(c))))
                .size(2.5)
                .dash(dash),
        );
        summary += &format!(" {name}: {}.", percent(next(0.0)));
    }
    let y = Axis::new("trust in the next answer", Scale::Percent, 0.0, 1.0);
    Plot { title: "Trust under each prior".into(), summary, x, y, layers }
}

/// Each worker's accuracy on each class, beside the line on which one coin puts them all.
pub fn leanings(workers: &Leanings) -> Plot {
    let axis = |label| Axis::new(label, Scale::Percent, 0.0, 1.0);
    let layers = vec![
        Layer::new(Mark::Line, "one coin", Ink::Muted, [(0.0, 0.0), (1.0, 1.0)])
            .size(1.25)
            .dash(Dash::Dashed),
        Layer::new(Mark::Points, "a worker", Ink::Green, workers.iter().copied())
            .size(3.0)
            .opacity(0.6),
    ];
    let mean = |pick: fn(&(f64, f64)) -> f64| {
        percent(workers.iter().map(pick).sum::<f64>() / workers.len() as f64)
    };
    let summary = format!(
        "Each worker's accuracy on each class. On average they are right on {} of the noes and {} of the yeses.",
        mean(|worker| worker.0),
        mean(|worker| worker.1)
    );
    let (x, y) = (axis("right when the truth is no"), axis("right when it is yes"));
    Plot { title: "The workers".into(), summary, x, y, layers }
}
