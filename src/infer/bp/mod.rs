//! Belief propagation (Liu, Peng and Ihler 2012): one coin for any number of classes, or two for two.
//!
//! A worker tells each task how far to trust the answer, going by the worker's other answers. A task
//! tells each worker how likely the answer is to be right, going by the task's other answers. This is
//! exact on a tree. Messages are odds, so a sweep takes no logarithm or exponential.

mod scaled;
mod tasks;
mod worker;

use std::array::from_fn;
use std::sync::Arc;

use wide::f64x4;

use self::tasks::Tasks;
use self::worker::{Integral, LANES, Worker};
use super::beliefs::Beliefs;
use super::{Estimate, Model, Problem, Setup, Solver};
use crate::crowd::{Answer, Answers};
use crate::prior::log_sum_exp;

/// The two messages that pass along one answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Message {
    /// The answer.
    pub answer: Answer,
    /// From the worker: the chance that the answer is right, going by the worker's other answers.
    pub to_task: f64,
    /// From the task: the chance that the answer is right, going by the task's other answers.
    pub to_worker: f64,
}

/// BP, part of the way through.
pub struct Bp {
    answers: Arc<Answers>,
    two_coins: bool,
    damping: f64,
    beliefs: Beliefs,
    tasks: Tasks,
    worker: Worker,
    /// Each worker's messages, as the odds of a right answer, in the order of `by_worker`. Spare
    /// lanes at the end let the last worker read whole vectors.
    odds: Vec<f64>,
    thetas: Vec<[f64; 2]>,
}

impl Bp {
    /// Starts BP. There must be at least two classes, and exactly two for two coins.
    pub fn new(problem: &Problem, setup: &Setup) -> Self {
        let (answers, two_coins) = (problem.answers.clone(), setup.model != Model::OneCoin);
        let beliefs = setup.beliefs(problem);
        Self {
            two_coins,
            damping: setup.damping,
            tasks: Tasks::new(&beliefs),
            beliefs,
            worker: Worker::new(&setup.prior, two_coins),
            odds: vec![1.0 / (answers.classes() - 1) as f64; answers.count() + LANES],
            thetas: vec![[2.0 * setup.prior.mean() - 1.0; 2]; answers.workers()],
            answers,
        }
    }

    /// The messages on every answer, worker by worker.
    pub fn messages(&self) -> impl Iterator<Item = Message> {
        let (side, classes) = (self.answers.by_worker(), self.answers.classes());
        (0..side.nodes()).flat_map(move |worker| {
            let edges = side.answers(worker).zip(&self.odds[side.range(worker)]);
            edges.map(move |((task, label), odds)| {
                let belief = self.tasks.odds(task * classes + label);
                Message {
                    answer: Answer { task: task as u32, worker: worker as u32, label: label as u8 },
                    to_task: odds / (1.0 + odds),
                    to_worker: belief / (belief + odds * (classes - 1) as f64),
                }
            })
        })
    }

    /// Bethe's estimate of the log chance of the answers and the gold labels, exact on a tree. It
    /// costs about a sweep.
    pub fn log_evidence(&mut self) -> f64 {
        let (classes, mut fields) = (self.answers.classes(), Vec::new());
        let (others, mut total) = ((classes - 1) as f64, 0.0);
        self.beliefs.reset(&mut fields);
        for Message { answer, to_task, to_worker: p } in self.messages() {
            let favour = others * to_task / (1.0 - to_task);
            fields[answer.task as usize * classes + usize::from(answer.label)] += favour.ln();
            // The scale that the worker's factor leaves out, over the overlap of the two messages.
            total += ((p + (1.0 - p) / others) / 2.0 / (p * favour + 1.0 - p)).ln();
        }
        let mut rows: Vec<_> = fields.chunks_exact(classes).collect();
        self.beliefs.gold.iter().for_each(|&(task, label)| rows[task] = &rows[task][label..=label]);
        total += rows.iter().map(|row| log_sum_exp(row.iter().copied())).sum::<f64>();
        let integrate =
            if self.two_coins { Self::integrate::<true> } else { Self::integrate::<false> };
        total + (0..self.thetas.len()).map(|worker| integrate(self, worker).log_mass()).sum::<f64>()
    }

