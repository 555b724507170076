//! The global sign. With two classes, swapping every label and calling every good worker contrary
//! explains the answers equally well. Gold labels decide; without them, the crowd beats chance.

use super::beliefs::{known, pin};
use super::{Estimate, Problem, Solver};
use crate::prior::AccuracyPrior;

/// Swaps the two classes.
fn flip(estimate: &mut Estimate) {
    estimate.probabilities.chunks_exact_mut(2).for_each(|row| row.swap(0, 1));
}

/// Swaps the classes of a `start` if, with the gold labels in place, that makes the answers likelier.
/// No method would find its own way from one sign to the other.
pub(super) fn follow_gold(start: &mut Estimate, problem: &Problem, prior: &AccuracyPrior) {
    if start.classes != 2 || known(&problem.gold).next().is_none() {
        return;
    }
    let (side, log_psi) = (problem.answers.by_worker(), prior.log_psi());
    let mut labels: Vec<_> = start.means().into_iter().map(sign).collect();
    let mut log_chance = |turn: f64| -> f64 {
        labels.iter_mut().for_each(|label| *label *= turn);
        known(&problem.gold).for_each(|(task, label)| labels[task] = SIGNS[label]);
        let of_worker = |worker| {
            let lead: f64 = side.answers(worker).map(|(task, l)| SIGNS[l] * labels[task]).sum();
            let degree = side.degree(worker) as f64;
            log_psi((degree + lead) / 2.0, (degree - lead) / 2.0)
        };
        (0..side.nodes()).map(of_worker).sum()
    };
    if log_chance(1.0) + 1e-6 < log_chance(-1.0) {
        flip(start);
    }
}

/// The labels of classes 0 and 1.
pub(super) const SIGNS: [f64; 2] = [-1.0, 1.0];

fn sign(x: f64) -> f64 {
    f64::from(x > 1e-9) - f64::from(x < -1e-9)
}

/// A method as a user gets it: with its sign settled, and the gold labels in place.
pub(super) struct Anchored {
    pub solver: Box<dyn Solver>,
    pub problem: Problem,
    /// Whether nothing in the method prefers a sign.
    pub signless: bool,
    /// For the tasks on which the method has nothing to say.
    pub fallback: Option<Estimate>,
    /// What the user should know of the fit.
    pub note: Option<String>,
}

impl Anchored {
    /// Whether the `estimate` should be flipped: by the gold labels, or if they tie, by the answers.
    fn is_backwards(&self, estimate: &Estimate) -> bool {
        if !self.signless || estimate.classes != 2 {
            return false;
        }
        let labels: Vec<_> = estimate.means().into_iter().map(sign).collect();
        let agreement = |(task, label): (usize, usize)| SIGNS[label] * labels[task];
        let by_gold: f64 = known(&self.problem.gold).map(agreement).sum();
        let answers = self.problem.answers.iter().map(|a| (a.task as usize, a.label.into()));
        by_gold < 0.0 || (by_gold == 0.0 && answers.map(agreement).sum::<f64>() < 0.0)
    }
}

impl Solver for Anchored {
    fn step(&mut self) -> f64 {
        self.solver.step()
    }

    fn estimate(&self) -> Estimate {
        let mut estimate = self.solver.estimate();
        if self.is_backwards(&estimate) {
            flip(&mut estimate);
        }
        if let Some(fallback) = &self.fallback {
            let rows = estimate
                .probabilities
                .chunks_exact_mut(2)
                .zip(fallback.probabilities.chunks_exact(2));
            rows.filter(|(row, _)| row[0] == row[1])
                .for_each(|(row, vote)| row.copy_from_slice(vote));
        }
        pin(&mut estimate.probabilities, estimate.classes, known(&self.problem.gold));
        estimate.notes.extend(self.note.clone());
        estimate
    }

    fn is_settled(&self) -> bool {
        self.solver.is_settled()
    }

    fn accuracies(&self) -> Option<Vec<f64>> {
        let mut accuracies = self.solver.accuracies()?;
        if self.signless && self.is_backwards(&self.solver.estimate()) {
            accuracies.iter_mut().for_each(|accuracy| *accuracy = 1.0 - *accuracy);
        }
        Some(accuracies)
    }
}
