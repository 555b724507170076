//! The error to expect with fewer or more answers per task.
//!
//! Replaying the fitted crowd gives the shape of the curve, but is far too hopeful about its level,
//! because real workers stumble on the same tasks. The level comes from the default method's
//! calibrated confidences, and from known labels as far as their number allows.

mod basis;

use serde::Serialize;

pub use self::basis::Basis;
use super::{Fit, OnProgress};
use crate::Result;

/// The normal quantile of a range that holds 8 cases in 10.
const Z: f64 = 1.2816;
/// A range wider than this cannot support a decision, nor can one half as wide that allows no gain.
const TOO_WIDE: f64 = 0.1;

/// The error at one number of answers per task.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Outlook {
    /// The answers per task.
    pub answers: f64,
    /// The share of labels to expect to be wrong.
    pub error: f64,
    /// The bottom of the range that holds the truth 8 times in 10.
    pub low: f64,
    /// Its top.
    pub high: f64,
}

/// The error as a band over answers per task.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Forecast {
    /// The job as it stands.
    pub now: Outlook,
    /// With twice the answers.
    pub doubled: Outlook,
    /// With the same whole number of answers to every task, from one up.
    pub outlooks: Vec<Outlook>,
    /// How many known labels it rests on.
    pub known: usize,
    /// Whether the range at twice the answers is too wide to decide on.
    pub too_wide: bool,
    /// What follows for someone who might buy more answers.
    pub advice: String,
}

/// The band's two constants, which were chosen on public crowds so that it holds 8 cases in 10.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Widths {
    /// The half-width without known labels, as a share of the error that the replay leaves unexplained.
    pub unexplained: f64,
    /// The half-width with them, as a share of the replay's gain from more answers.
    pub gain: f64,
}

impl Default for Widths {
    fn default() -> Self {
        Self { unexplained: 0.8, gain: 0.65 }
    }
}

impl Forecast {
    /// With no `truth`, half of the gold labels, if any, are held out of a second fit to score it.
    pub fn new(fit: Fit, truth: &[Option<u8>], progress: OnProgress) -> Result<Self> {
        let (basis, widths) = (Basis::new(fit, truth, progress)?, Widths::default());
        let now = basis.at(basis.answers, basis.expected.replayed, widths);
        let doubled = basis.outlook((2.0 * basis.answers).round() as usize, widths);
        let width = doubled.high - doubled.low;
        let mut forecast = Self {
            now,
            doubled,
            outlooks: (1..basis.replay.len())
                .map(|answers| basis.outlook(answers, widths))
                .collect(),
            known: basis.measured.map_or(0, |measured| measured.tasks),
            too_wide: width > TOO_WIDE || (width > TOO_WIDE / 2.0 && doubled.high >= now.error),
            advice: String::new(),
        };
        forecast.advice = forecast.advise(basis.expected.tasks);
        Ok(forecast)
    }

    fn advise(&self, tasks: usize) -> String {
        let Self { now, doubled, .. } = self;
        let [before, after, low, high] = [now.error, doubled.error, doubled.low, doubled.high]
            .map(|share| format!("{:.*}%", usize::from(now.error < 0.05), 100.0 * share));
        let verdict = match (self.too_wide, self.known) {
            (true, 0) => {
                "That range is too wide to decide on. Known labels for a few hundred tasks, picked at random, would narrow it."
            }
            (true, known) if 2 * known < tasks => {
                "That range is too wide to decide on. More known labels, picked at random, would narrow it."
            }
            (true, _) => {
                "That range is too wide to decide on. Try more answers on a sample of the tasks first."
            }
            _ if now.error - doubled.error < 0.01 => "More answers would buy little.",
            _ if doubled.high < now.error => "More answers are very likely to help.",
            _ => "More answers will probably help a little.",
        };
        format!(
            "About {before} of the labels are wrong now. With {} answers a task, expect {after}, \
             and probably between {low} and {high}. {verdict}",
            doubled.answers
        )
    }
}

impl Basis {
    /// The error if every task had this many answers.
    pub fn outlook(&self, answers: usize, widths: Widths) -> Outlook {
        self.at(answers as f64, self.replay[answers.min(self.replay.len() - 1)], widths)
    }

    /// The outlook where the replay errs by `replayed`.
    fn at(&self, answers: f64, replayed: f64, widths: Widths) -> Outlook {
        let (level, half, trust) = self.level(widths);
        let now = self.expected.replayed;
        let [error, low, high] = [level, level - half, level + half]
            .map(|level| shifted(level.clamp(0.0, 1.0), now, replayed, trust));
        // What fewer answers do is better known, since those answers have been seen.
        let change = (replayed - now).abs();
        let misjudged = trust * widths.gain * change / if replayed > now { 2.0 } else { 1.0 };
        let noise = misjudged.hypot(Z * (change / self.expected.tasks as f64).sqrt());
        let (low, high) = (error - noise.hypot(error - low), error + noise.hypot(high - error));
        Outlook { answers, error, low: low.max(0.0), high: high.min(1.0) }
    }

    /// The error now, the half-width of its range, and the weight that the known labels have in it.
    fn level(&self, widths: Widths) -> (f64, f64, f64) {
        let (expected, replayed) = (self.expected.error, self.expected.replayed);
        let half = widths.unexplained * (expected - replayed).max(expected / 4.0);
        let Some(known) = self.measured else { return (expected, half, 0.0) };
        let measured = shifted(known.error, known.replayed, replayed, 1.0);
        let (count, unknown) =
            (known.tasks as f64, self.expected.tasks.saturating_sub(known.tasks));
        let smoothed = (known.error * count + 1.0) / (count + 2.0);
        let unseen = unknown as f64 / self.expected.tasks as f64;
        let sampling = Z * Z * smoothed * (1.0 - smoothed) / count * unseen;
        // Confidences that the known labels contradict count for less.
        let doubt = half.max((measured - expected).abs()).max(1e-6).powi(2);
        let trust = doubt / (doubt + sampling);
        (trust * measured + (1.0 - trust) * expected, (trust * sampling).sqrt(), trust)
    }
}

/// Moves an error as the replay moves `from` one value `to` another.
///
/// What the replay leaves unexplained is put down to tasks that are coin tosses however many answers
/// they get. An error that was only inferred is itself cautious, and falls in full as answers are
/// added, so for a gain the tosses count only as far as the error was measured, by `trust`.
fn shifted(error: f64, from: f64, to: f64, trust: f64) -> f64 {
    if error < from && to < from {
        return error * to / from;
    }
    let tosses = ((error - from) / (0.5 - from).max(0.2)).clamp(0.0, 1.0);
    (error + (to - from) * (1.0 - tosses * if to < from { trust } else { 1.0 })).min(1.0)
}
