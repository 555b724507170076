//! Checks of a fitted model that need no true labels: each answer is predicted from the others.

use wide::bytemuck::{cast_slice, cast_slice_mut};
use wide::f32x4;

use super::crowd::Crowd;
use super::fit::{exponentiate, normalise};

/// About the most answers to check: more would only find misfits too small to matter.
const MOST_ANSWERS: usize = 50_000;
/// About the most answers times classes to check.
const MOST_CELLS: usize = 500_000;
/// The tempers to try, each 0.7 times the last.
const TEMPERS: [f32; 8] = [1.0, 0.7, 0.49, 0.34, 0.24, 0.17, 0.12, 0.08];

/// A model in which the answers to a task are independent given its class.
pub trait Witness {
    /// The share of the tasks that are in a class.
    fn class_prior(&self, class: usize) -> f32;

    /// For each true class, the probability of an answer (by its place in `by_task`) and of a right
    /// one, as the worker's other answers have it.
    fn testify(&self, crowd: &Crowd, task: usize, at: usize, given: &mut [f32], right: &mut [f32]);
}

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

    fn hear(&self, model: &dyn Witness, mut judge: impl FnMut(&mut Hearing)) {
        let (side, classes) = (self.crowd.answers.by_task(), self.crowd.answers.classes());
        let width = classes.div_ceil(4);
        let mut hearing = Hearing {
            classes,
            log_prior: vec![f32x4::splat(f32::MIN); width],
            belief: vec![f32x4::ZERO; width],
            ..Hearing::default()
        };
        let lanes = cast_slice_mut(&mut hearing.log_prior)[..classes].iter_mut().enumerate();
        lanes.for_each(|(class, log)| *log = libm::logf(model.class_prior(class)));
        for &task in &self.tasks {
            let answers = side.range(task);
            hearing.workers = &side.others[answers.clone()];
            hearing.labels = &side.labels[answers.clone()];
            hearing.given.resize(answers.len() * width, f32x4::ONE);
            hearing.right.resize(answers.len() * classes, 0.0);
            let rows = hearing.given.chunks_mut(width).zip(hearing.right.chunks_mut(classes));
            for (at, (given, right)) in answers.zip(rows) {
                model.testify(self.crowd, task, at, &mut cast_slice_mut(given)[..classes], right);
            }
            hearing.logs.clear();
            hearing.logs.extend(hearing.given.iter().map(|given| given.ln()));
            hearing.evidence.clear();
            let sum = |block| hearing.logs[block..].iter().step_by(width).sum::<f32x4>();
            hearing.evidence.extend((0..width).map(sum));
            judge(&mut hearing);
        }
    }
}

/// What a model says of one task: answer by answer, a value for each true class.
#[derive(Default)]
struct Hearing<'a> {
    classes: usize,
    workers: &'a [u32],
    labels: &'a [u8],
    log_prior: Vec<f32x4>,
    given: Vec<f32x4>,
    right: Vec<f32>,
    /// The logs of `given`, and their sum over the answers.
    logs: Vec<f32x4>,
    evidence: Vec<f32x4>,
    belief: Vec<f32x4>,
}

impl Hearing<'_> {
    /// Sets `belief` from the answers, less any that is left out.
    #[inline]
    fn believe(&mut self, left_out: Option<usize>, temper: f32) {
        let width = self.belief.len();
        for (block, belief) in self.belief.iter_mut().enumerate() {
            let own = left_out.map_or(f32x4::ZERO, |at| self.logs[at * width + block]);
            *belief = self.log_prior[block] + (self.evidence[block] - own) * temper;
        }
        exponentiate(&mut self.belief);
        normalise(&mut self.belief);
    }

    /// The probability of an answer, given the others.
    fn chance(&mut self, at: usize, temper: f32) -> f32 {
        self.believe(Some(at), temper);
        let given = &self.given[at * self.belief.len()..];
        self.belief.iter().zip(given).map(|(&p, &q)| p * q).sum::<f32x4>().reduce_add()
    }

    /// For each class, whether it was the answer, less the chance of that if mistakes fall evenly.
    fn surprise(&mut self, at: usize) -> impl Iterator<Item = f32> {
        self.believe(Some(at), 1.0);
        let (label, right) = (usize::from(self.labels[at]), self.right[at * self.classes]);
        let wrong = (1.0 - right) / (self.classes - 1) as f32;
        let beliefs = cast_slice::<_, f32>(&self.belief)[..self.classes].iter().enumerate();
        beliefs.map(move |(class, p)| f32::from(class == label) - p * right - (1.0 - p) * wrong)
    }

    /// The expected sum, over pairs of answers, of the product of their luck in being right.
    fn shared_mistakes(&mut self) -> f32 {
        self.believe(None, 1.0);
        let beliefs = cast_slice::<_, f32>(&self.belief)[..self.classes].iter().enumerate();
        let pairs = |class: usize| {
            let answers = self.labels.iter().zip(self.right.chunks(self.classes));
            let luck = answers.map(|(&y, right)| f32::from(usize::from(y) == class) - right[class]);
            luck.clone().sum::<f32>().powi(2) - luck.map(|luck| luck * luck).sum::<f32>()
        };
        beliefs.map(|(class, belief)| belief * pairs(class)).sum()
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
