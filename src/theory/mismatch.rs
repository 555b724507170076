//! State evolution (A.33) for AMP that assumes priors other than the true ones, with R̂ = 0.

use std::f64::consts::TAU;

use super::quadrature::extent;
use super::{linear, normal_tail};
use crate::prior::Mixture;

/// How estimates x̂ stand to the truth x⁰. Under the true prior the two numbers are equal.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Overlap {
    /// The mean of x̂·x⁰.
    pub m: f64,
    /// The mean of x̂².
    pub q: f64,
}

impl Overlap {
    /// Of `estimates` of the `truth`.
    pub fn between(estimates: &[f64], truth: impl Iterator<Item = f64>) -> Self {
        let count = estimates.len() as f64;
        Self {
            m: estimates.iter().zip(truth).map(|(x, truth)| x * truth).sum::<f64>() / count,
            q: estimates.iter().map(|x| x * x).sum::<f64>() / count,
        }
    }
}

/// AMP after one iteration.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct State {
    /// The estimated reliabilities.
    pub workers: Overlap,
    /// The estimated labels that follow from them.
    pub labels: Overlap,
    /// The share of labels that are wrong.
    pub error: f64,
}

/// What is true of a crowd, or what is assumed of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Priors {
    /// The distribution of θ.
    pub workers: Mixture,
    /// The share of negative labels.
    pub beta: f64,
}

impl Priors {
    /// Whether both have zero mean, so that the labels can be found only up to a global sign.
    pub fn are_symmetric(&self) -> bool {
        self.beta == 0.5 && self.workers.mean().abs() < 1e-12 * self.workers.second_moment().sqrt()
    }

    /// The field h = ½·log((1 − β)/β) that the prior adds to every task's.
    pub fn bias(&self) -> f64 {
        ((1.0 - self.beta) / self.beta).ln() / 2.0
    }
}

/// A crowd, and an algorithm's beliefs about it.
#[derive(Clone, Debug, PartialEq)]
pub struct Mismatch {
    /// What the crowd is drawn from.
    pub truth: Priors,
    /// What the algorithm takes it to be drawn from.
    pub assumed: Priors,
    /// Tasks per worker.
    pub alpha: f64,
    /// The noise.
    pub delta: f64,
}

impl Mismatch {
    /// One iteration from these estimates of the labels: the workers first, then the tasks.
    pub fn step(&self, labels: Overlap) -> State {
        let Self { truth, assumed, alpha, delta } = self;
        let workers = denoised(&truth.workers, &assumed.workers, labels, alpha / delta);
        let [true_labels, assumed_labels] = [truth.beta, assumed.beta].map(Mixture::labels);
        let labels = denoised(&true_labels, &assumed_labels, workers, delta.recip());
        let (mean, deviation) = self.field(workers);
        let miss = |margin: f64| if margin == 0.0 { 0.5 } else { normal_tail(margin / deviation) };
        let (beta, bias) = (truth.beta, assumed.bias());
        State {
            workers,
            labels,
            error: (1.0 - beta) * miss(mean + bias) + beta * miss(mean - bias),
        }
    }

    /// The mean and deviation of the Gaussian field B on a task whose label is +1.
    pub fn field(&self, workers: Overlap) -> (f64, f64) {
        (workers.m / self.delta, (workers.q / self.delta).sqrt())
    }

    /// The states after each iteration from `start`, without end.
    pub fn orbit(&self, start: Overlap) -> impl Iterator<Item = State> {
        std::iter::successors(Some(self.step(start)), |state| Some(self.step(state.labels)))
    }

    /// Where the iteration from `start` comes to rest, or stands after 500 steps near a threshold.
    pub fn settle(&self, start: Overlap) -> State {
        let close = |a: f64, b: f64| (a - b).abs() <= 1e-8 * a.abs() + 1e-15;
        let mut last = State { labels: start, ..State::default() };
        for state in self.orbit(start).take(500) {
            let (Overlap { m, q }, before) = (state.labels, std::mem::replace(&mut last, state));
            if close(m, before.labels.m) && close(q, before.labels.q) {
                break;
            }
        }
        last
    }
}

/// The overlaps of f(A, B) under the `assumed` prior, where A = gain·q and B = gain·m·x⁰ + √A·W.
///
/// Within a component of the truth B is Gaussian and E[x⁰ | B] is linear, so one integral is left.
fn denoised(truth: &Mixture, assumed: &Mixture, other: Overlap, gain: f64) -> Overlap {
    const REACH: f64 = 8.0;
    let (signal, precision) = (gain * other.m, gain * other.q);
    let mut overlap = Overlap::default();
    for part in truth.components() {
        let deviation = (signal * signal * part.variance + precision).sqrt();
        let slope = if deviation > 0.0 { signal * part.variance / deviation } else { 0.0 };
        // The denoiser turns within about 1/|x| of B, and the grid must resolve that.
        let turns = deviation * extent(assumed.components()).sqrt();
        let nodes = (64.0 * turns).clamp(33.0, 1025.0) as usize;
        let scale = part.weight * 2.0 * REACH / (nodes - 1) as f64 / TAU.sqrt();
        for z in linear(-REACH, REACH, nodes) {
            let estimate = assumed.denoise(precision, signal * part.mean + deviation * z).mean;
            let weight = scale * (-z * z / 2.0).exp();
            overlap.m += weight * estimate * (part.mean + slope * z);
            overlap.q += weight * estimate * estimate;
        }
    }
    overlap
}
