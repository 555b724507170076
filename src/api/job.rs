//! A label file, read and fitted: what every report is built on.

use crate::infer::{Estimate, Problem, Settings, StopReason};
use crate::table::Names;

/// The answers of a file with their names, and the labels inferred from them.
#[derive(Clone, Debug)]
pub struct Job {
    /// The tasks' ids.
    pub tasks: Names,
    /// The workers' ids.
    pub workers: Names,
    /// The classes in the user's spelling: numbers in numeric order, words in alphabetical order.
    pub classes: Vec<String>,
    /// Whether every class is a number, so that their order means something.
    pub ordered: bool,
    /// The answers, and the known labels used in the fit.
    pub problem: Problem,
    /// For each task, its label if that is known and was not used in the fit.
    ///
    /// An index past `classes` counts on into `unseen_classes`.
    pub truth: Vec<Option<u8>>,
    /// Classes in `truth` that no worker gave, and of which the fit knows nothing.
    pub unseen_classes: Vec<String>,
    /// The method and its options.
    pub settings: Settings,
    /// The inferred labels.
    pub estimate: Estimate,
    /// The iterations that the method did.
    pub iterations: usize,
    /// Why it stopped.
    pub stop_reason: StopReason,
}
