//! A vote in which each worker weighs the inverse of their squared error: the Bayesian weighted
//! average of Li, Rubinstein and Cohn (2019). Its shares never grow sure as answers pile up.

use super::crowd::Crowd;
use super::fit::Fit;
use super::trust::Trust;

/// How many answers the crowd's squared error is worth, as a guess at a worker's: the authors' value.
const STRENGTH: f64 = 15.0;
/// A first weight so far above the class shares' that the first sweep is the plain vote.
const FIRST_WEIGHT: f32 = 1e6;

pub struct Weighted {
    weights: Vec<f32>,
    /// The class shares, which vote in every task with weight 1.
    shares: Vec<f64>,
    /// The squared error expected of a worker, set by the plain vote.
    usual_error: Option<f64>,
    /// For each task, the sum of its squared probabilities.
    purities: Vec<f32>,
}

impl Weighted {
    pub fn new(crowd: &Crowd) -> Self {
        let answers = &crowd.answers;
        Self {
            weights: vec![FIRST_WEIGHT; answers.workers()],
            shares: vec![1.0 / answers.classes() as f64; answers.classes()],
            usual_error: None,
            purities: vec![0.0; answers.tasks()],
        }
    }

    fn weight(&self, workers: &[u32]) -> f64 {
        workers.iter().map(|&worker| f64::from(self.weights[worker as usize])).sum()
    }
}

impl Fit for Weighted {
    /// Visits only the classes that were answered.
    fn sweep(&mut self, crowd: &Crowd) -> f32 {
        let (answers, side, classes) = (&crowd.answers, crowd.answers.by_task(), self.shares.len());
        let base_purity: f64 = self.shares.iter().map(|share| share * share).sum();
        let (mut errors, mut votes) = (vec![0.0; answers.workers()], vec![0.0; classes]);
        let (mut own, mut common, mut change) = (vec![0.0; classes], 0.0, 0.0);
        for task in 0..answers.tasks() {
            if let Some(gold) = crowd.gold[task].map(usize::from) {
                own[gold] += 1.0;
                let wrong = side.answers(task).filter(|&(_, label)| label != gold);
                wrong.for_each(|(worker, _)| errors[worker] += 2.0);
                continue;
            }
            let (mut total, mut purity) = (1.0, base_purity);
            for (class, camp) in crowd.camps(task) {
                votes[class] = self.weight(&side.others[camp]);
                total += votes[class];
                purity += votes[class] * (votes[class] + 2.0 * self.shares[class]);
            }
            let scale = total.recip();
            purity *= scale * scale;
            common += scale;
            for (class, camp) in crowd.camps(task) {
                own[class] += votes[class] * scale;
                let error = purity - 2.0 * (votes[class] + self.shares[class]) * scale + 1.0;
                side.others[camp].iter().for_each(|&worker| errors[worker as usize] += error);
            }
            change += (purity - f64::from(self.purities[task])).abs();
            self.purities[task] = purity as f32;
        }
        let tasks = answers.tasks() as f64;
        self.shares.iter_mut().zip(own).for_each(|(p, own)| *p = (own + *p * common) / tasks);
        // The vote fits the answers better than the truth does, which the authors' factor offsets.
        let usual = *self.usual_error.get_or_insert_with(|| {
            let mean = (errors.iter().sum::<f64>() + 1.0) / (answers.count() + 1) as f64;
            4.0 * (1.0 - 1.0 / classes as f64) * mean
        });
        for (worker, (weight, error)) in self.weights.iter_mut().zip(errors).enumerate() {
            let cells = classes as f64 * (STRENGTH + answers.by_worker().degree(worker) as f64);
            *weight = (cells / (STRENGTH * usual + error)) as f32;
        }
        (change / tasks) as f32
    }

    fn probabilities(&self, crowd: &Crowd, task: usize, _: Trust, row: &mut [f32]) {
        let side = crowd.answers.by_task();
        let scale = (1.0 + self.weight(&side.others[side.range(task)])).recip();
        row.iter_mut().zip(&self.shares).for_each(|(p, share)| *p = (share * scale) as f32);
        for (class, camp) in crowd.camps(task) {
            row[class] += (self.weight(&side.others[camp]) * scale) as f32;
        }
    }
}
