//! From a file's bytes to answers with names.

use super::classes::number;
use super::frame::{Frame, Preview};
use super::gather::Gathered;
use super::known::KnownFiles;
use super::labelling::Labelling;
use super::layout::Layout;
use super::limits::check_probabilities;
use super::reading::Reading;
use super::tidy::{Renumbering, leave_out, settle};
use super::{Names, ReadOptions};
use crate::batches::Batches;
use crate::crowd::Answers;
use crate::{Error, Result};

/// A column of text that a raters' sheet keeps beside each task.
#[derive(Clone, Debug, PartialEq)]
pub struct NoteColumn {
    /// Its heading.
    pub name: String,
    /// Its cell for each task.
    pub cells: Names,
}

/// All that a label file holds. Tasks and workers are in the natural order of their ids.
#[derive(Clone, Debug)]
pub struct Dataset {
    /// The tasks' ids.
    pub tasks: Names,
    /// The workers' ids.
    pub workers: Names,
    /// The classes in the user's spelling: numbers in numeric order, then words.
    pub classes: Vec<String>,
    /// Whether every class is a number.
    pub ordered: bool,
    /// Who answered what.
    pub answers: Answers,
    /// For each task, the known label to use in the fit.
    pub gold: Vec<Option<u8>>,
    /// For each task with answers and no `gold`, the known label to score against.
    pub truth: Vec<Option<u8>>,
    /// Classes that only `truth` has, which it numbers on from `classes`.
    pub unseen_classes: Vec<String>,
    /// The text that was set aside.
    pub notes: Vec<NoteColumn>,
    /// How the file was read.
    pub reading: Reading,
}

/// The top of the table in a file, which can be shown even if its answers cannot be found.
pub fn preview(bytes: &[u8], options: &ReadOptions) -> Result<Preview> {
    Ok(Frame::open(bytes, options)?.preview)
}

/// Reads a label file of any shape, and tells `progress` the share that is done.
///
/// ```
/// use crowdphase::table::{KnownFiles, ReadOptions, read};
/// let file = b"item;Ann;Bob\nphoto-1;cat;Cat\nphoto-2;dog;\n";
/// let data = read(file, KnownFiles::default(), &ReadOptions::default(), &mut |_| ())?;
/// assert_eq!((data.answers.count(), data.classes.len()), (3, 2));
/// # Ok::<(), crowdphase::Error>(())
/// ```
pub fn read(
    bytes: &[u8],
    known: KnownFiles,
    options: &ReadOptions,
    progress: &mut dyn FnMut(f64),
) -> Result<Dataset> {
    let frame = Frame::open(bytes, options)?;
    let layout = Layout::find(&frame, options)?;
    let mut all = Gathered::read(&frame, &layout, options, progress)?;
    let mut reading = Reading::new(&frame, &layout, &all, options);
    let notices = &mut reading.notices;
    leave_out(&mut all, &options.without, notices);
    if all.answers.is_empty() {
        let causes: String = notices.iter().map(|notice| format!(" {}", notice.text)).collect();
        return Err(Error::File(format!("There are no answers. {}{causes}", reading.description)));
    }

    let mut busy = vec![false; all.workers.names.len()];
    all.answers.iter().in_batches(|answer| busy[answer.worker as usize] = true);
    let tasks = Renumbering::natural(&all.tasks, |_| true);
    let workers = Renumbering::natural(&all.workers, |worker| busy[worker]);
    let Labelling { classes, unseen, numbering, gold, mut truth } =
        Labelling::new(&mut all, known, &tasks.order, options, notices)?;

    check_probabilities(tasks.order.len(), classes.len(), bytes.len())?;

    let mut list = all.answers;
    list.iter_mut().in_batches(|answer| {
        answer.task = tasks.new[answer.task as usize];
        answer.worker = workers.new[answer.worker as usize];
        answer.label = numbering.new[usize::from(answer.label)] as u8;
    });
    notices.extend(settle(&mut list, tasks.order.len(), options.repeats));
    let answers = Answers::new(tasks.order.len(), workers.order.len(), classes.len(), &list);
    for (task, label) in truth.iter_mut().enumerate() {
        label.take_if(|_| gold[task].is_some() || answers.by_task().degree(task) == 0);
    }

    let aside = if let Layout::Grid(grid) = &layout { &grid.aside[..] } else { &[] };
    let notes = aside.iter().zip(&all.notes).map(|(&column, cells)| NoteColumn {
        name: Some(frame.headings()[column].clone())
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| frame.mention(column)),
        cells: tasks.apply(cells),
    });
    Ok(Dataset {
        tasks: tasks.apply(&all.tasks.names),
        workers: workers.apply(&all.workers.names),
        ordered: classes.iter().all(|class| number(class).is_some()),
        classes,
        answers,
        gold,
        truth,
        unseen_classes: unseen,
        notes: notes.collect(),
        reading,
    })
}
