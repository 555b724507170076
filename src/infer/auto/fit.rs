//! What the models have in common, and when the fit of one ends.

use super::crowd::Crowd;
use super::trust::Trust;

/// The most sweeps of one model. Subtypes go on drifting after these, but change few labels.
pub const MOST_SWEEPS: usize = 25;
/// A model has settled when the mean change in a task's belief is less than this.
const SETTLED: f32 = 3e-4;

/// A model of the crowd, part of the way to its fixed point.
pub trait Fit {
    /// Updates every task and worker once, and returns the mean change in a task's belief.
    fn sweep(&mut self, crowd: &Crowd) -> f32;

    /// Writes a task's probabilities.
    fn probabilities(&self, crowd: &Crowd, task: usize, trust: Trust, row: &mut [f32]);
}

/// A model, and how far its fit has come.
pub struct Fitting<M: ?Sized = dyn Fit> {
    pub sweeps: usize,
    /// The mean change in a task's belief in the last sweep.
    pub change: f32,
    pub model: M,
}

impl<M: Fit> Fitting<M> {
    pub fn new(model: M) -> Box<Self> {
        Box::new(Self { sweeps: 0, change: f32::INFINITY, model })
    }
}

impl Fitting {
    pub fn sweep(&mut self, crowd: &Crowd) {
        (self.sweeps, self.change) = (self.sweeps + 1, self.model.sweep(crowd));
    }

    pub fn is_settled(&self) -> bool {
        self.change < SETTLED
    }

    /// Whether it has settled or had its sweeps.
    pub fn is_done(&self) -> bool {
        self.is_settled() || self.sweeps >= MOST_SWEEPS
    }
}
