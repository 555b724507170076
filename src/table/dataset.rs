//! From a file's bytes to answers with names.

use super::classes::{is_na, number};
use super::frame::{Frame, Preview};
use super::gather::Gathered;
use super::known::{KnownFiles, KnownLabels, read_known};
use super::layout::Layout;
use super::reading::{Notice, Reading};
use super::tidy::{Renumbering, leave_out, settle};
use super::wording::{counted, listed};
use super::{Names, ReadOptions};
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

    let mut load = |file: Option<&[u8]>| {
        file.map_or(Ok(KnownLabels::default()), |bytes| read_known(bytes, &mut all, notices))
    };
    let (gold_file, truth_file) = (load(known.gold)?, load(known.truth)?);
    let (mut busy, mut given) = (vec![false; all.workers.names.len()], [false; 256]);
    for answer in &all.answers {
        (busy[answer.worker as usize], given[usize::from(answer.label)]) = (true, true);
    }
    let tasks = Renumbering::natural(&all.tasks.names, |_| true);
    let workers = Renumbering::natural(&all.workers.names, |worker| busy[worker]);

    // NA among known labels means "not known", unless workers answer it too.
    let mut counts = given;
    all.classes.in_order().into_iter().for_each(|class| {
        counts[usize::from(class)] |= !is_na(all.classes.name(class).as_bytes());
    });
    let merge = |file: &KnownLabels, with_own: bool| -> Vec<Option<u8>> {
        let label = |&task: &u32| file.get(task).or(all.known.get(task).filter(|_| with_own));
        tasks
            .order
            .iter()
            .map(|task| label(task).filter(|&class| counts[usize::from(class)]))
            .collect()
    };
    let (mut gold, mut truth) = (merge(&gold_file, options.fit_gold), merge(&truth_file, true));
    let contradictions: usize =
        [&gold_file, &truth_file, &all.known].map(KnownLabels::contradictions).iter().sum();
    if contradictions > 0 {
        let count = counted(contradictions, "task");
        notices.push(Notice::new(format!(
            "Ignored the known labels of {count}, which contradict each other."
        )));
    }

    let present = |labels: &[Option<u8>]| {
        let mut present = [false; 256];
        labels.iter().flatten().for_each(|&class| present[usize::from(class)] = true);
        present
    };
    let (in_gold, in_truth) = (present(&gold), present(&truth));
    let those = |test: &dyn Fn(usize) -> bool| -> Vec<u8> {
        all.classes.in_order().into_iter().filter(|&class| test(class.into())).collect()
    };
    let names = |classes: &[u8]| -> Vec<String> {
        classes.iter().map(|&class| all.classes.name(class).to_owned()).collect()
    };
    for (file, present) in [(known.gold, in_gold), (known.truth, in_truth)] {
        let (theirs, ours) = (those(&|c| present[c]), those(&|c| given[c]));
        if file.is_some() && theirs.len() > 1 && !theirs.iter().any(|class| ours.contains(class)) {
            let (theirs, ours) = (listed(names(&theirs)), listed(names(&ours)));
            return Err(Error::File(format!(
                "The known labels are {theirs}, but the answers are {ours}. Spell them alike."
            )));
        }
    }
    let strange = those(&|c| !given[c] && (in_gold[c] || in_truth[c]));
    if !strange.is_empty() {
        let strange = listed(names(&strange));
        notices.push(Notice::new(format!(
            "The known labels include {strange}, which no worker answered."
        )));
    }
    let fitted = those(&|c| given[c] || in_gold[c]);
    let unseen = those(&|c| in_truth[c] && !given[c] && !in_gold[c]);
    let classes = Renumbering::new(fitted.iter().chain(&unseen).map(|&c| c.into()).collect(), 256);
    let renumber = |class: &mut u8| *class = classes.new[usize::from(*class)] as u8;
    gold.iter_mut().chain(&mut truth).flatten().for_each(renumber);

    let (class_names, unseen_classes) = (names(&fitted), names(&unseen));
    let mut list = all.answers;
    for answer in &mut list {
        answer.task = tasks.new[answer.task as usize];
        answer.worker = workers.new[answer.worker as usize];
        renumber(&mut answer.label);
    }
    notices.extend(settle(&mut list, tasks.order.len(), options.repeats));
    let answers = Answers::new(tasks.order.len(), workers.order.len(), fitted.len(), &list);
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
        ordered: class_names.iter().all(|class| number(class).is_some()),
        classes: class_names,
        answers,
        gold,
        truth,
        unseen_classes,
        notes: notes.collect(),
        reading,
    })
}
