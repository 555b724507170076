//! Each task's label, as data and as CSV.

use std::ops::Range;

use foldhash::HashSet;
use serde::Serialize;

use super::Job;
use crate::batches::BATCH;
use crate::table::csv_cell;

/// What was concluded about one task.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct TaskLabel<'a> {
    /// The task's id.
    pub task: &'a str,
    /// Its likeliest class; in a tie, the first. A task with no answers has none, unless it is known.
    pub label: Option<&'a str>,
    /// The probability of that class.
    pub confidence: f64,
    /// Whether another class is exactly as likely.
    pub tie: bool,
    /// How many answers the task has.
    pub answers: usize,
    /// Whether the label was inferred though no worker gave it.
    pub unvoted: bool,
    /// The probability of each class.
    pub probabilities: &'a [f64],
}

impl Job {
    /// A task's class, unless there is nothing to go on.
    pub fn class(&self, task: usize) -> Option<usize> {
        self.has_class(task).then(|| self.estimate.label(task))
    }

    fn has_class(&self, task: usize) -> bool {
        self.problem.answers.by_task().degree(task) > 0 || self.problem.gold[task].is_some()
    }

    /// Whether a task's `class` was inferred though no worker gave it.
    #[inline]
    pub(super) fn is_unvoted(&self, task: usize, class: usize) -> bool {
        let (by_task, class) = (self.problem.answers.by_task(), class as u8);
        let given = &by_task.labels[by_task.range(task)];
        // Counting has no branch to mispredict, as a search would.
        given.iter().filter(|&&answer| answer == class).count() == 0
            && !given.is_empty()
            && self.problem.gold[task].is_none()
    }

    /// What was concluded about a task.
    #[inline]
    pub fn label(&self, task: usize) -> TaskLabel<'_> {
        let ((class, level), has_class) = (self.estimate.lead(task), self.has_class(task));
        TaskLabel {
            task: &self.tasks[task],
            label: has_class.then(|| self.classes[class].as_str()),
            confidence: self.estimate.confidence(task),
            tie: has_class && level > 1,
            answers: self.problem.answers.by_task().degree(task),
            unvoted: self.is_unvoted(task, class),
            probabilities: self.estimate.task(task),
        }
    }

    /// Every task's label.
    pub fn labels(&self) -> impl Iterator<Item = TaskLabel<'_>> + Clone {
        (0..self.tasks.len()).map(|task| self.label(task))
    }

    /// The labels as CSV, followed by any text that was set aside.
    pub fn labels_csv(&self) -> Vec<u8> {
        self.labels_csv_parts().collect::<Vec<_>>().concat()
    }

    /// The same a few rows at a time, since the whole may be far larger than the file.
    pub fn labels_csv_parts(&self) -> impl Iterator<Item = Vec<u8>> {
        let (tasks, step) = (self.tasks.len(), (BATCH / self.classes.len()).max(1));
        let rows = move |from| self.csv_rows(from..tasks.min(from + step));
        std::iter::once(self.csv_header()).chain((0..tasks).step_by(step).map(rows))
    }

    fn csv_header(&self) -> Vec<u8> {
        let mut headings =
            ["task", "label", "confidence", "tie", "answers"].map(String::from).to_vec();
        headings.extend(self.classes.iter().map(|class| format!("p_{class}")));
        let mut taken: HashSet<_> = headings.iter().cloned().collect();
        for notes in &self.notes {
            let clashes = !taken.insert(notes.name.clone()) || notes.name.starts_with("p_");
            headings.push(format!("{}{}", if clashes { "input_" } else { "" }, notes.name));
            taken.extend(headings.last().cloned());
        }
        let headings: Vec<_> = headings.iter().map(|heading| csv_cell(heading)).collect();
        (headings.join(",") + "\n").into_bytes()
    }

    #[inline(never)]
    fn csv_rows(&self, tasks: Range<usize>) -> Vec<u8> {
        let mut csv = Vec::with_capacity(tasks.len() * (40 + 12 * self.classes.len()));
        for (task, row) in tasks.map(|task| (task, self.label(task))) {
            let mut cell = |bytes: &[u8]| {
                csv.extend_from_slice(bytes);
                csv.push(b',');
            };
            cell(csv_cell(row.task).as_bytes());
            cell(csv_cell(row.label.unwrap_or_default()).as_bytes());
            cell(&decimal(row.confidence));
            cell(if row.tie { b"true" } else { b"false" });
            cell(itoa::Buffer::new().format(row.answers).as_bytes());
            row.probabilities.iter().for_each(|&p| cell(&decimal(p)));
            self.notes.iter().for_each(|notes| cell(csv_cell(&notes.cells[task]).as_bytes()));
            csv.pop();
            csv.push(b'\n');
        }
        csv
    }
}

/// 000 to 999.
static DIGITS: [[u8; 3]; 1000] = {
    let (mut all, mut n) = ([[0; 3]; 1000], 0);
    while n < all.len() {
        all[n] = [b'0' + (n / 100) as u8, b'0' + (n / 10 % 10) as u8, b'0' + (n % 10) as u8];
        n += 1;
    }
    all
};

/// A probability to nine places, so that even 200 of them still sum to 1 within 1e-7.
/// The standard library's exact rounding would take longer than reading the file.
fn decimal(probability: f64) -> [u8; 11] {
    let billionths = (probability * 1e9 + 0.5) as u32;
    let groups = [billionths / 1_000_000 % 1000, billionths / 1000 % 1000, billionths % 1000];
    let mut text = *b"0.000000000";
    text[0] += (billionths / 1_000_000_000) as u8;
    for (digits, group) in text[2..].as_chunks_mut().0.iter_mut().zip(groups) {
        *digits = DIGITS[group as usize];
    }
    text
}
