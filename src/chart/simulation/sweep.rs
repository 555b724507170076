//! A sweep's points and error bars, over the theory's curves.

use super::marks;
use crate::chart::{Axis, Dash, Ink, Layer, Mark, Plot, Scale, Shape, percent};
use crate::study::{Row, Start, Sweep};

/// The error of each series against the setting that varies, from the results that are in.
pub fn sweep(sweep: &Sweep, log_error: bool) -> Plot {
    let (mut theory, mut measured, mut ends) =
        (Vec::<Layer>::new(), Vec::<Layer>::new(), Vec::new());
    let x = value_axis(sweep);
    for (index, (player, curve)) in sweep.series.iter().zip(sweep.curves()).enumerate() {
        let rows: Vec<_> = sweep.rows(index).collect();
        let column = |pick: fn(&Row) -> Option<f64>| {
            rows.iter().filter_map(move |row| Some((row.value, pick(row)?)))
        };
        let bars = column(|row| row.error.and(row.standard_error.or(Some(0.0)))).map(|at| at.1);
        let mut points = marks(player, column(|row| row.error)).values(bars);
        // One method may run twice, under two priors, say.
        let like = |other: &Layer| (other.ink, other.shape) == (points.ink, points.shape);
        if measured.iter().any(like) {
            let unused =
                |ink: &Ink| measured.iter().all(|other| other.ink.rgb(false) != ink.rgb(false));
            points.ink = (0..6).map(Ink::series).find(unused).unwrap_or(Ink::Text);
            points.shape = [Shape::Square, Shape::Ring, Shape::Up, Shape::Down][index % 4];
        }
        let (name, ink) = (&points.name, points.ink);
        if curve.is_empty() {
            theory.push(Layer::new(Mark::Line, "", ink, points.points()).size(1.0).opacity(0.5));
        } else if theory.iter().all(|drawn| !drawn.points().eq(curve.iter().copied())) {
            let dash = if player.start() == Start::Uninformed { Dash::Solid } else { Dash::Dashed };
            let line =
                Layer::new(Mark::Line, format!("{name}: theory"), ink, curve.iter().copied());
            theory.push(line.size(1.5).dash(dash));
        }
        if column(|row| row.density_evolution).next().is_some() {
            let name = format!("{name}: density evolution");
            theory.push(
                Layer::new(Mark::Line, name, ink, column(|row| row.density_evolution))
                    .dash(Dash::Dotted),
            );
        }
        let say = |(at, error)| format!("{} at {}", percent(error), x.text(at, 3));
        if let Some((first, last)) = points.points().next().zip(points.points().last()) {
            ends.push(format!(" {name}: from {} to {}.", say(first), say(last)));
        }
        measured.push(points);
    }
    theory.append(&mut measured);
    let errors = theory.iter().flat_map(|layer| layer.y.iter().copied());
    let worst = errors.fold(1e-3, f64::max);
    let y = if log_error {
        let seen =
            theory.iter().filter(|layer| layer.mark == Mark::Points).flat_map(|layer| &layer.y);
        let best = seen.copied().filter(|&error| error > 0.0).fold(worst / 10.0, f64::min);
        Axis::new("wrong labels", Scale::Log, best / 1.5, 1.2 * worst)
    } else {
        Axis::new("wrong labels", Scale::Percent, 0.0, (1.1 * worst).min(1.0))
    };
    let summary = format!("Mean error against {}, with standard errors.{}", x.label, ends.concat());
    Plot { title: format!("Error against {}", x.label), summary, x, y, layers: theory }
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
