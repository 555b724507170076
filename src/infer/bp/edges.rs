//! The answers and their messages, laid out as a sweep reads them.

use std::ops::Range;

use crate::crowd::Answers;

/// Answers that one vector holds.
pub const LANES: usize = 4;

/// Four answers of one worker.
#[derive(Clone, Copy)]
pub struct Block {
    /// The worker's messages, as the odds that each answer is right.
    pub odds: [f64; LANES],
    /// Each answer's task × classes + label. Spare lanes hold the first slot past the tasks.
    pub slots: [u32; LANES],
}

/// One worker's blocks.
#[derive(Clone, Copy)]
pub struct Span {
    pub worker: u32,
    pub degree: u32,
    start: u32,
    /// The posterior mean of θ on each class.
    pub theta: [f64; 2],
}

impl Span {
    #[inline(always)]
    pub fn blocks(&self) -> Range<usize> {
        self.start as usize..(self.start + self.degree.div_ceil(LANES as u32)) as usize
    }
}

/// Workers of the mean `theta`, whose messages say nothing yet. They are in order of degree, so that
/// the processor can predict the length of each loop.
pub fn lay_out(answers: &Answers, theta: f64) -> (Vec<Span>, Vec<Block>) {
    let (side, classes) = (answers.by_worker(), answers.classes());
    let mut order: Vec<_> = (0..side.nodes()).collect();
    order.sort_by_key(|&worker| side.degree(worker).div_ceil(LANES));
    let (odds, spare) = (1.0 / (classes - 1) as f64, (answers.tasks() * classes) as u32);
    let count = order.iter().map(|&worker| side.degree(worker).div_ceil(LANES)).sum();
    let mut blocks = vec![Block { odds: [odds; LANES], slots: [spare; LANES] }; count];
    let mut start = 0;
    let span = |worker: usize| {
        let degree = side.degree(worker) as u32;
        let span = Span { worker: worker as u32, degree, start, theta: [theta; 2] };
        let slots = blocks[span.blocks()].iter_mut().flat_map(|block| &mut block.slots);
        for (slot, (task, label)) in slots.zip(side.answers(worker)) {
            *slot = (task * classes + label) as u32;
        }
        start = span.blocks().end as u32;
        span
    };
    (order.into_iter().map(span).collect(), blocks)
}
