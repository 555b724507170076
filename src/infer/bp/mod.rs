//! Belief propagation (Liu, Peng and Ihler 2012): one coin for any number of classes, or two for two.
//!
//! A worker tells each task how far to trust the answer, going by the worker's other answers. A task
//! tells each worker how likely the answer is to be right, going by the task's other answers. This is
//! exact on a tree. Messages are odds, so a sweep takes no logarithm or exponential.

mod edges;
mod scaled;
mod tasks;
mod worker;

use self::edges::{Block, Span};
use self::tasks::Tasks;
use self::worker::Worker;
use super::beliefs::Beliefs;
use super::{Estimate, Model, Problem, Setup, Solver};
use crate::crowd::Answer;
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
    two_coins: bool,
    beliefs: Beliefs,
    tasks: Tasks,
    worker: Worker,
    spans: Vec<Span>,
    blocks: Vec<Block>,
}

impl Bp {
    /// Starts BP. There must be at least two classes, and exactly two for two coins.
    pub fn new(problem: &Problem, setup: &Setup) -> Self {
        let (beliefs, two_coins) = (setup.beliefs(problem), setup.model != Model::OneCoin);
        let (spans, blocks) = edges::lay_out(&problem.answers, 2.0 * setup.prior.mean() - 1.0);
        let tasks = Tasks::new(&problem.answers, &beliefs, setup.prior.margin());
        Self { two_coins, beliefs, tasks, worker: Worker::new(setup, two_coins), spans, blocks }
    }

    fn spans_by_worker(&self) -> Vec<Span> {
        let mut spans = self.spans.clone();
        spans.sort_by_key(|span| span.worker);
        spans
    }

    /// The messages on every answer, worker by worker.
    pub fn messages(&self) -> impl Iterator<Item = Message> {
        let classes = self.beliefs.classes() as u32;
        self.spans_by_worker().into_iter().flat_map(move |span| {
            let edges =
                self.blocks[span.blocks()].iter().flat_map(|b| b.slots.into_iter().zip(b.odds));
            edges.take(span.degree as usize).map(move |(slot, odds)| {
                let (task, label, belief) =
                    (slot / classes, (slot % classes) as u8, self.tasks.odds(slot));
                Message {
                    answer: Answer { task, worker: span.worker, label },
                    to_task: odds / (1.0 + odds),
                    to_worker: belief / (belief + odds * f64::from(classes - 1)),
                }
            })
        })
    }

    /// Bethe's estimate of the log chance of the answers and the gold labels, exact on a tree. It
    /// costs about a sweep.
    pub fn log_evidence(&mut self) -> f64 {
        let (classes, mut fields) = (self.beliefs.classes(), Vec::new());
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
            if self.two_coins { Worker::integrate::<true> } else { Worker::integrate::<false> };
        let of_worker = |span: &Span| {
            integrate(&mut self.worker, span, &self.blocks[span.blocks()], &self.tasks).log_mass()
        };
        total + self.spans.iter().map(of_worker).sum::<f64>()
    }

    fn sweep<const TWO_COINS: bool>(&mut self) {
        for span in &mut self.spans {
            let blocks = &mut self.blocks[span.blocks()];
            span.theta = self.worker.integrate::<TWO_COINS>(span, blocks, &self.tasks).theta;
            self.worker.send::<TWO_COINS>(blocks);
            self.tasks.receive(blocks);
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
        self.worker.refit();
        self.tasks.settle(&mut self.beliefs)
    }

    fn estimate(&self) -> Estimate {
        self.beliefs.estimate()
    }

    fn accuracies(&self) -> Option<Vec<f64>> {
        let accuracy = |span: Span| 0.5 + (span.theta[0] + span.theta[1]) / 4.0;
        Some(self.spans_by_worker().into_iter().map(accuracy).collect())
    }
}
