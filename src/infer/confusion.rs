//! Workers' confusion counts, laid out for speed.
//!
//! There is a row, with a column for each true class, for each label that a worker has used. Workers
//! are taken in bands whose rows fit the cache, so memory does not grow with workers × classes².

use std::ops::Range;

use super::simd::with_width;
use crate::crowd::Answers;

/// A band ends once its table has this many entries.
const BAND_ENTRIES: usize = 1 << 17;

/// Some consecutive workers and their answers.
pub(super) struct Band {
    first_worker: usize,
    starts: Vec<u32>,
    /// For each row, the label given.
    pub labels: Vec<u8>,
    /// Each answer's task and row, in the order of the tasks.
    pub edges: Vec<(u32, u32)>,
}

impl Band {
    /// Every worker, in bands sized for rows of this `width`.
    pub fn split(answers: &Answers, width: usize) -> Vec<Self> {
        let mut bands: Vec<Self> = Vec::new();
        let mut homes = Vec::with_capacity(answers.workers());
        while homes.len() < answers.workers() {
            let band = Self::without_edges(answers, homes.len(), BAND_ENTRIES.div_ceil(width));
            homes.extend(band.workers().map(|(_, rows)| (bands.len(), rows)));
            bands.push(band);
        }
        answers.iter().for_each(|answer| {
            let (band, rows) = &homes[answer.worker as usize];
            let Self { labels, edges, .. } = &mut bands[*band];
            // A worker who has used every label needs no search.
            let offset = if rows.len() == answers.classes() {
                answer.label.into()
            } else {
                labels[rows.clone()].partition_point(|&label| label < answer.label)
            };
            edges.push((answer.task, (rows.start + offset) as u32));
        });
        bands
    }

    fn without_edges(answers: &Answers, first_worker: usize, rows: usize) -> Self {
        let (mut starts, mut labels, mut count) = (vec![0], Vec::new(), 0);
        let (side, mut used) = (answers.by_worker(), vec![false; answers.classes()]);
        for worker in first_worker..answers.workers() {
            side.answers(worker).for_each(|(_, label)| used[label] = true);
            let taken = (0..used.len()).filter(|&label| std::mem::take(&mut used[label]));
            labels.extend(taken.map(|label| label as u8));
            starts.push(labels.len() as u32);
            count += side.degree(worker);
            if labels.len() >= rows {
                break;
            }
        }
        Self { first_worker, starts, labels, edges: Vec::with_capacity(count) }
    }

    /// Each worker, with their rows, which are in the order of the labels.
    pub fn workers(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        let rows = self.starts.windows(2).map(|pair| pair[0] as usize..pair[1] as usize);
        (self.first_worker..).zip(rows)
    }

    /// Sets each row of `counts` to the sum of the `beliefs` of the tasks that were given its label.
    pub fn tally(&self, beliefs: &[f64], width: usize, counts: &mut Vec<f64>) {
        counts.clear();
        counts.resize(self.labels.len() * width, 0.0);
        add_rows(beliefs, counts, width, self.edges.iter().copied());
    }

    /// Adds to each task's `fields` the row of `table` for each of its answers.
    pub fn spread(&self, table: &[f64], width: usize, fields: &mut [f64]) {
        add_rows(table, fields, width, self.edges.iter().map(|&(task, row)| (row, task)));
    }
}

#[inline(never)]
fn add_rows(
    source: &[f64],
    target: &mut [f64],
    width: usize,
    pairs: impl Iterator<Item = (u32, u32)> + Clone,
) {
    with_width(
        width,
        #[inline(always)]
        |width| {
            for (from, to) in pairs.clone() {
                let terms = &source[from as usize * width..][..width];
                let sums = &mut target[to as usize * width..][..width];
                sums.iter_mut().zip(terms).for_each(|(sum, &term)| *sum += term);
            }
        },
    );
}
