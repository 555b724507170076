//! Majority vote: each class gets its share of a task's answers.

use super::{Estimate, Problem, Solver};

/// The vote, which one step settles.
pub struct Majority(pub Problem);

impl Solver for Majority {
    fn step(&mut self) -> f64 {
        0.0
    }

    fn estimate(&self) -> Estimate {
        let answers = &self.0.answers;
        let classes = answers.classes();
        let mut shares = vec![0.0; answers.tasks() * classes];
        for (task, row) in shares.chunks_mut(classes).enumerate() {
            answers.by_task().answers(task).for_each(|(_, label)| row[label] += 1.0);
            let votes = answers.by_task().degree(task) as f64;
            row.iter_mut()
                .for_each(|p| *p = if votes > 0.0 { *p / votes } else { 1.0 / classes as f64 });
        }
        Estimate::new(classes, shares)
    }
}
