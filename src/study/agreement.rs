//! Agreement between workers as papers report it: Krippendorff's α (2004) and Fleiss' κ (1971).
//!
//! Both follow from the coincidence matrix, which is a sum over tasks. The intervals are
//! percentiles of a bootstrap over tasks.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::Serialize;

use super::{OnProgress, Statistic};
use crate::crowd::Answers;

/// More tasks than this are dealt at random into this many groups, which are resampled whole.
/// That moves an interval's width by about 2%, and makes the cost independent of the job's size.
const GROUPS: usize = 1000;

/// How well the workers agree, beyond chance.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Agreement {
    /// The tasks with at least two answers, which are the only ones that count.
    pub tasks: usize,
    /// The share of pairs of answers to one task that agree.
    pub observed: Statistic,
    /// Krippendorff's α, with every disagreement counted alike.
    pub alpha_nominal: Statistic,
    /// Krippendorff's α, with near misses counted for less.
    pub alpha_ordinal: Statistic,
    /// Fleiss' κ.
    pub kappa: Statistic,
}

impl Agreement {
    /// The number of bootstrap resamples.
    pub const RESAMPLES: usize = 1000;

    /// `ordered` says that the order of the classes means something.
    pub fn new(answers: &Answers, ordered: bool, progress: OnProgress) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
        let degree = |task: &usize| answers.by_task().degree(*task);
        let mut tasks: Vec<_> = (0..answers.tasks()).filter(|task| degree(task) > 1).collect();
        // Sorted by their votes first, so that the order of the rows changes no interval.
        tasks.sort_by_cached_key(|&task| fingerprint(answers, task));
        tasks.shuffle(&mut rng);
        let count = tasks.len().min(GROUPS);
        let members = |group| tasks[group..].iter().copied().step_by(count);
        let groups: Vec<_> =
            (0..count).map(|group| coincidences(answers, members(group))).collect();

        let whole = coefficients(answers.classes(), &groups, &vec![1.0; count]);
        let resample = |index| {
            progress(index as f64 / Self::RESAMPLES as f64);
            let mut copies = vec![0.0; count];
            (0..count).for_each(|_| copies[rng.random_range(0..count as u32) as usize] += 1.0);
            coefficients(answers.classes(), &groups, &copies)
        };
        let resamples: Vec<_> = (0..Self::RESAMPLES).map(resample).collect();
        let [observed, alpha_nominal, mut alpha_ordinal, mut kappa] =
            [0, 1, 2, 3].map(|which| match whole[which] {
                _ if count == 0 => Statistic::missing("no task has two answers"),
                value if !value.is_finite() => Statistic::missing("every answer is the same"),
                value => interval(value, resamples.iter().map(|resample| resample[which])),
            });
        if !ordered {
            alpha_ordinal =
                Statistic::missing("the classes are not numbers, so they have no order");
        }
        let mut degrees = (0..answers.tasks()).map(|task| degree(&task)).filter(|&d| d > 0);
        if degrees.next().is_some_and(|first| degrees.any(|other| other != first)) {
            kappa = Statistic::missing("it needs the same number of answers to every task");
        }
        Self { tasks: tasks.len(), observed, alpha_nominal, alpha_ordinal, kappa }
    }
}

/// A number that is the same for tasks with the same votes.
fn fingerprint(answers: &Answers, task: usize) -> u64 {
    let mixed = |(_, label)| (label as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15).swap_bytes();
    answers.by_task().answers(task).map(mixed).fold(0, u64::wrapping_add)
}

/// The cells of the coincidence matrix's upper triangle that these tasks add to.
fn coincidences(answers: &Answers, tasks: impl Iterator<Item = usize>) -> Vec<(usize, f64)> {
    let (by_task, classes) = (answers.by_task(), answers.classes());
    let (mut matrix, mut labels) = (vec![0.0; classes * classes], Vec::new());
    for task in tasks {
        by_task.labels[by_task.range(task)].clone_into(&mut labels);
        labels.sort_unstable();
        let weight = 1.0 / (labels.len() - 1) as f64;
        let mut votes = labels.chunk_by(u8::eq).map(|run| (usize::from(run[0]), run.len() as f64));
        while let Some((class, count)) = votes.next() {
            let row = &mut matrix[class * classes..];
            row[class] += weight * count * (count - 1.0);
            votes.clone().for_each(|(other, others)| row[other] += weight * count * others);
        }
    }
    matrix.into_iter().enumerate().filter(|&(_, cell)| cell > 0.0).collect()
}

/// Observed agreement, nominal α, ordinal α and κ, from so many `copies` of each group.
fn coefficients(classes: usize, groups: &[Vec<(usize, f64)>], copies: &[f64]) -> [f64; 4] {
    let mut matrix = vec![0.0; classes * classes];
    for (group, copies) in groups.iter().zip(copies).filter(|&(_, &copies)| copies > 0.0) {
        group.iter().for_each(|&(cell, value)| matrix[cell] += copies * value);
    }
    let cell = |a: usize, b: usize| matrix[a.min(b) * classes + a.max(b)];
    let margins: Vec<f64> = (0..classes).map(|a| (0..classes).map(|b| cell(a, b)).sum()).collect();
    let total: f64 = margins.iter().sum();
    let mut ranks = margins.clone();
    let mut below = 0.0;
    for rank in &mut ranks {
        (*rank, below) = (below + *rank / 2.0, below + *rank);
    }
    // The disagreement that was seen, and that of pairs drawn at random with replacement.
    let disagreement = |distance: &dyn Fn(usize, usize) -> f64| {
        let pairs = (0..classes).flat_map(|a| (0..a).map(move |b| (a, b)));
        pairs.fold((0.0, 0.0), |(seen, chance), (a, b)| {
            let both_ways = 2.0 * distance(a, b) / total;
            (seen + both_ways * cell(a, b), chance + both_ways * margins[a] * margins[b] / total)
        })
    };
    let nominal = disagreement(&|_, _| 1.0);
    let ordinal = disagreement(&|a, b| (ranks[a] - ranks[b]).powi(2));
    let alpha = |(seen, chance): (f64, f64)| 1.0 - seen / chance * (total - 1.0) / total;
    [1.0 - nominal.0, alpha(nominal), alpha(ordinal), 1.0 - nominal.0 / nominal.1]
}

/// The middle 95% of the resamples in which the coefficient is defined.
fn interval(value: f64, resamples: impl Iterator<Item = f64>) -> Statistic {
    let mut sorted: Vec<_> = resamples.chain([value]).filter(|value| value.is_finite()).collect();
    sorted.sort_by(f64::total_cmp);
    let tail = sorted.len() / 40;
    Statistic::Known { value, low: sorted[tail], high: sorted[sorted.len() - 1 - tail] }
}
