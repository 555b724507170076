//! What the votes show before any model is fitted. It centres the priors on the workers.

use super::crowd::Crowd;

/// The accuracy expected of a crowd that has not been seen at work.
pub const USUAL_ACCURACY: f64 = 0.7;
/// How many pairs of answers that expectation is worth.
const USUAL_PAIRS: f64 = 20.0;
/// How many tasks even class shares are worth, as a guess at the true ones.
const EVEN_TASKS: f64 = 50.0;
/// The least agreement beyond chance that a crowd is credited with.
const LEAST_AGREEMENT: f64 = 0.01;

/// The crowd as a whole. There must be two classes or more.
pub struct Survey {
    /// Each class's mean share of a task's votes.
    pub shares: Vec<f32>,
    /// At `answer * classes + truth`, the share of the mistakes on that truth that are that answer.
    pub mistakes: Vec<f32>,
    /// The accuracy at which independent workers would agree as often as these do.
    pub accuracy: f32,
}

impl Survey {
    pub fn new(crowd: &Crowd) -> Self {
        let (tasks, classes) = (crowd.answers.tasks(), crowd.answers.classes());
        let chance = 1.0 / classes as f64;
        let mut shares = vec![EVEN_TASKS / classes as f64; classes];
        let mut together = vec![1.0; classes * classes];
        let usual = USUAL_ACCURACY.powi(2) + (1.0 - USUAL_ACCURACY).powi(2) / (classes - 1) as f64;
        let (mut agreeing, mut pairs) = (USUAL_PAIRS * usual, USUAL_PAIRS);
        for task in 0..tasks {
            let degree = crowd.answers.by_task().degree(task) as f64;
            pairs += degree * (degree - 1.0);
            for (class, camp) in crowd.camps(task) {
                let votes = camp.len() as f64;
                shares[class] += votes / degree;
                agreeing += votes * (votes - 1.0);
                for (other, rivals) in crowd.camps(task).filter(|camp| camp.0 != class) {
                    together[other * classes + class] += rivals.len() as f64 * votes / degree;
                }
            }
        }
        let mut mistakes = vec![0.0; classes * classes];
        for truth in 0..classes {
            let cells = (0..classes).filter(|&answer| answer != truth).map(|y| y * classes + truth);
            let total: f64 = cells.clone().map(|cell| together[cell]).sum();
            cells.for_each(|cell| mistakes[cell] = (together[cell] / total) as f32);
        }
        let beyond_chance = (agreeing / pairs - chance).max(LEAST_AGREEMENT);
        Self {
            shares: shares
                .iter()
                .map(|votes| (votes / (tasks as f64 + EVEN_TASKS)) as f32)
                .collect(),
            mistakes,
            accuracy: (chance + ((1.0 - chance) * beyond_chance).sqrt()) as f32,
        }
    }

    /// The share of the votes that the two commonest classes hold.
    pub fn two_commonest(&self) -> f32 {
        let keep = |(first, second): (f32, f32), &share: &f32| {
            (first.max(share), second.max(first.min(share)))
        };
        let (first, second) = self.shares.iter().fold((0.0, 0.0), keep);
        first + second
    }
}
