//! How sure the labels are.

use super::shares;
use crate::chart::{Axis, Ink, Layer, Mark, Plot, Scale, percent};
use crate::study::Fit;

const BINS: usize = 20;

/// A histogram of the inferred labels' confidences.
pub fn confidences(fit: Fit) -> Plot {
    let mut counts = [0.0; BINS];
    for task in fit.inferred() {
        counts[((fit.estimate.confidence(task) * BINS as f64) as usize).min(BINS - 1)] += 1.0;
    }
    let width = 1.0 / BINS as f64;
    let bars = counts.iter().enumerate().map(|(bin, &count)| ((bin as f64 + 0.5) * width, count));
    let least = (BINS / fit.estimate.classes.max(2)) as f64 * width;
    let sure = counts[BINS * 9 / 10..].iter().sum::<f64>() / counts.iter().sum::<f64>().max(1.0);
    let layer = Layer::new(Mark::Bars, "tasks", Ink::Blue, bars.filter(|bar| bar.0 > least));
    Plot {
        title: "Confidence in the labels".into(),
        summary: format!("{} of the labels have a confidence of at least 90%.", percent(sure)),
        x: Axis { min: least, ..shares("confidence") },
        y: Axis::new("tasks", Scale::Count, 0.0, 1.05 * counts.into_iter().fold(1.0, f64::max)),
        layers: vec![layer.size(0.9 * width).unlisted()],
    }
}
