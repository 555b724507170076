//! The analyses that are lists, as CSV.

use std::fmt::Write;

use crate::api::Job;
use crate::study::{Comparison, Flag, Workers};
use crate::table::csv_cell;

impl Job {
    /// Each worker's figures. A figure with nothing to count is left blank.
    pub fn workers_csv(&self, workers: &Workers) -> String {
        let mut csv =
            String::from("worker,answers,accuracy,low,high,sensitivity,specificity,flag\n");
        for (name, row) in self.workers.iter().zip(&workers.profiles) {
            _ = write!(csv, "{},{},", csv_cell(name), row.answers);
            for figure in [row.accuracy, row.low, row.high, row.sensitivity, row.specificity] {
                _ = figure.map(|figure| write!(csv, "{figure:.4}"));
                csv.push(',');
            }
            _ = writeln!(csv, "{}", row.flag.map_or("", Flag::title));
        }
        csv
    }

    /// The tasks most worth another answer, best first.
    pub fn next_tasks_csv(&self) -> String {
        let mut csv = String::from("task,label,confidence,answers,worth\n");
        for (task, worth) in self.view().next_tasks() {
            let answers = self.problem.answers.by_task().degree(task);
            let label = if answers > 0 { &self.classes[self.estimate.label(task)] } else { "" };
            let (name, label) = (csv_cell(&self.tasks[task]), csv_cell(label));
            let confidence = self.estimate.confidence(task);
            _ = writeln!(csv, "{name},{label},{confidence:.4},{answers},{worth:.4}");
        }
        csv
    }

    /// The tasks on which the methods disagree, with each method's label. A tie is left blank.
    pub(super) fn disputed_csv(&self, comparison: &Comparison) -> String {
        let methods = comparison.methods.iter().map(|method| method.title.as_str());
        let mut csv = format!("task,{},known\n", Vec::from_iter(methods).join(","));
        for &task in &comparison.disputed {
            let row = self.dispute(comparison, task);
            csv += &csv_cell(row.task);
            for label in row.labels.into_iter().chain([row.known]) {
                _ = write!(csv, ",{}", csv_cell(label.unwrap_or_default()));
            }
            csv.push('\n');
        }
        csv
    }
}
