//! Where in a table the tasks, workers and answers are.

use std::cell::OnceCell;

use foldhash::HashSet;

use super::classes::number;
use super::frame::Frame;
use super::grid::Grid;
use super::headings::{GOLD, LABEL, TASK, WORKER, named};
use super::long::Long;
use super::profile::{Profile, profile};
use super::wording::joined;
use super::{ReadOptions, Shape};
use crate::{Error, Result};

/// The part that each column plays.
pub enum Layout {
    /// A row holds one worker's answer, or a few of them.
    Long(Long),
    /// Rows and columns are tasks and workers, one way round or the other.
    Grid(Grid),
}

/// All that a layout is worked out from.
pub struct Clues<'a> {
    /// The table.
    pub frame: &'a Frame<'a>,
    /// The user's choices, which always win.
    pub options: &'a ReadOptions,
    profiles: OnceCell<Result<(Vec<Profile>, usize)>>,
}

impl Clues<'_> {
    /// The columns' profiles and the number of rows, which cost a pass over the file when first asked for.
    pub fn profiles(&self) -> Result<(&[Profile], usize)> {
        let made = self.profiles.get_or_init(|| profile(self.frame, None));
        made.as_ref().map(|(profiles, rows)| (profiles.as_slice(), *rows)).map_err(Error::clone)
    }

    /// The columns with one of these names, the surest first.
    pub fn named(&self, names: &[&str]) -> Vec<usize> {
        named(self.frame.headings(), names)
    }

    /// The columns that the user chose as answers.
    pub fn chosen_labels(&self) -> Result<Vec<usize>> {
        let columns = self.options.label_columns.iter().map(|choice| self.frame.column(choice));
        let mut columns: Vec<usize> =
            columns.filter_map(Result::transpose).collect::<Result<_>>()?;
        columns.sort_unstable();

        Ok(columns)
    }

    /// The request to choose among columns that could each play a role.
    pub fn ask(&self, role: &str, columns: &[usize]) -> Error {
        let columns = joined(columns.iter().map(|&at| self.frame.mention(at)));
        Error::File(format!("The {role}s could be in any of {columns}. Choose the {role} column."))
    }

    /// Whether two columns tell most rows apart, as tasks and workers do but raters' answers do not.
    pub fn is_key(&self, first: usize, second: usize) -> bool {
        let pairs = self.frame.sample.iter().map(|row| (row.get(first), row.get(second)));
        2 * pairs.collect::<HashSet<_>>().len() > self.frame.sample.len()
    }

    fn shape(&self) -> Result<Shape> {
        let (frame, options) = (self.frame, self.options);
        if let Some(shape) = options.shape.or(frame.platform.map(|platform| platform.shape)) {
            return Ok(shape);
        }
        if frame.headings().len() == 1 {
            return Err(Error::File(
                "The file has only one column. It needs a task, a worker and a label in each row, or \
                 a column for each worker, with commas, semicolons, tabs or bars between the cells."
                    .into(),
            ));
        }
        let task = frame.column_or(&options.task_column, self.named(TASK).first().copied())?;
        let worker =
            frame.column_or(&options.worker_column, self.named(WORKER).first().copied())?;
        let (chosen, labels) = (self.chosen_labels()?, self.named(LABEL));
        if chosen.len() > 1 {
            return Ok(if worker.is_some() && task.is_none() {
                Shape::Survey
            } else {
                Shape::Wide
            });
        }
        let has_label = chosen.len() + labels.len() > 0;
        if worker.is_some() && (task.is_some() || has_label) {
            return Ok(Shape::Long);
        }

        let (profiles, _) = self.profiles()?;
        let gold = self.named(GOLD);
        let used = (0..profiles.len()).filter(|at| profiles[*at].filled > 0 && !gold.contains(at));
        let mut used: Vec<usize> = used.collect();
        // pandas' index stands before the tasks of a long table, but is the tasks of a wide one.
        if frame.preview.header
            && frame.headings()[0].is_empty()
            && used.len() == 4
            && used[0] == 0
            && !profiles[used[1]].resembles(&profiles[used[3]])
        {
            used.remove(0);
        }
        let alike = |a: usize, b: usize| profiles[a].resembles(&profiles[b]);
        if let Some(worker) = worker {
            return Ok(if profiles[worker].repeats { Shape::Long } else { Shape::Survey });
        }
        if let Some(&label) = chosen.first().or(labels.first()) {
            let has_peer =
                used.iter().any(|&at| at != label && Some(at) != task && alike(at, label));
            let repeats = task.is_some_and(|task| profiles[task].repeats);
            return Ok(if has_peer && !repeats { Shape::Wide } else { Shape::Long });
        }
        Ok(if self.looks_long(profiles, &used) { Shape::Long } else { Shape::Wide })
    }

    /// Whether columns whose names say nothing are tasks, workers and labels, rather than raters.
    fn looks_long(&self, profiles: &[Profile], columns: &[usize]) -> bool {
        let [first, second, third, ..] = *columns else { return false };
        let alike = |a: usize, b: usize| profiles[a].resembles(&profiles[b]);
        let is_keyed = profiles[first].repeats && self.is_key(first, second);
        if columns[2..].windows(2).any(|pair| alike(pair[0], pair[1])) {
            // Two like columns are raters, unless they are a long table's labels and known labels.
            return columns.len() == 4 && is_keyed && !alike(second, third);
        }
        if !alike(second, third) {
            return is_keyed
                || columns.len() == 3 && (self.is_key(first, second) || !alike(first, third));
        }
        // Workers 1 and 2 may answer 1 or 2. Unlike a rater's column, theirs has no gaps.
        let is_full = 10 * profiles[second].filled >= 9 * profiles[first].filled;
        let is_numeric = profiles[third].share(|value| number(value).is_some()) == 1.0;
        is_keyed && is_full && (!alike(first, third) || is_numeric && !self.frame.preview.header)
    }
}

impl Layout {
    /// Works out the layout, or says what the user must choose.
    pub fn find(frame: &Frame, options: &ReadOptions) -> Result<Self> {
        if frame.sample.is_empty() {
            return Err(Error::File("The file has a header but no rows under it.".into()));
        }
        let singles = [&options.task_column, &options.worker_column, &options.gold_column];
        let mut chosen = HashSet::default();
        for choice in singles.into_iter().flatten().chain(&options.label_columns) {
            if let Some(column) = frame.column(choice)?.filter(|&column| !chosen.insert(column)) {
                return Err(Error::Setting(format!(
                    "The choices name {} twice, but a column has one role.",
                    frame.mention(column)
                )));
            }
        }
        let clues = Clues { frame, options, profiles: OnceCell::new() };
        match clues.shape()? {
            Shape::Long => Long::find(&clues).map(Self::Long),
            shape => Grid::find(&clues, shape).map(Self::Grid),
        }
    }

    /// What a row stands for.
    pub fn shape(&self) -> Shape {
        match self {
            Self::Long(_) => Shape::Long,
            Self::Grid(grid) => grid.shape,
        }
    }
}
