//! What the models have in common, and how their evidence becomes probabilities.

use wide::f32x4;

use super::crowd::Crowd;
use crate::infer::simd::{self, exp_f32, larger, map_lanes};

/// The shape of the Gamma distribution of a task's temper: the smaller, the heavier the tail.
const TAIL: i32 = 3;
/// The temper that suits the typical real crowd.
const USUAL_TEMPER: f32 = 0.36;

/// A model of the crowd, part of the way to its fixed point.
pub trait Fit {
    /// Updates every task and worker once, and returns the mean change in a task's belief.
    fn sweep(&mut self, crowd: &Crowd) -> f32;

    /// Writes a task's probabilities.
    fn probabilities(&self, crowd: &Crowd, task: usize, trust: Trust, row: &mut [f32]);
}

/// How far a model's evidence is believed.
#[derive(Clone, Copy)]
pub enum Trust {
    /// The answers are independent given the truth.
    Full,
    /// Log odds count for this fraction on average, and for less on some tasks.
    Tempered(f32),
}

impl Trust {
    /// The geometric mean of the usual temper and that measured on this crowd, which is noisy.
    pub fn from_measured(temper: f32) -> Self {
        Self::Tempered((temper * USUAL_TEMPER).sqrt())
    }

    /// Turns a task's log weights into probabilities.
    pub fn apply(self, crowd: &Crowd, task: usize, row: &mut [f32]) {
        let top = largest(row);
        match self {
            Self::Full => map(row, |log| exp_f32(log - top)),
            Self::Tempered(temper) if crowd.camps(task).count() + 1 >= row.len() => {
                map(row, |log| tail(temper, top - log));
            }
            Self::Tempered(temper) => temper_with_rest(temper, crowd, task, row),
        }
        simd::normalise(row);
    }
}

/// The mean of exp(−temper × deficit) over a Gamma distribution of tempers. It is a power law, so
/// no weight of agreement makes a label certain.
#[inline]
fn tail(temper: f32, deficit: f32x4) -> f32x4 {
    let base = 1.0 / (1.0 + deficit * (temper / TAIL as f32));
    (1..TAIL).fold(base, |power, _| power * base)
}

/// Tempers the classes that nobody chose as one rival, or doubt would grow with their number.
fn temper_with_rest(temper: f32, crowd: &Crowd, task: usize, row: &mut [f32]) {
    let take = |(class, _)| (class, std::mem::replace(&mut row[class], f32::NEG_INFINITY));
    let chosen: Vec<(usize, f32)> = crowd.camps(task).map(take).collect();
    let best_of_rest = largest(row);
    map(row, |log| tail(temper, best_of_rest - log));
    let breadth: f32 = row.iter().sum();
    let rest = best_of_rest + libm::logf(breadth);
    let top = chosen.iter().fold(rest, |top, &(_, log)| top.max(log));
    let weight = |log: f32| tail(temper, f32x4::splat(top - log)).to_array()[0];
    let scale = weight(rest) / breadth;
    row.iter_mut().for_each(|share| *share *= scale);
    chosen.into_iter().for_each(|(class, log)| row[class] = weight(log));
}

fn largest(row: &[f32]) -> f32 {
    row.iter().copied().fold(f32::MIN, larger)
}

impl Default for Trust {
    fn default() -> Self {
        Self::Tempered(USUAL_TEMPER)
    }
}

/// Applies a function to every value, four at a time.
#[inline(always)]
pub fn map(values: &mut [f32], function: impl Fn(f32x4) -> f32x4) {
    map_lanes(values, |lanes| function(f32x4::from_array(lanes)).to_array());
}

/// Turns log weights into weights of which the largest is 1.
#[inline(always)]
pub fn exponentiate(logs: &mut [f32x4]) {
    let top = logs.iter().copied().fold(f32x4::splat(f32::MIN), f32x4::fast_max).fast_reduce_max();
    logs.iter_mut().for_each(|log| *log = exp_f32(*log - top));
}

/// Scales weights to sum to 1.
#[inline(always)]
pub fn normalise(weights: &mut [f32x4]) {
    let scale = weights.iter().fold(f32x4::ZERO, |sum, &block| sum + block).reduce_add().recip();
    weights.iter_mut().for_each(|block| *block *= f32x4::splat(scale));
}
