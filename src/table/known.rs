//! Known labels, from a column of the label file or from a file of their own.

use foldhash::HashSet;

use super::ReadOptions;
use super::frame::Frame;
use super::gather::Gathered;
use super::headings::{GOLD, LABEL, TASK, WORKER, named, roles_named};
use super::reading::Notice;

use super::wording::{counted, quoted};
use crate::{Error, Result};

/// Files of known labels, each with a task and its label in a row.
#[derive(Clone, Copy, Debug, Default)]
pub struct KnownFiles<'a> {
    /// Labels to use in the fit.
    pub gold: Option<&'a [u8]>,
    /// Labels to score against.
    pub truth: Option<&'a [u8]>,
}

#[derive(Clone, Copy, PartialEq)]
enum Known {
    Nothing,
    Label(u8),
    Contradicted,
}

/// What one source says of each task.
#[derive(Default)]
pub struct KnownLabels(Vec<Known>);

impl KnownLabels {
    /// Records a label. A task that is given two has none.
    pub fn note(&mut self, task: u32, class: u8) {
        let task = task as usize;
        self.0.resize(self.0.len().max(task + 1), Known::Nothing);
        let agrees = [Known::Nothing, Known::Label(class)].contains(&self.0[task]);
        self.0[task] = if agrees { Known::Label(class) } else { Known::Contradicted };
    }

    /// A task's label.
    pub fn get(&self, task: u32) -> Option<u8> {
        match self.0.get(task as usize) {
            Some(&Known::Label(class)) => Some(class),
            _ => None,
        }
    }

    /// How many tasks were given two labels.
    pub fn contradictions(&self) -> usize {
        self.0.iter().filter(|&&known| known == Known::Contradicted).count()
    }
}

/// Reads a file of known labels for the tasks that have been gathered.
pub fn read_known(
    bytes: &[u8],
    all: &mut Gathered,
    notices: &mut Vec<Notice>,
) -> Result<KnownLabels> {
    let own = std::mem::take(&mut all.known);
    let strangers = note_labels(bytes, all)
        .map_err(|error| Error::File(format!("In the file of known labels: {error}")))?;
    if let Some((count, example)) = strangers {
        let (count, example) = (counted(count, "known label"), quoted(&example));
        notices.push(Notice::new(format!(
            "Left out {count} for tasks that are not in the label file, such as {example}."
        )));
    }
    Ok(std::mem::replace(&mut all.known, own))
}

/// Returns how many rows name no task of the job, and the first of them.
fn note_labels(bytes: &[u8], all: &mut Gathered) -> Result<Option<(usize, String)>> {
    let mut frame = Frame::open(bytes, &ReadOptions::default())?;
    // A short file may repeat nothing, but a header names no task, and a lone one says what it heads.
    let is_data = match frame.headings() {
        lone @ [_] => roles_named(lone) == 0,
        headings => all.tasks.find(headings[0].as_bytes()).is_some(),
    };
    if frame.preview.header && is_data {
        frame = Frame::open(bytes, &ReadOptions { header: Some(false), ..ReadOptions::default() })?;
    }
    let (task_column, label_column) = columns(&frame, all)?;
    let has = |names| !named(frame.headings(), names).is_empty();
    let task_of = |row: &Vec<String>| row.get(task_column?).cloned();
    if has(WORKER)
        && !has(GOLD)
        && frame.sample.iter().map(task_of).collect::<HashSet<_>>().len() < frame.sample.len()
    {
        return Err(Error::File("These are workers' answers, not a label for each task. To use two batches, join them in one file.".into()));
    }
    let (mut body, mut strangers, mut matched) = (frame.body(), None, false);
    while body.advance()? {
        let name = match task_column {
            Some(column) => body.cell(column).to_vec(),
            None => body.line().to_string().into_bytes(),
        };
        // Our own downloads put an apostrophe before an id that looks like a formula.
        match all.tasks.find(&name).or_else(|| all.tasks.find(name.strip_prefix(b"'")?)) {
            Some(task) => {
                matched |= !body.cell(label_column).is_empty();
                all.known_label(&frame, &body, task, label_column)?;
            }
            None => {
                strangers
                    .get_or_insert_with(|| (0, String::from_utf8_lossy(&name).into_owned()))
                    .0 += 1
            }
        }
    }
    match strangers {
        _ if matched => Ok(strangers),
        Some((_, example)) => Err(Error::File(format!(
            "No task with a label matches the label file. This one has {}, and that one has {}.",
            quoted(&example),
            quoted(&all.tasks.names[0])
        ))),
        None => Err(Error::File("No row has both a task and a label.".into())),
    }
}

/// The columns of tasks and of labels. A lone column has a label on each task's line, as MACE's do.
fn columns(frame: &Frame, all: &Gathered) -> Result<(Option<usize>, usize)> {
    let headings = frame.headings();
    if headings.len() == 1 {
        return Ok((None, 0));
    }
    let cells = |at: usize| frame.sample.iter().filter_map(move |row| row.get(at));
    let hits =
        |at: &usize| cells(*at).filter(|cell| all.tasks.find(cell.as_bytes()).is_some()).count();
    let label = [GOLD, LABEL].iter().find_map(|names| named(headings, names).first().copied());
    let is_index =
        |at: usize| frame.preview.header && headings[at].is_empty() && headings.len() > 2;
    let mut spare: Vec<usize> = (0..headings.len())
        .filter(|&at| Some(at) != label && !is_index(at) && cells(at).any(|cell| !cell.is_empty()))
        .collect();
    let by_name = named(headings, TASK).into_iter().rev().max_by_key(hits);
    let task = by_name.or(spare.iter().copied().find(|at| hits(at) > 0)).or(spare.first().copied());
    spare.retain(|&at| Some(at) != task);
    match (task, label, &spare[..]) {
        (Some(_), Some(label), _) | (Some(_), None, &[label]) => Ok((task, label)),
        _ => Err(Error::File(
            "It is not clear which columns to read. Head them “task” and “label”.".into(),
        )),
    }
}
