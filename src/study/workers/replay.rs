//! The error of imagined tasks, answered by this crowd as the fit sees it.
//!
//! An imagined task of some class draws real answers that were given to tasks of that class, each
//! with the weight that its worker's record gave it. So workers come as often as they really did,
//! and are as imperfectly known. Answers are drawn independently, which real ones never quite are.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{Habits, Record, beliefs};
use crate::infer::Estimate;
use crate::study::Fit;

/// About how many real answers are kept to draw from.
const POOL: usize = 40_000;
/// How many tasks are imagined.
const TASKS: usize = 20_000;
/// Cautious labels blur the workers' records. This many rounds of re-estimation sharpen them.
const ROUNDS: usize = 4;

/// The share of wrong labels with 0, 1, … `most` answers a task, for `most` of 1 or more.
/// The fit must have an answer.
pub fn replay(fit: Fit, most: usize) -> Vec<f64> {
    let classes = fit.estimate.classes;
    let sharpen = |estimate: &Estimate| {
        let fit = Fit { estimate, ..fit };
        Estimate::new(classes, beliefs(fit, &Habits::new(fit)).into_iter().map(f64::from).collect())
    };
    let estimate = (1..ROUNDS).fold(sharpen(fit.estimate), |estimate, _| sharpen(&estimate));
    let (fit, mut rng) = (Fit { estimate: &estimate, ..fit }, Xoshiro256PlusPlus::seed_from_u64(0));
    let habits = Habits::new(fit);
    let pools = pools(fit, &habits, &mut rng);

    let prior: Vec<_> = habits.shares.iter().map(|share| share.ln() as f32).collect();
    let pooled: usize = pools.iter().map(Vec::len).sum();
    let mut errors = vec![0.0; most + 1];
    for (class, pool) in pools.iter().enumerate() {
        let share = pool.len() as f64 / pooled as f64;
        let tasks = (share * TASKS as f64).ceil();
        for _ in 0..tasks as usize {
            let mut belief = prior.clone();
            for error in &mut errors {
                let wrong = belief.iter().any(|&other| other > belief[class]);
                *error += f64::from(wrong) * share / tasks;
                let drawn = rng.random_range(0..(pool.len() / classes) as u32) as usize;
                belief.iter_mut().zip(&pool[drawn * classes..]).for_each(|(sum, x)| *sum += x);
            }
        }
    }
    // More answers never hurt: any rise is the noise of the draws.
    (1..=most).for_each(|answers| errors[answers] = errors[answers].min(errors[answers - 1]));
    // With one answer a task, no worker could be told from another.
    errors[1] = errors[1].max(1.0 - habits.accuracy);
    errors
}

/// For each class, the log likelihoods of answers that were given to it, end to end.
fn pools(fit: Fit, habits: &Habits, rng: &mut Xoshiro256PlusPlus) -> Vec<Vec<f32>> {
    let (answers, classes) = (&fit.problem.answers, fit.estimate.classes);
    let rate = POOL as f64 / answers.count() as f64;
    let mut pools = vec![Vec::new(); classes];
    let mut record = Record::new(fit, habits);
    for worker in 0..answers.workers() {
        for (task, answer) in answers.by_worker().answers(worker) {
            for _ in 0..(rate + rng.random::<f64>()) as usize {
                let mut rest = rng.random::<f64>();
                let drawn = fit.estimate.task(task).iter().position(|&belief| {
                    rest -= belief;
                    rest < 0.0
                });
                record.open(worker);
                let logs = record.likelihood(task, answer).iter().map(|p| p.ln() as f32);
                pools[drawn.unwrap_or(answer)].extend(logs);
            }
        }
    }
    pools
}
