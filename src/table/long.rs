//! The columns of a table that has a row for each answer.

use std::cmp::Reverse;

use super::headings::{GOLD, LABEL, TASK, WORKER, is_aside, matching, rank, split_number};
use super::layout::Clues;
use super::limits::MAX_EXPORT_COLUMNS;
use super::profile::profile;
use super::wording::counted;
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

/// The columns that have been given a role so far.
struct Cast<'a> {
    clues: &'a Clues<'a>,
    task: Vec<usize>,
    worker: Option<usize>,
    gold: Option<usize>,
    /// The columns that the user chose as answers.
    chosen: Vec<usize>,
}

impl Long {
    /// Takes each column from the user, the platform, its name, its contents or its position, in that order.
    pub fn find(clues: &Clues) -> Result<Self> {
        let (platform, headings) = (clues.frame.platform, clues.frame.headings());
        if platform.is_some() && headings.len() > MAX_EXPORT_COLUMNS {
            return Err(Error::TooLarge(format!(
                "The export is past the limit of {}. Remove the columns that are not needed.",
                counted(MAX_EXPORT_COLUMNS, "column")
            )));
        }
        let mut cast = Cast::by_name(clues)?;
        let assumed = cast.task.is_empty() && cast.worker.is_none();
        if cast.task.is_empty() || cast.lacks_worker() {
            cast.fill_by_position(assumed)?;
        }
        let labels = cast.label_candidates();
        let series =
            if platform.is_some() { numbered_series(headings, &labels) } else { Vec::new() };
        let slots = if series.is_empty() {
            vec![cast.slot(pick_label(clues, labels, cast.task[0])?, None)]
        } else {
            series.iter().map(|&at| cast.slot(at, Some(split_number(&headings[at]).1))).collect()
        };
        let rejected = platform
            .and_then(|platform| platform.rejected)
            .and_then(|(heading, value)| Some((*matching(headings, &[heading]).first()?, value)));
        Ok(Self { worker: cast.worker, slots, rejected, assumed })
    }
}

impl<'a> Cast<'a> {
    fn by_name(clues: &'a Clues) -> Result<Self> {
        let (frame, options) = (clues.frame, clues.options);
        let workers = match frame.platform {
            Some(platform) => matching(frame.headings(), platform.worker),
            None => clues.named(WORKER),
        };
        let worker = frame.column_or(&options.worker_column, workers.first().copied())?;
        let gold = frame.column_or(&options.gold_column, clues.named(GOLD).first().copied())?;
        let chosen = clues.chosen_labels()?;
        let is_free = |at: &usize| worker != Some(*at) && !chosen.contains(at);
        let task = match (&options.task_column, frame.platform) {
            (Some(choice), _) => Vec::from_iter(frame.column(choice)?),
            (None, Some(platform)) => {
                matching(frame.headings(), platform.task).into_iter().filter(is_free).collect()
            }
            (None, None) => named_task(clues)?.into_iter().filter(is_free).collect(),
        };
        let worker = worker.filter(|at| options.worker_column.is_some() || !task.contains(at));
        Ok(Self { clues, task, worker, gold, chosen })
    }

    fn is_free(&self, column: usize) -> bool {
        !self.task.contains(&column) && self.worker != Some(column) && self.gold != Some(column)
    }

    fn lacks_worker(&self) -> bool {
        self.worker.is_none() && self.clues.options.worker_column.is_none()
    }

    /// Of the columns that have no role, the first holds the tasks and the next the workers.
    fn fill_by_position(&mut self, has_no_names: bool) -> Result<()> {
        let (clues, frame, headings) = (self.clues, self.clues.frame, self.clues.frame.headings());
        let (profiles, _) = clues.profiles()?;
        let label = self.chosen.first().copied().or(clues.named(LABEL).first().copied());
        let is_spare = |&at: &usize| {
            let is_index = frame.preview.header && headings[at].is_empty();
            self.is_free(at)
                && Some(at) != label
                && profiles[at].filled > 0
                && !is_index
                && !is_aside(&headings[at])
        };
        let mut spare: Vec<usize> = (0..headings.len()).filter(is_spare).collect();
        if has_no_names
            && label.is_none()
            && let [first, second, third] = spare[..]
            && !clues.is_key(first, second)
        {
            // The labels do not come last, so they are the column with the fewest values.
            let values = |at: &usize| (profiles[*at].values.len(), Reverse(*at));
            let label = [first, second, third].into_iter().min_by_key(values);
            spare.sort_by_key(|&at| Some(at) == label);
        }
        let for_label = usize::from(label.is_none());
        if self.task.is_empty() {
            if clues.options.task_column.is_some() || spare.len() <= for_label {
                return Err(Error::File(
                    "No column names the tasks. Choose the task column.".into(),
                ));
            }
            self.task.push(spare.remove(0));
        }
        if self.lacks_worker() && spare.len() > for_label {
            if has_no_names || spare.len() == 1 + for_label {
                self.worker = Some(spare[0]);
            } else if profiles[self.task[0]].repeats {
                return Err(clues.ask("worker", &spare));
            }
        }
        Ok(())
    }

