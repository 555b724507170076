//! Puts the answers in an order of their own, so that the order of the rows changes nothing.

use super::gather::Gathered;
use super::intern::Interner;
use super::reading::Notice;
use super::wording::{counted, listed};
use super::{Names, Repeats};
use crate::batches::Batches;
use crate::crowd::{Answer, first_places};

/// Drops the answers of the workers named.
pub fn leave_out(all: &mut Gathered, names: &[String], notices: &mut Vec<Notice>) {
    if names.is_empty() {
        return;
    }
    let (mut dropped, mut strangers) = (vec![false; all.workers.names.len()], Vec::new());
    for name in names {
        match all.workers.find(name.as_bytes()) {
            Some(worker) => dropped[worker as usize] = true,
            None => strangers.push(name),
        }
    }
    let before = all.answers.len();
    all.answers.retain(|answer| !dropped[answer.worker as usize]);
    if before > all.answers.len() {
        let workers = counted(dropped.iter().filter(|&&is| is).count(), "worker");
        let answers = counted(before - all.answers.len(), "answer");
        notices.push(Notice::of("without", format!("Left out {workers}, who gave {answers}.")));
    }
    if !strangers.is_empty() {
        let text = format!("Could not leave out {}: there is no such worker.", listed(strangers));
        notices.push(Notice::of("without", text));
    }
}

/// A new numbering of some of the things that had an old one.
pub struct Renumbering {
    /// The old indices, in their new order.
    pub order: Vec<u32>,
    /// For each old index, the new one.
    pub new: Vec<u32>,
}

impl Renumbering {
    /// Numbers the old indices, which lie below `count`, in the order given.
    pub fn new(order: Vec<u32>, count: usize) -> Self {
        let mut new = vec![0; count];
        (0..).zip(&order).for_each(|(index, &old)| new[old as usize] = index);
        Self { order, new }
    }

    /// Numbers the names that are to be kept, in natural order.
    pub fn natural(ids: &Interner, keep: impl Fn(usize) -> bool) -> Self {
        let mut order = ids.natural_order();
        order.retain(|&old| keep(old as usize));
        Self::new(order, ids.names.len())
    }

    /// Names in their new order.
    pub fn apply(&self, names: &Names) -> Names {
        if self.order.len() == names.len() && self.order.is_sorted() {
            return names.clone();
        }
        let mut renumbered = Names::default();
        self.order.iter().in_batches(|&old| renumbered.push(&names[old as usize]));
        renumbered
    }
}

/// Sorts by task, worker and label, and keeps the repeats that count.
pub fn settle(answers: &mut Vec<Answer>, tasks: usize, repeats: Repeats) -> Option<Notice> {
    if !answers.is_sorted_by_key(|answer| answer.task) {
        *answers = by_task(answers, tasks);
    }
    let mut again = 0;
    answers.chunk_by_mut(|a, b| a.task == b.task).in_batches(|task| {
        // Stable, so that "first" and "last" still mean the file's order.
        task.sort_by_key(|answer| answer.worker);
        again += task.windows(2).filter(|pair| pair[0].worker == pair[1].worker).count();
    });
    if again == 0 {
        return None;
    }
    let same_pair = |a: &Answer, b: &Answer| (a.task, a.worker) == (b.task, b.worker);
    for pair in answers.chunk_by_mut(same_pair).filter(|pair| pair.len() > 1) {
        match repeats {
            Repeats::Distinct | Repeats::All => pair.sort_unstable(),
            Repeats::First => pair.fill(pair[0]),
            Repeats::Last => pair.fill(pair[pair.len() - 1]),
        }
    }
    if repeats != Repeats::All {
        answers.dedup();
    }
    let rule = match repeats {
        Repeats::Distinct => "Each distinct answer counts once",
        Repeats::All => "Every answer counts",
        Repeats::First => "Only the first answer counts",
        Repeats::Last => "Only the last answer counts",
    };
    let count = counted(again, "repeat");
    Some(Notice::of(
        "repeats",
        format!("Found {count}, where a worker answered a task again. {rule}."),
    ))
}

/// A stable counting sort.
fn by_task(answers: &[Answer], tasks: usize) -> Vec<Answer> {
    let mut next = vec![0; tasks];
    first_places(answers.iter().map(|answer| answer.task), &mut next);
    let mut sorted = answers.to_vec();
    answers.iter().in_batches(|answer| {
        let slot = &mut next[answer.task as usize];
        sorted[*slot as usize] = *answer;
        *slot += 1;
    });
    sorted
}
