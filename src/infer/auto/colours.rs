//! Colour refinement: names for tasks, workers and classes that come from the answers alone.

use crate::infer::Problem;

/// Each round looks one task further out. What three rounds cannot tell apart is treated as alike.
const ROUNDS: usize = 3;

/// A hash of each node's surroundings, which no reordering or renaming changes.
pub struct Colours {
    pub tasks: Vec<u64>,
    pub workers: Vec<u64>,
    pub classes: Vec<u64>,
}

impl Colours {
    pub fn new(problem: &Problem) -> Self {
        let answers = &problem.answers;
        let plain = Self {
            tasks: vec![0; answers.tasks()],
            workers: vec![0; answers.workers()],
            classes: vec![0; answers.classes()],
        };
        (0..ROUNDS).fold(plain, |colours, _| colours.refine(problem))
    }

    /// Sums of hashes stand for multisets, so the order of the answers does not matter.
    fn refine(self, problem: &Problem) -> Self {
        let Self { mut tasks, workers, classes } = self;
        let side = problem.answers.by_task();
        let (mut next_workers, mut next_classes) = (workers.clone(), classes.clone());
        // A class's colour together with those of the workers who chose it for the task at hand.
        let mut camps = classes.clone();
        for (task, colour) in tasks.iter_mut().enumerate() {
            let answers = side.answers(task);
            let gold = problem.gold[task].map(usize::from);
            answers.clone().for_each(|(worker, label)| add(&mut camps[label], workers[worker]));
            gold.inspect(|&class| add(&mut camps[class], u64::MAX));
            answers.clone().for_each(|(_, label)| add(colour, camps[label]));
            gold.inspect(|&class| add(colour, !camps[class]));
            for (worker, label) in answers.clone() {
                let seen = colour.rotate_left(1) ^ camps[label];
                add(&mut next_workers[worker], seen);
                add(&mut next_classes[label], seen);
            }
            gold.inspect(|&class| add(&mut next_classes[class], *colour));
            for class in answers.map(|(_, label)| label).chain(gold) {
                camps[class] = classes[class];
            }
        }
        Self { tasks, workers: next_workers, classes: next_classes }
    }
}

/// Puts one more member into the hash of a multiset, through SplitMix64's mixer.
#[inline]
pub fn add(multiset: &mut u64, member: u64) {
    let mut bits = member.wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    *multiset = multiset.wrapping_add(bits ^ (bits >> 31));
}
