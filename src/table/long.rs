//! The columns of a table that has a row for each answer.

use super::headings::{GOLD, LABEL, TASK, WORKER, is_aside, matches, matching, rank};
use super::layout::Clues;
use super::profile::profile;
use super::wording::joined;
use crate::{Error, Result};

/// Where a row holds one answer.
pub struct Slot {
    /// The columns that together name the task.
    pub task: Vec<usize>,
    /// What tells this task from the row's others, if the columns do not.
    pub suffix: String,
    /// The column of the answer.
    pub label: usize,
    /// The column of the known label.
    pub gold: Option<usize>,
}

/// The layout of a long table.
pub struct Long {
    /// The column of workers.
    pub worker: Option<usize>,
    /// One slot, unless a row holds several tasks.
    pub slots: Vec<Slot>,
    /// The column, and its value, that mark a row as rejected.
    pub rejected: Option<(usize, &'static str)>,
    /// Whether tasks and workers were told apart by position alone.
    pub assumed: bool,
}

impl Long {
    /// Takes each column from the user, the platform, its name, its contents or its position, in that order.
    pub fn find(clues: &Clues) -> Result<Self> {
        let (frame, options, headings) = (clues.frame, clues.options, clues.frame.headings());
        let platform = frame.platform;
        let marked = |patterns: Option<&[&str]>| matching(headings, patterns.unwrap_or_default());
        let first = |columns: Vec<usize>| columns.first().copied();

        let guess = first(marked(platform.map(|p| p.worker))).or(first(clues.named(WORKER)));
        let mut worker = frame.column_or(&options.worker_column, guess)?;
        let mut task = match &options.task_column {
            Some(choice) => Vec::from_iter(frame.column(choice)?),
            None if platform.is_some() => marked(platform.map(|p| p.task)),
            None => Vec::from_iter(named_task(clues)?),
        };
        let (chosen, named_labels, golds) =
            (clues.chosen_labels()?, clues.named(LABEL), clues.named(GOLD));
        let gold = frame.column_or(&options.gold_column, golds.first().copied())?;
        if options.task_column.is_none() {
            task.retain(|column| worker != Some(*column) && !chosen.contains(column));
        }

        let taken = |column: &usize, task: &[usize], worker: Option<usize>| {
            task.contains(column) || worker == Some(*column) || gold == Some(*column)
        };
        let assumed = task.is_empty() && worker.is_none();
        if task.is_empty() || worker.is_none() && options.worker_column.is_none() {
            let (profiles, _) = clues.profiles()?;
            let is_index = |at: usize| frame.preview.header && headings[at].is_empty();
            let spare = (0..headings.len()).filter(|&at| profiles[at].filled > 0 && !is_index(at));
            let labels = if chosen.is_empty() {
                &named_labels[..named_labels.len().min(1)]
            } else {
                &chosen
            };
            let mut spare: Vec<usize> = spare
                .filter(|at| {
                    !taken(at, &task, worker) && !labels.contains(at) && !is_aside(&headings[*at])
                })
                .collect();
            let for_label = usize::from(labels.is_empty());
            if task.is_empty() && options.task_column.is_none() && spare.len() > for_label {
                task.push(spare.remove(0));
            }
            let Some(&id) = task.first() else {
                return Err(Error::File(
                    "No column names the tasks. Choose the task column.".into(),
                ));
            };
            if worker.is_none() && options.worker_column.is_none() && spare.len() > for_label {
                let is_plain = assumed || spare.len() == 1 + for_label;
                if !is_plain && profiles[id].repeats {
                    return Err(ask(clues, "worker", &spare));
                }
                worker = is_plain.then(|| spare[0]);
            }
        }

        let is_metadata = |at: usize| {
            platform
                .is_some_and(|p| p.metadata.iter().any(|pattern| matches(&headings[at], pattern)))
        };
        let mut labels = match platform {
            _ if !chosen.is_empty() => chosen.clone(),
            Some(platform) => matching(headings, platform.label),
            None if named_labels.iter().any(|at| !taken(at, &task, worker)) => named_labels,
            None => (0..headings.len()).collect(),
        };
        labels.retain(|at| !taken(at, &task, worker) && (!chosen.is_empty() || !is_metadata(*at)));

        let golds = |label: usize| {
            let own = headings[label].rsplit(':').next().unwrap_or_default();
            let patterns =
                platform.map_or(&[][..], |p| p.gold).iter().map(|p| p.replace("{}", own));
            patterns.flat_map(|pattern| matching(headings, &[&pattern])).collect::<Vec<_>>()
        };
        let slot = |label: usize, number: Option<&str>| {
            let own = |at: &usize| number.is_none_or(|n| split_number(&headings[*at]).1 == n);
            let golds = golds(label);
            let inputs: Vec<usize> =
                task.iter().copied().filter(|at| !golds.contains(at)).collect();
            let paired: Vec<usize> = inputs.iter().copied().filter(own).collect();
            let suffix =
                number.filter(|_| paired.is_empty()).map_or(String::new(), |n| format!(" #{n}"));
            let mut task = if paired.is_empty() { inputs } else { paired };
            // Among several inputs, an id is name enough.
            let is_id = |at: &&usize| {
                rank(headings[**at].rsplit(['.', ':']).next().unwrap_or(""), &["id"]).is_some()
            };
            if let Some(&id) = task.iter().find(is_id) {
                task = vec![id];
            }
            let own_gold = golds.into_iter().find(own).filter(|_| options.gold_column.is_none());
            Slot { task, suffix, label, gold: own_gold.or(gold.filter(|_| number.is_none())) }
        };
        let series =
            if platform.is_some() { numbered_series(headings, &labels) } else { Vec::new() };
        let slots = if series.is_empty() {
            vec![slot(pick_label(clues, labels, task[0])?, None)]
        } else {
            series.iter().map(|&at| slot(at, Some(split_number(&headings[at]).1))).collect()
        };
        let rejected = platform
            .and_then(|p| p.rejected)
            .and_then(|(heading, value)| Some((first(matching(headings, &[heading]))?, value)));
        Ok(Self { worker, slots, rejected, assumed })
    }
}

/// Of several columns named like tasks, a constant `task` is the job's name, and `id` may number the rows.
fn named_task(clues: &Clues) -> Result<Option<usize>> {
    let columns = clues.named(TASK);
    if columns.len() < 2 {
        return Ok(columns.first().copied());
    }
    let (profiles, _) = clues.profiles()?;
    let merit = |at: &&usize| (profiles[**at].repeats, profiles[**at].values.len());
    let best = columns.iter().rev().filter(|at| profiles[**at].values.len() > 1).max_by_key(merit);
    Ok(best.or(columns.first()).copied())
}

/// A heading's stem, and the number that ends it.
fn split_number(heading: &str) -> (&str, &str) {
    heading.split_at(heading.trim_end_matches(|c: char| c.is_ascii_digit()).len())
}

/// The columns `animal1`, `animal2`, … if the answers are one such series, and notes.
fn numbered_series(headings: &[String], labels: &[usize]) -> Vec<usize> {
    let series: Vec<usize> =
        labels.iter().copied().filter(|&at| !is_aside(&headings[at])).collect();
    let parts = |at: usize| split_number(&headings[at]);
    let belongs = |&at: &usize| parts(at).0 == parts(series[0]).0 && !parts(at).1.is_empty();
    if series.len() > 1 && series.iter().all(belongs) { series } else { Vec::new() }
}

/// The one candidate that holds classes and varies within a task.
fn pick_label(clues: &Clues, mut candidates: Vec<usize>, task: usize) -> Result<usize> {
    let (frame, headings) = (clues.frame, clues.frame.headings());
    if candidates.len() > 1 && frame.preview.header && clues.options.label_columns.is_empty() {
        let (profiles, _) = profile(frame, Some(task))?;
        let tests: [&dyn Fn(usize) -> bool; 5] = [
            &|at| !is_aside(&headings[at]) && !headings[at].is_empty(),
            &|at| profiles[at].is_categorical(),
            &|at| profiles[at].repeats,
            &|at| profiles[at].varies,
            &|at| !matching(headings, &[&format!("{}_gold", headings[at])]).is_empty(),
        ];
        for test in tests {
            if candidates.iter().any(|&at| test(at)) {
                candidates.retain(|&at| test(at));
            }
        }
    }
    match candidates[..] {
        [] => Err(Error::File("No column holds the answers. Choose the label column.".into())),
        [label] => Ok(label),
        [label, ..] if !frame.preview.header && clues.options.label_columns.is_empty() => Ok(label),
        _ => Err(ask(clues, "label", &candidates)),
    }
}

fn ask(clues: &Clues, role: &str, columns: &[usize]) -> Error {
    let columns = joined(columns.iter().map(|&at| clues.frame.mention(at)));
    Error::File(format!(
        "The {role}s could be in any of {columns}. Choose one as the {role} column."
    ))
}
