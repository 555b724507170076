//! Expected counts of each worker's answers on each kind of task.

use std::ops::Range;

use wide::f32x4;

use crate::crowd::Answers;

/// A belief has at most this many blocks of four lanes.
pub const MOST_BLOCKS: usize = 8;
/// Sums are taken in runs of this length, so that `f32` stays accurate for very busy workers.
const RUN: usize = 1024;

/// One row for each class that each worker ever answered, so memory is linear in the answers.
pub struct Counts {
    /// For each answer by task, its row.
    pub row_of: Vec<u32>,
    /// For each row, its class.
    pub labels: Vec<u8>,
    /// Row by row, the sum of the beliefs in the row's tasks.
    pub rows: Vec<f32x4>,
    /// Worker by worker, the sum of the worker's rows.
    pub totals: Vec<f32x4>,
    first_rows: Vec<u32>,
    first_tasks: Vec<u32>,
    tasks: Vec<u32>,
}

impl Counts {
    pub fn new(answers: &Answers, width: usize) -> Self {
        let side = answers.by_worker();
        let (mut first_rows, mut first_tasks, mut labels) = (vec![0], vec![0], Vec::new());
        let (mut tasks, mut row_by_worker) = (vec![0; answers.count()], vec![0; answers.count()]);
        let (mut sizes, mut next) = (vec![0; answers.classes()], vec![(0, 0); answers.classes()]);
        for worker in 0..side.nodes() {
            side.answers(worker).for_each(|(_, label)| sizes[label] += 1);
            for (label, size) in sizes.iter_mut().enumerate().filter(|(_, size)| **size > 0) {
                let start = first_tasks[labels.len()];
                next[label] = (labels.len() as u32, start);
                first_tasks.push(start + std::mem::take(size));
                labels.push(label as u8);
            }
            first_rows.push(labels.len() as u32);
            for (at, (task, label)) in side.range(worker).zip(side.answers(worker)) {
                let (row, slot) = &mut next[label];
                (row_by_worker[at], tasks[*slot as usize]) = (*row, task as u32);
                *slot += 1;
            }
        }
        let mut row_of = answers.places_by_worker();
        row_of.iter_mut().for_each(|at| *at = row_by_worker[*at as usize]);
        let rows = vec![f32x4::ZERO; labels.len() * width];
        let totals = vec![f32x4::ZERO; side.nodes() * width];
        Self { row_of, labels, rows, totals, first_rows, first_tasks, tasks }
    }

    /// A worker's rows.
    #[inline]
    pub fn of_worker(&self, worker: usize) -> Range<usize> {
        self.first_rows[worker] as usize..self.first_rows[worker + 1] as usize
    }

    /// Counts afresh from the tasks' beliefs.
    #[inline(always)]
    pub fn recount(&mut self, beliefs: &[f32x4], width: usize) {
        for worker in 0..self.first_rows.len() - 1 {
            let mut total = [f32x4::ZERO; MOST_BLOCKS];
            for row in self.of_worker(worker) {
                let (start, end) = (self.first_tasks[row], self.first_tasks[row + 1]);
                let mut sum = [f32x4::ZERO; MOST_BLOCKS];
                for run in self.tasks[start as usize..end as usize].chunks(RUN) {
                    let mut part = [f32x4::ZERO; MOST_BLOCKS];
                    for &task in run {
                        add(&mut part, &beliefs[task as usize * width..][..width]);
                    }
                    add(&mut sum, &part[..width]);
                }
                self.rows[row * width..][..width].copy_from_slice(&sum[..width]);
                add(&mut total, &sum[..width]);
            }
            self.totals[worker * width..][..width].copy_from_slice(&total[..width]);
        }
    }
}

/// The sum of all the tasks' beliefs.
#[inline(always)]
pub fn total(beliefs: &[f32x4], width: usize) -> [f32x4; MOST_BLOCKS] {
    let mut sum = [f32x4::ZERO; MOST_BLOCKS];
    for run in beliefs.chunks(RUN * width) {
        let mut part = [f32x4::ZERO; MOST_BLOCKS];
        run.chunks_exact(width).for_each(|belief| add(&mut part, belief));
        add(&mut sum, &part[..width]);
    }
    sum
}

#[inline(always)]
fn add(sum: &mut [f32x4], terms: &[f32x4]) {
    sum.iter_mut().zip(terms).for_each(|(sum, &term)| *sum += term);
}
