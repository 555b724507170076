//! A sweep's points and error bars, over the theory's curves.

use super::marks;
use crate::chart::{Axis, Dash, Ink, Layer, Mark, Plot, Scale, Shape, percent};
use crate::study::{Row, Start, Sweep};

const DENSE: &str = "dense theory";
const SPARSE: &str = "density evolution";

/// The error of each series against the setting that varies, from the results that are in.
pub fn sweep(sweep: &Sweep, log_error: bool) -> Plot {
    let x = value_axis(sweep);
    let (mut curves, mut measured) = (Vec::<Layer>::new(), Vec::<Layer>::new());
    let (mut dense, mut sparse) = (false, false);
    // On small regular graphs, such as the slides', the dense limit would only mislead.
    let few_answers = sweep.points.iter().all(|(_, at)| at.is_regular() && at.is_far_from_dense());
    for (index, (player, curve)) in sweep.series.iter().zip(sweep.curves()).enumerate() {
        let rows: Vec<_> = sweep.rows(index).collect();
        let column = |pick: fn(&Row) -> Option<f64>| {
            rows.iter().filter_map(move |row| Some((row.value, pick(row)?)))
        };
        let bars = column(|row| row.error.and(row.standard_error.or(Some(0.0)))).map(|at| at.1);
        let points = unlike(&measured, marks(player, column(|row| row.error)).values(bars));
        let line = |kind: &str, through: Vec<_>| {
            Layer::new(Mark::Line, format!("{}: {kind}", points.name), points.ink, through)
                .unlisted()
        };
        if curve.is_empty() || few_answers {
            curves.push(
                Layer::new(Mark::Line, "", points.ink, points.points()).size(1.0).opacity(0.5),
            );
        } else if curves.iter().all(|drawn| !drawn.points().eq(curve.iter().copied())) {
            let dash = if player.start() == Start::Uninformed { Dash::Solid } else { Dash::Dashed };
            curves.push(line(DENSE, curve.clone()).size(1.5).dash(dash));
            dense = true;
        }
        let evolved: Vec<_> = column(|row| row.density_evolution).collect();
        if !evolved.is_empty() {
            curves.push(line(SPARSE, evolved).dash(Dash::Dotted));
            sparse = true;
        }
        measured.push(points);
    }
    let y = error_axis(&measured, &curves, log_error);
    let ends = measured.iter().filter_map(|points| {
        let say = |(at, error)| format!("{} at {}", percent(error), x.text(at, 3));
        let (first, last) = points.points().next().zip(points.points().last())?;
        Some(format!(" {}: from {} to {}.", points.name, say(first), say(last)))
    });
    let summary = format!(
        "Mean error against {}, with standard errors.{}",
        x.label,
        ends.collect::<String>()
    );

    // Empty layers put the legend in order, while the first series is drawn on top.
    let key =
        |points: &Layer| Layer::new(Mark::Points, &points.name, points.ink, []).shape(points.shape);
    let mut layers: Vec<_> = measured.iter().map(key).collect();
    layers.extend(dense.then(|| Layer::new(Mark::Line, DENSE, Ink::Muted, []).size(1.5)));
    layers
        .extend(sparse.then(|| Layer::new(Mark::Line, SPARSE, Ink::Muted, []).dash(Dash::Dotted)));
    layers.extend(curves.into_iter().rev().chain(measured.into_iter().rev()));
    Plot { title: format!("Error against {}", x.label), summary, x, y, layers }
}

/// Tells the points from `others` of the same method, which may run under two priors, say.
fn unlike(others: &[Layer], points: Layer) -> Layer {
    let colour = |ink: Ink| ink.rgb(false);
    // The two starts of one method differ in more than colour.
    let points = match (points.ink, points.shape) {
        (Ink::Informed, Shape::Disc) => points.shape(Shape::Ring).size(5.0),
        (Ink::Informed, _) => points.shape(Shape::Square),
        _ => points,
    };
    let clashes = |other: &Layer| {
        colour(other.ink) == colour(points.ink)
            && (other.shape == points.shape || other.ink != points.ink)
    };
    if !others.iter().any(clashes) {
        return points;
    }
    let inks = [Ink::Purple, Ink::Orange, Ink::Spectral, Ink::Sky, Ink::Welinder, Ink::Text];
    let shapes = [Shape::Right, Shape::Left, Shape::Ring, Shape::Square, Shape::Disc, Shape::Up];
    let ink =
        inks.into_iter().find(|&ink| others.iter().all(|other| colour(other.ink) != colour(ink)));
    let shape = shapes.into_iter().find(|&shape| others.iter().all(|other| other.shape != shape));
    Layer { ink: ink.unwrap_or(points.ink), shape: shape.unwrap_or(points.shape), ..points }
}

fn error_axis(measured: &[Layer], curves: &[Layer], log: bool) -> Axis {
    let worst =
        measured.iter().chain(curves).flat_map(|layer| &layer.y).copied().fold(1e-3, f64::max);
    if !log {
        return Axis::new("wrong labels", Scale::Percent, 0.0, (1.1 * worst).min(1.0));
    }
    let seen = measured.iter().flat_map(|layer| &layer.y).copied().filter(|&error| error > 0.0);
    Axis::new("wrong labels", Scale::Log, seen.fold(worst / 10.0, f64::min) / 1.5, 1.2 * worst)
}

/// Logarithmic where the values are spaced so, with room for the points at the ends.
fn value_axis(sweep: &Sweep) -> Axis {
    let values: Vec<_> = sweep.points.iter().map(|point| point.0).collect();
    let (low, middle, high) = (values[0], values[values.len() / 2], values[values.len() - 1]);
    let scale = if low > 0.0 && high > 9.0 * low && middle < 0.35 * high {
        Scale::Log
    } else if values.iter().all(|value| value.fract() == 0.0) {
        Scale::Count
    } else {
        Scale::Linear
    };
    let tight = Axis::new(&sweep.label, scale, low, high);
    Axis { min: tight.value_at(-0.03), max: tight.value_at(1.03), ..tight }
}
