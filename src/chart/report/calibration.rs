//! Whether the confidences can be believed.

use super::{guide, shares};
use crate::chart::{Ink, Layer, Mark, Plot, significant};
use crate::study::Scores;

/// Accuracy against confidence, with one standard error either side.
pub fn calibration(scores: &Scores) -> Plot {
    let points = || scores.calibration.iter().map(|bin| (bin.confidence, bin.accuracy));
    // One more right and one more wrong keep a small bin's bar from vanishing at 0% or 100%.
    let spreads = scores.calibration.iter().map(|bin| {
        let tasks = bin.tasks as f64 + 2.0;
        let share = (bin.accuracy * bin.tasks as f64 + 1.0) / tasks;
        (share * (1.0 - share) / tasks).sqrt()
    });
    Plot {
        title: "Calibration".into(),
        summary: format!(
            "Confidence and accuracy differ by {} points on average.",
            significant(100.0 * scores.calibration_error, 2)
        ),
        x: shares("confidence"),
        y: shares("labels that are right"),
        layers: vec![
            guide("honest confidence", [(0.0, 0.0), (1.0, 1.0)]),
            Layer::new(Mark::Line, "", Ink::Blue, points()).size(1.25),
            Layer::new(Mark::Points, "these labels", Ink::Blue, points()).values(spreads),
        ],
    }
}
