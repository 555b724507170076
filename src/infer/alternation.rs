//! The loop that EM and mean field share: count each worker's answers against the beliefs, turn the
//! counts into chances, and multiply each task's chances into new beliefs.

use std::sync::Arc;

use super::beliefs::Beliefs;
use super::confusion::Band;
use super::simd::{ln_all, softmax_rows};
use super::{Estimate, Model, Problem, Setup, Solver};
use crate::crowd::Answers;

/// How counts become chances: `weigh(count + imagined)` over `weigh` of the total of those.
#[derive(Clone, Copy)]
pub(super) struct Smoothing {
    /// Imagined right answers.
    pub right: f64,
    /// Imagined wrong answers: in all with one coin, and of each kind with a confusion matrix.
    pub wrong: f64,
    /// Absent, the counts stand as they are.
    pub weigh: Option<fn(f64) -> f64>,
}

impl Smoothing {
    fn weighed(&self, count: f64) -> f64 {
        self.weigh.map_or(count, |weigh| weigh(count))
    }

    fn one_coin(&self, counts: &mut [f64], labels: &[u8], classes: usize) {
        let rows = counts.chunks_exact(classes).zip(labels);
        let right: f64 = rows.map(|(row, &label)| row[usize::from(label)]).sum();
        let all: f64 = counts.iter().sum();
        let total = self.weighed(all + self.right + self.wrong);
        counts.fill(self.weighed(all - right + self.wrong) / total / (classes - 1) as f64);
        let accuracy = self.weighed(right + self.right) / total;
        let rows = counts.chunks_exact_mut(classes).zip(labels);
        rows.for_each(|(row, &label)| row[usize::from(label)] = accuracy);
    }

    /// `totals` is scratch, with a place for each class.
    fn confusion(&self, counts: &mut [f64], labels: &[u8], totals: &mut [f64]) {
        let classes = totals.len();
        totals.fill(self.right + self.wrong * (classes - 1) as f64);
        for row in counts.chunks_exact(classes) {
            totals.iter_mut().zip(row).for_each(|(total, count)| *total += count);
        }
        totals.iter_mut().for_each(|total| *total = 1.0 / self.weighed(*total));
        for (row, &label) in counts.chunks_exact_mut(classes).zip(labels) {
            for (class, (count, scale)) in row.iter_mut().zip(&*totals).enumerate() {
                let imagined = if class == usize::from(label) { self.right } else { self.wrong };
                *count = self.weighed(*count + imagined) * scale;
            }
        }
    }
}

/// EM or mean field, part of the way through.
pub(super) struct Alternation {
    answers: Arc<Answers>,
    bands: Vec<Band>,
    model: Model,
    smoothing: Smoothing,
    damping: f64,
    beliefs: Beliefs,
    fields: Vec<f64>,
}

impl Alternation {
    pub fn new(problem: &Problem, setup: &Setup, smoothing: Smoothing) -> Self {
        Self {
            answers: problem.answers.clone(),
            bands: Band::split(&problem.answers, problem.answers.classes()),
            model: setup.model,
            smoothing,
            damping: setup.damping,
            beliefs: setup.beliefs(problem),
            fields: Vec::new(),
        }
    }
}

impl Solver for Alternation {
    fn step(&mut self) -> f64 {
        let classes = self.beliefs.classes();
        let (mut table, mut totals) = (Vec::new(), vec![0.0; classes]);
        self.beliefs.reset(&mut self.fields);
        for band in &self.bands {
            band.tally(&self.beliefs.probabilities, classes, &mut table);
            for (_, rows) in band.workers() {
                let counts = &mut table[rows.start * classes..rows.end * classes];
                match self.model {
                    Model::OneCoin => self.smoothing.one_coin(counts, &band.labels[rows], classes),
                    _ => self.smoothing.confusion(counts, &band.labels[rows], &mut totals),
                }
            }
            ln_all(&mut table);
            band.spread(&table, classes, &mut self.fields);
        }
        softmax_rows(&mut self.fields, classes);
        self.beliefs.adopt(&mut self.fields, self.damping)
    }

    fn estimate(&self) -> Estimate {
        self.beliefs.estimate()
    }

    fn accuracies(&self) -> Option<Vec<f64>> {
        let (side, classes) = (self.answers.by_worker(), self.beliefs.classes());
        let Smoothing { right, wrong, .. } = self.smoothing;
        let agreement = |(task, label)| self.beliefs.probabilities[task * classes + label];
        let accuracy = |worker| {
            let agreed: f64 = side.answers(worker).map(agreement).sum();
            (agreed + right) / (side.degree(worker) as f64 + right + wrong)
        };
        Some((0..side.nodes()).map(accuracy).collect())
    }
}
