//! Settles which classes a job has, and which known labels are for fitting and which for scoring.

use super::ReadOptions;
use super::classes::{Classes, is_na};
use super::gather::Gathered;
use super::known::{KnownFiles, KnownLabels, read_known};
use super::reading::Notice;
use super::tidy::Renumbering;
use super::wording::{counted, listed};
use crate::batches::Batches;
use crate::{Error, Result};

/// Whether each class is among some labels.
type Present = [bool; 256];

/// The classes and the known labels of a job.
pub struct Labelling {
    /// The classes of the fit, in order.
    pub classes: Vec<String>,
    /// The classes that only `truth` has, which are numbered on from those.
    pub unseen: Vec<String>,
    /// From the order in which classes were first seen to that one.
    pub numbering: Renumbering,
    /// For each task, the label to fit with.
    pub gold: Vec<Option<u8>>,
    /// For each task, the label to score against.
    pub truth: Vec<Option<u8>>,
}

impl Labelling {
    /// `tasks` are the gathered tasks in their final order. A file of known labels overrides a column.
    pub fn new(
        all: &mut Gathered,
        files: KnownFiles,
        tasks: &[u32],
        options: &ReadOptions,
        notices: &mut Vec<Notice>,
    ) -> Result<Self> {
        let mut load = |file: Option<&[u8]>| {
            file.map_or(Ok(KnownLabels::default()), |bytes| read_known(bytes, all, notices))
        };
        let (gold_file, truth_file) = (load(files.gold)?, load(files.truth)?);
        let contradictions: usize =
            [&gold_file, &truth_file, &all.known].map(KnownLabels::contradictions).iter().sum();
        if contradictions > 0 {
            let count = counted(contradictions, "task");
            notices.push(Notice::new(format!(
                "Ignored the known labels of {count}, which contradict each other."
            )));
        }

        let (classes, given) =
            (&all.classes, present(all.answers.iter().map(|answer| answer.label)));
        // NA among known labels means "not known", unless workers answer it too.
        let blanks =
            those(classes, |class| !given[class] && is_na(classes.name(class as u8).as_bytes()));
        let merge = |file: &KnownLabels, with_column: bool| -> Vec<Option<u8>> {
            let label =
                |&task: &u32| file.get(task).or(all.known.get(task).filter(|_| with_column));
            tasks.iter().map(|task| label(task).filter(|class| !blanks.contains(class))).collect()
        };
        let (mut gold, mut truth) = (merge(&gold_file, options.fit_gold), merge(&truth_file, true));
        let [in_gold, in_truth] =
            [&gold, &truth].map(|labels| present(labels.iter().flatten().copied()));
        files.gold.map(|_| check_overlap(classes, &in_gold, &given)).transpose()?;
        files.truth.map(|_| check_overlap(classes, &in_truth, &given)).transpose()?;
        let strange = those(classes, |class| !given[class] && (in_gold[class] || in_truth[class]));
        if !strange.is_empty() {
            let strange = listed(names(classes, &strange));
            notices.push(Notice::new(format!(
                "The known labels include {strange}, which no worker answered."
            )));
        }

        // Labels that only score must not change the fit, so they add no class to it.
        let fitted = those(classes, |class| given[class] || in_gold[class]);
        let unseen = those(classes, |class| in_truth[class] && !given[class] && !in_gold[class]);
        let numbering = Renumbering::new(
            fitted.iter().chain(&unseen).map(|&class| class.into()).collect(),
            classes.count(),
        );
        for class in gold.iter_mut().chain(&mut truth).flatten() {
            *class = numbering.new[usize::from(*class)] as u8;
        }
        Ok(Self {
            classes: names(classes, &fitted),
            unseen: names(classes, &unseen),
            numbering,
            gold,
            truth,
        })
    }
}

fn present(labels: impl Iterator<Item = u8>) -> Present {
    let mut present = [false; 256];
    labels.in_batches(|class| present[usize::from(class)] = true);
    present
}

/// The classes that pass a test, in order.
fn those(classes: &Classes, test: impl Fn(usize) -> bool) -> Vec<u8> {
    classes.in_order().into_iter().filter(|&class| test(class.into())).collect()
}

fn names(classes: &Classes, chosen: &[u8]) -> Vec<String> {
    chosen.iter().map(|&class| classes.name(class).to_owned()).collect()
}

/// Known labels of 0 and 1 cannot be matched with answers of no and yes.
fn check_overlap(classes: &Classes, known: &Present, given: &Present) -> Result<()> {
    let (theirs, ours) =
        (those(classes, |class| known[class]), those(classes, |class| given[class]));
    if theirs.len() < 2 || theirs.iter().any(|class| ours.contains(class)) {
        return Ok(());
    }
    let (theirs, ours) = (listed(names(classes, &theirs)), listed(names(classes, &ours)));
    Err(Error::File(format!(
        "The known labels are {theirs}, but the answers are {ours}. Spell them alike."
    )))
}