    fn label_candidates(&self) -> Vec<usize> {
        let (headings, platform) = (self.clues.frame.headings(), self.clues.frame.platform);
        let free = |columns: Vec<usize>| {
            columns.into_iter().filter(|&at| self.is_free(at)).collect::<Vec<_>>()
        };
        let named = free(self.clues.named(LABEL));
        match platform {
            _ if !self.chosen.is_empty() => free(self.chosen.clone()),
            Some(platform) => free(platform.label_columns(headings)),
            None if !named.is_empty() => named,
            None => free((0..headings.len()).collect()),
        }
    }

    /// The slot of a label column, which takes the inputs that end in the same `number`, if it has one.
    fn slot(&self, label: usize, number: Option<&str>) -> Slot {
        let (frame, headings) = (self.clues.frame, self.clues.frame.headings());
        let unprefixed = |at: usize| headings[at].rsplit(['.', ':']).next().unwrap_or_default();
        let is_own = |at: &usize| number.is_none_or(|n| split_number(&headings[*at]).1 == n);
        let patterns = frame.platform.iter().flat_map(|platform| platform.gold);
        let golds: Vec<usize> = patterns
            .flat_map(|p| matching(headings, &[&p.replace("{}", unprefixed(label))]))
            .collect();

        let is_input = |at: &usize| self.task.len() == 1 || !golds.contains(at);
        let paired: Vec<usize> =
            self.task.iter().copied().filter(is_input).filter(is_own).collect();
        let suffix =
            number.filter(|_| paired.is_empty()).map_or(String::new(), |n| format!(" #{n}"));
        let mut task = if paired.is_empty() { self.task.clone() } else { paired };
        // Among several inputs, an id is name enough.
        if let Some(&id) = task.iter().find(|&&at| rank(unprefixed(at), &["id"]).is_some()) {
            task = vec![id];
        }
        let own_gold =
            golds.into_iter().find(is_own).filter(|_| self.clues.options.gold_column.is_none());
        Slot { task, suffix, label, gold: own_gold.or(self.gold.filter(|_| number.is_none())) }
    }
}

/// Of several columns named like tasks, a constant `task` is the job's name, and `id` may number the rows.
fn named_task(clues: &Clues) -> Result<Option<usize>> {
    let columns = clues.named(TASK);
    if columns.len() < 2 {
        return Ok(columns.first().copied());
    }
    let (profiles, _) = clues.profiles()?;
    let is_shared = |at: &&usize| {
        let values = &profiles[**at].values;
        values.len() > 1 && 2 * values.values().sum::<usize>() >= 3 * values.len()
    };
    let mut shared = columns.iter().filter(is_shared);
    // With no column named like workers, `subject` or `id` may be them. With one, the finest wins.
    let best = if clues.named(WORKER).is_empty() {
        shared.next()
    } else {
        shared.rev().max_by_key(|at| profiles[**at].values.len())
    };
    let varied = columns.iter().find(|at| profiles[**at].values.len() > 1);
    Ok(best.or(varied).or(columns.first()).copied())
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
            // Ids and times never repeat, but nor need the answers of a very short file.
            &|at| profiles[at].repeats || profiles[at].filled < 3,
            &|at| profiles[at].varies,
            &|at| {
                frame.platform.is_some()
                    && !matching(headings, &[&format!("{}_gold", headings[at])]).is_empty()
            },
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
        _ => Err(clues.ask("label", &candidates)),
    }
}