    /// Hears the messages from a worker's tasks, and finds the worker's posterior.
    #[inline(always)]
    fn integrate<const TWO_COINS: bool>(&mut self, worker: usize) -> Integral {
        let (side, classes) = (self.answers.by_worker(), self.answers.classes());
        let range = side.range(worker);
        let (sent, _) = self.odds[range.start..].as_chunks::<LANES>();
        let (tasks, labels) = (&side.others[range.clone()], &side.labels[range.clone()]);
        let hear = |tasks: &[u32], labels: &[u8], sent: [f64; LANES]| {
            let slot = |lane: usize| tasks[lane] as usize * classes + usize::from(labels[lane]);
            let belief =
                |lane| if lane < tasks.len() { self.tasks.odds(slot(lane)) } else { sent[lane] };
            let (belief, sent) = (f64x4::from_array(from_fn(belief)), f64x4::from_array(sent));
            let lean = (belief - sent) / (belief + sent);
            if !TWO_COINS {
                return [lean, f64x4::ZERO];
            }
            let sign = from_fn(|lane| labels.get(lane).map_or(0.0, |&l| 2.0 * f64::from(l) - 1.0));
            [(lean - f64x4::from_array(sign)) * 0.5, (lean + f64x4::from_array(sign)) * 0.5]
        };
        let ((tasks, last_tasks), (labels, last_labels)) =
            (tasks.as_chunks::<LANES>(), labels.as_chunks::<LANES>());
        let (factors, whole) = (&mut self.worker.factors, tasks.iter().zip(labels).zip(sent));
        factors.clear();
        factors.extend(whole.map(|((tasks, labels), sent)| hear(tasks, labels, *sent)));
        if !last_tasks.is_empty() {
            factors.push(hear(last_tasks, last_labels, sent[tasks.len()]));
        }
        self.worker.integrate::<TWO_COINS>(range.len(), self.thetas[worker])
    }

    /// Sends a worker's messages, once the posterior is found.
    #[inline(always)]
    fn send<const TWO_COINS: bool>(&mut self, worker: usize) {
        let (side, classes) = (self.answers.by_worker(), self.answers.classes());
        let (odds, others) = (&mut self.odds[side.range(worker)], (classes - 1) as f64);
        let damp = |old: f64, new: f64| {
            let kept = self.damping * (1.0 + new) / (1.0 + old);
            (kept * old + (1.0 - self.damping) * new) / (kept + 1.0 - self.damping)
        };
        let tell = |sent: &mut [f64], x| {
            let fresh = sent.iter_mut().zip(self.worker.odds::<TWO_COINS>(x).to_array());
            fresh.for_each(|(old, new)| {
                *old = if self.damping > 0.0 { damp(*old, new) } else { new }
            });
        };
        let (whole, last) = odds.as_chunks_mut::<LANES>();
        whole.iter_mut().zip(&self.worker.factors).for_each(|(sent, x)| tell(sent, x));
        if let Some(x) = self.worker.factors.get(whole.len()) {
            tell(last, x);
        }
        for ((task, label), odds) in side.answers(worker).zip(odds) {
            self.tasks.receive(task * classes + label, *odds * others);
        }
    }

    fn sweep<const TWO_COINS: bool>(&mut self) {
        for worker in 0..self.thetas.len() {
            self.thetas[worker] = self.integrate::<TWO_COINS>(worker).theta;
            self.worker.quadrature.observe(&self.worker.posterior);
            self.send::<TWO_COINS>(worker);
        }
    }
}

impl Solver for Bp {
    fn step(&mut self) -> f64 {
        if self.two_coins {
            self.sweep::<true>()
        } else {
            self.sweep::<false>()
        }
        self.worker.quadrature.refit();
        self.tasks.settle(&mut self.beliefs)
    }

    fn estimate(&self) -> Estimate {
        self.beliefs.estimate()
    }

    fn accuracies(&self) -> Option<Vec<f64>> {
        Some(self.thetas.iter().map(|theta| 0.5 + (theta[0] + theta[1]) / 4.0).collect())
    }
}
