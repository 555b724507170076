//! Checks of a fitted model that need no true labels: each answer is predicted from the others.

use super::crowd::Crowd;
use super::hearing::{Hearing, Witness, hear};

/// About the most answers to check: more would only find misfits too small to matter.
const MOST_ANSWERS: usize = 50_000;
/// About the most answers times classes to check.
const MOST_CELLS: usize = 500_000;
/// The tempers to try, each 0.7 times the last.
const TEMPERS: [f32; 8] = [1.0, 0.7, 0.49, 0.34, 0.24, 0.17, 0.12, 0.08];

/// The tasks to check, spread evenly over those with two answers or more and no gold label.
pub struct Sample<'a> {
    crowd: &'a Crowd,
    tasks: Vec<usize>,
}

/// How well a model explains the sample.
#[derive(Clone, Copy)]
pub struct Check {
    /// The mean log probability of an answer, given the others.
    pub score: f64,
    /// The power of the likelihood that predicts an answer best: 1 if the model holds.
    pub temper: f32,
    /// The score at that power.
    pub tempered_score: f64,
    /// The score test for mistakes that cluster on tasks, in standard errors.
    pub clustering: f64,
}

impl<'a> Sample<'a> {
    pub fn new(crowd: &'a Crowd) -> Self {
        let side = crowd.answers.by_task();
        let room = MOST_ANSWERS.min(MOST_CELLS / crowd.answers.classes());
        let is_open = |task| (2..=room).contains(&side.degree(task)) && crowd.gold[task].is_none();
        let open = (0..side.nodes()).filter(|&task| is_open(task));
        let answers: usize = open.clone().map(|task| side.degree(task)).sum();
        Self { crowd, tasks: open.step_by(answers.div_ceil(room).max(1)).collect() }
    }

    /// How many answers there are beyond the first `needed` of each task.
    pub fn spare_answers(&self, needed: usize) -> usize {
        let side = self.crowd.answers.by_task();
        self.tasks.iter().map(|&task| side.degree(task).saturating_sub(needed)).sum()
    }

    /// `None` if the sample is empty.
    pub fn check(&self, model: &dyn Witness) -> Option<Check> {
        let (mut scores, mut clustering) = ([0.0; TEMPERS.len()], ScoreTest::default());
        self.hear(model, |hearing| {
            for at in 0..hearing.labels.len() {
                for (score, temper) in scores.iter_mut().zip(TEMPERS) {
                    *score += f64::from(libm::logf(hearing.chance(at, temper)));
                }
            }
            clustering.add(hearing.shared_mistakes());
        });
        let answers = Some(self.spare_answers(0) as f64).filter(|&count| count > 0.0)?;
        // Of equal scores the first wins: answers that never conflict are no reason for doubt.
        let best = (0..TEMPERS.len()).rev().max_by(|&a, &b| scores[a].total_cmp(&scores[b]))?;
        Some(Check {
            score: scores[0] / answers,
            temper: TEMPERS[best],
            tempered_score: scores[best] / answers,
            clustering: clustering.standard_errors(),
        })
    }

    /// The score test for workers who favour some class, against a model of one accuracy each.
    pub fn bias(&self, one_coin: &dyn Witness) -> f64 {
        let classes = self.crowd.answers.classes();
        let (mut surprises, mut givers) = (Vec::new(), Vec::new());
        self.hear(one_coin, |hearing| {
            for (at, &worker) in hearing.workers.iter().enumerate() {
                givers.push((worker, surprises.len()));
                surprises.extend(hearing.surprise(at));
            }
        });
        givers.sort_unstable();
        let (mut test, mut sum) = (ScoreTest::default(), vec![0.0; classes]);
        for answers in givers.chunk_by(|a, b| a.0 == b.0) {
            let own = answers.iter().map(|&(_, start)| &surprises[start..][..classes]);
            sum.fill(0.0);
            own.clone().for_each(|one| sum.iter_mut().zip(one).for_each(|(sum, x)| *sum += x));
            own.for_each(|one| test.add(one.iter().zip(&sum).map(|(x, all)| x * (all - x)).sum()));
        }
        // Each pair of a worker's answers was counted twice.
        test.standard_errors() / std::f64::consts::SQRT_2
    }

    fn hear(&self, model: &dyn Witness, judge: impl FnMut(&mut Hearing)) {
        hear(self.crowd, &self.tasks, model, judge);
    }
}

/// A sum of terms whose mean is 0 if the model holds.
#[derive(Default)]
struct ScoreTest {
    sum: f64,
    squares: f64,
}

impl ScoreTest {
    fn add(&mut self, term: f32) {
        self.sum += f64::from(term);
        self.squares += f64::from(term).powi(2);
    }

    fn standard_errors(&self) -> f64 {
        self.sum / self.squares.sqrt().max(f64::MIN_POSITIVE)
    }
}
