//! The experiments of the lesson.

mod bias;
mod contest;
mod echo;
mod graph;
mod grid;
mod run;

pub use bias::{Bias, hard_band};
pub use contest::{Contest, Leanings, assumed_priors, priors, sparse, yes_sayers};
pub use echo::Echo;
pub use graph::{MessageEdge, MessageGraph, MessageRound};
pub use grid::{AnswerGrid, GridRound, chance_of_yes};
pub use run::{SIDE, WatchedRun, typical_agreements};

use crate::crowd::{Answer, Answers};

/// Answers written as one string for each worker: `+` for yes, `-` for no, and a space for none.
fn written(rows: &[&str]) -> Vec<Answer> {
    let mut answers = Vec::new();
    for (worker, row) in (0..).zip(rows) {
        let given = (0..).zip(row.bytes()).filter(|&(_, sign)| sign != b' ');
        answers.extend(given.map(|(task, sign)| Answer {
            task,
            worker,
            label: (sign == b'+').into(),
        }));
    }
    answers
}

/// Yes-or-no answers that leave out neither the last task nor the last worker.
fn gathered(answers: &[Answer]) -> Answers {
    let count = |index: fn(&Answer) -> u32| answers.iter().map(|a| index(a) as usize + 1).max();
    Answers::new(count(|a| a.task).unwrap_or(0), count(|a| a.worker).unwrap_or(0), 2, answers)
}

/// Each task's probability of yes.
fn chances(estimate: &crate::infer::Estimate) -> Vec<f64> {
    (0..estimate.tasks()).map(|task| estimate.task(task)[1]).collect()
}
