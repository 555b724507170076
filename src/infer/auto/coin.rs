//! One-coin belief propagation for any number of classes, which learns its priors as it goes.
//!
//! A worker is right with one probability, and otherwise picks evenly among the wrong classes.
//! The distribution of that accuracy is a set of weighted atoms, refitted by EM in each sweep.
//! Unlike [`Bp`](crate::infer::Bp), it works in `f32` and keeps nothing for each task and class.

use std::array::from_fn;
use std::f32::consts::FRAC_PI_2;

use wide::bytemuck::{cast, cast_ref};
use wide::f32x4;

use super::crowd::Crowd;
use super::fit::{Fit, Trust, exponentiate, map, normalise};
use super::held_out::Witness;

const ATOMS: usize = 24;
/// No atom is within 0.001 of 0 or 1, so the product of this many factors is a normal `f32`.
const SAFE_FACTORS: usize = 12;
/// The product of this many odds is a finite `f64`.
const SAFE_ODDS: usize = 48;
/// An atom with less of a worker's posterior than this is left out of the worker's messages.
const NEGLIGIBLE: f32 = 1e-6;
/// The part of a log weight's last move that is added to its next, and the most that is added.
const MOMENTUM: f32 = 0.9;
const MOST_CARRIED: f32 = 0.3;

type Atoms = [f32x4; ATOMS / 4];

pub struct Coin {
    uses_gold: bool,
    /// Evenly spaced in arcsine, where every gap takes as many answers to resolve.
    accuracies: [f32; ATOMS],
    weights: [f32; ATOMS],
    speeds: [f32; ATOMS],
    shares: Vec<f64>,
    log_shares: Vec<f32>,
    /// For each answer by task, its place in `messages`.
    places: Vec<u32>,
    /// In the workers' order. Between sweeps, the factor by which an answer favours its class over
    /// any other; within one, the probability that it is right rather than some given other class.
    messages: Vec<f32>,
    /// For each task, the probability of its first answer's class.
    beliefs: Vec<f32>,
}

impl Coin {
    /// Starts from the vote: every worker is taken to be right two times in three.
    pub fn new(crowd: &Crowd, uses_gold: bool) -> Self {
        let (answers, classes) = (&crowd.answers, crowd.answers.classes());
        let accuracies =
            from_fn(|atom| libm::sinf((atom as f32 + 0.5) / ATOMS as f32 * FRAC_PI_2).powi(2));
        Self {
            uses_gold,
            accuracies,
            weights: accuracies.map(first_weight),
            speeds: [0.0; ATOMS],
            shares: vec![1.0 / classes as f64; classes],
            log_shares: vec![0.0; classes],
            places: answers.places_by_worker(),
            messages: vec![2.0 * (classes - 1) as f32; answers.count()],
            beliefs: vec![0.0; answers.tasks()],
        }
    }

    /// Visits only the classes that were answered: the rest share one weight.
    fn update_tasks(&mut self, crowd: &Crowd) -> f32 {
        let (tasks, classes) = (crowd.answers.tasks(), self.shares.len());
        let per_rival = 1.0 / (classes - 1) as f64;
        // A class's expected count of tasks is its `own` part and its share of the `common` part.
        let (mut own, mut common, mut change) = (vec![1.0; classes], 0.0, 0.0);
        let mut favours = vec![0.0; classes];
        for task in 0..tasks {
            if let Some(gold) = crowd.gold[task].filter(|_| self.uses_gold) {
                own[usize::from(gold)] += 1.0;
                for (class, camp) in crowd.camps(task) {
                    let right = f32::from(class == usize::from(gold));
                    self.places[camp].iter().for_each(|&at| self.messages[at as usize] = right);
                }
                continue;
            }
            let unanswered = self.favour(crowd, task, &mut favours);
            let gain = |class: usize| self.shares[class] * (favours[class] - unanswered);
            let total = unanswered + crowd.camps(task).map(|(class, _)| gain(class)).sum::<f64>();
            let scale = total.recip();
            common += unanswered * scale;
            let mut first = None;
            for (class, camp) in crowd.camps(task) {
                own[class] += gain(class) * scale;
                let belief = self.shares[class] * favours[class] * scale;
                let (right, rival) = (belief as f32, ((1.0 - belief).max(0.0) * per_rival) as f32);
                first.get_or_insert(right);
                for &at in &self.places[camp] {
                    let message = &mut self.messages[at as usize];
                    *message = right / (right + *message * rival);
                }
            }
            let belief = first.unwrap_or_default();
            change +=
                f64::from((belief - std::mem::replace(&mut self.beliefs[task], belief)).abs());
        }
        for ((share, log), own) in self.shares.iter_mut().zip(&mut self.log_shares).zip(own) {
            *share = (own + *share * common) / (tasks + classes) as f64;
            *log = libm::logf(*share as f32);
        }
        (change / tasks as f64) as f32
    }

    /// Writes the likelihood of each class that was answered, and returns that of any other.
    #[inline]
    fn favour(&self, crowd: &Crowd, task: usize, favours: &mut [f64]) -> f64 {
        let odds = |&at: &u32| f64::from(self.messages[at as usize]);
        let product = |places: &[u32]| places.iter().map(odds).product();
        let mut unanswered = favours.len();
        if crowd.answers.by_task().degree(task) <= SAFE_ODDS {
            for (class, camp) in crowd.camps(task) {
                favours[class] = product(&self.places[camp]);
                unanswered -= 1;
            }
            return f64::from(unanswered > 0);
        }
        let mut top = f64::MIN;
        for (class, camp) in crowd.camps(task) {
            favours[class] = self.places[camp].chunks(SAFE_ODDS).map(product).map(libm::log).sum();
            top = favours[class].max(top);
            unanswered -= 1;
        }
        let rest = if unanswered > 0 { 0.0 } else { f64::MIN };
        let scaled = |log: f64| libm::exp(log - top.max(rest));
        crowd.camps(task).for_each(|(class, _)| favours[class] = scaled(favours[class]));
        scaled(rest)
    }

