//! Which model the checks support, and how to say so.

use super::held_out::{Check, Sample};

/// A model is trusted only when this many answers were left to test it on.
const ENOUGH_SPARE_ANSWERS: usize = 3000;
/// Standard errors that chance does not explain.
const SIGNIFICANT: f64 = 4.0;
/// Nats an answer by which a true model may predict worse than its rival, from its coarse atoms.
const SLACK: f64 = 0.003;
/// Nats a worker by which the matrices' score flatters them, since their cavity is not exact.
const FLATTERY: f64 = 1.0;

/// What is known of the fit of the two models.
pub struct Evidence {
    pub coin: Check,
    /// Absent if the classes are too many for matrices.
    pub confusion: Option<Check>,
    /// Standard errors by which workers favour classes of their own.
    pub bias: f64,
    pub workers_per_answer: f64,
}

/// The conclusion.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// The answers say nothing of who is reliable.
    Unlearnable,
    /// One accuracy for each worker explains the answers.
    OneCoin,
    /// A confusion matrix for each worker explains the answers.
    Confusion,
    /// Workers are not independent.
    Misfit,
    /// The answers are too few to tell.
    Untested,
}

impl Verdict {
    pub fn new(sample: &Sample, evidence: &Evidence) -> Self {
        let &Evidence { coin, confusion, bias, workers_per_answer } = evidence;
        let testable = |needed| sample.spare_answers(needed) >= ENOUGH_SPARE_ANSWERS;
        let independent = |check: Check| {
            check.clustering.abs() < SIGNIFICANT && check.score > check.tempered_score - SLACK
        };
        let outdone = |rival: Check| {
            rival.tempered_score - FLATTERY * workers_per_answer > coin.score + SLACK
        };
        let one_coin = bias < SIGNIFICANT && !confusion.is_some_and(outdone);
        // Any two answers to a task can be explained by one accuracy, and any three by a matrix.
        match (independent(coin), confusion.map(independent)) {
            (true, _) if one_coin && testable(2) => Self::OneCoin,
            (true, Some(true)) if testable(3) => Self::Confusion,
            (true, Some(true)) => Self::Untested,
            _ if testable(2) => Self::Misfit,
            _ => Self::Untested,
        }
    }

    /// The model and the reason for it. `averaged` names the models of a cautious estimate.
    pub fn note(self, averaged: &str) -> String {
        let cautious = format!("The labels average {averaged}. Their confidences are tempered.");
        match self {
            Self::Unlearnable => "The workers' reliability cannot be learnt, since that takes \
                several workers, several classes, and tasks with more than one answer. The labels \
                are the votes, with each answer taken to be right 7 times in 10."
                .into(),
            Self::OneCoin => "The answers look like those of independent workers with one \
                accuracy each: mistakes do not cluster on tasks, and no richer model predicts an \
                answer better. The labels and confidences are those of one-coin belief \
                propagation, with the spread of accuracies learnt from the answers."
                .into(),
            Self::Confusion => "The answers look like those of independent workers who are better \
                on some classes than on others: mistakes do not cluster on tasks. The labels and \
                confidences come from a confusion matrix for each worker."
                .into(),
            Self::Misfit => format!(
                "The answers do not look like those of independent workers, as happens when some \
                tasks are harder than others, so agreement proves less than it seems to. {cautious}"
            ),
            Self::Untested => format!(
                "There are too few answers to tell whether the workers err independently, so it \
                is not assumed that they do. {cautious}"
            ),
        }
    }
}