    fn update_workers(&mut self, crowd: &Crowd) {
        let (side, rivals) = (crowd.answers.by_worker(), (self.shares.len() - 1) as f32);
        let (accuracies, weights) = (self.accuracies, self.weights);
        let mean: f32 = accuracies.iter().zip(weights).map(|(a, weight)| a * weight).sum();
        // One worker's worth of the first weights keeps every atom alive.
        let mut counts = accuracies.map(|accuracy| f64::from(first_weight(accuracy)));
        // The posteriors of workers with one answer are linear in the accuracy, so they sum early.
        let (mut lone_right, mut lone_wrong) = (0.0, 0.0);
        for worker in 0..side.nodes() {
            let messages = &mut self.messages[side.range(worker)];
            if let [message] = messages {
                let scale = (*message * mean + (1.0 - *message) * (1.0 - mean)).recip();
                lone_right += f64::from(*message * scale);
                lone_wrong += f64::from((1.0 - *message) * scale);
                *message = rivals * mean / (1.0 - mean);
                continue;
            }
            let posterior: [f32; ATOMS] =
                cast(posterior(cast_ref(&accuracies), cast(weights), messages));
            counts.iter_mut().zip(posterior).for_each(|(count, mass)| *count += f64::from(mass));
            let first = posterior.iter().position(|&mass| mass > NEGLIGIBLE).unwrap_or(0);
            let last = posterior.iter().rposition(|&mass| mass > NEGLIGIBLE).unwrap_or(first);
            map(messages, |right| {
                let (wrong, slope) = (1.0 - right, 2.0 * right - 1.0);
                let (mut hits, mut total) = (f32x4::ZERO, f32x4::ZERO);
                for (&accuracy, &mass) in accuracies[first..=last].iter().zip(&posterior[first..]) {
                    let cavity = mass / (wrong + slope * accuracy);
                    hits += cavity * accuracy;
                    total += cavity;
                }
                rivals * hits / (total - hits)
            });
        }
        self.refit(from_fn(|atom| {
            let accuracy = f64::from(accuracies[atom]);
            let lone = lone_right * accuracy + lone_wrong * (1.0 - accuracy);
            ((counts[atom] + f64::from(weights[atom]) * lone) / (side.nodes() + 1) as f64) as f32
        }));
    }

    /// Moves the weights to EM's, and on past them while they keep going the same way. Plain EM
    /// takes hundreds of sweeps when each worker gave few answers.
    fn refit(&mut self, target: [f32; ATOMS]) {
        for ((weight, speed), target) in self.weights.iter_mut().zip(&mut self.speeds).zip(target) {
            let step = libm::logf(target / *weight);
            let carried = if step * *speed > 0.0 { MOMENTUM * *speed } else { 0.0 };
            *speed = step + carried.clamp(-MOST_CARRIED, MOST_CARRIED);
            *weight *= libm::expf(*speed);
        }
        let total: f32 = self.weights.iter().sum();
        self.weights.iter_mut().for_each(|weight| *weight /= total);
    }
}

/// The mass of Beta(2, 1) around an atom.
fn first_weight(accuracy: f32) -> f32 {
    let width = 2.0 * (accuracy * (1.0 - accuracy)).sqrt() * FRAC_PI_2 / ATOMS as f32;
    2.0 * accuracy * width
}

/// A worker's accuracy, given the probability that each answer is right.
#[inline]
fn posterior(accuracies: &Atoms, prior: Atoms, messages: &[f32]) -> Atoms {
    let product = |messages: &[f32]| {
        messages.iter().fold([f32x4::ONE; ATOMS / 4], |product, &right| {
            from_fn(|at| product[at] * ((1.0 - right) + (2.0 * right - 1.0) * accuracies[at]))
        })
    };
    let mut posterior = if messages.len() <= SAFE_FACTORS {
        product(messages)
    } else {
        let mut logs = [f32x4::ZERO; ATOMS / 4];
        for product in messages.chunks(SAFE_FACTORS).map(product) {
            logs.iter_mut().zip(product).for_each(|(log, factor)| *log += factor.ln());
        }
        exponentiate(&mut logs);
        logs
    };
    posterior.iter_mut().zip(prior).for_each(|(mass, weight)| *mass *= weight);
    normalise(&mut posterior);
    posterior
}

impl Fit for Coin {
    fn sweep(&mut self, crowd: &Crowd) -> f32 {
        let change = self.update_tasks(crowd);
        self.update_workers(crowd);
        change
    }

    fn probabilities(&self, crowd: &Crowd, task: usize, trust: Trust, row: &mut [f32]) {
        row.copy_from_slice(&self.log_shares);
        for (class, camp) in crowd.camps(task) {
            let odds = self.places[camp].iter().map(|&at| self.messages[at as usize]);
            row[class] += odds.map(libm::logf).sum::<f32>();
        }
        trust.apply(crowd, task, row);
    }
}

impl Witness for Coin {
    fn class_prior(&self, class: usize) -> f32 {
        self.shares[class] as f32
    }

    fn testify(
        &self,
        crowd: &Crowd,
        _: usize,
        answer: usize,
        given: &mut [f32],
        right: &mut [f32],
    ) {
        let odds = self.messages[self.places[answer] as usize];
        let each_wrong = (odds + (given.len() - 1) as f32).recip();
        given.fill(each_wrong);
        given[usize::from(crowd.answers.by_task().labels[answer])] *= odds;
        right.fill(odds * each_wrong);
    }
}
