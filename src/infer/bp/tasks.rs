//! The tasks' side of BP: each class's odds, and the product of the messages that will replace them.

use super::scaled;
use crate::infer::beliefs::Beliefs;
use crate::infer::simd::{larger, normalise, with_width};

/// The least that the other classes may weigh beside one, so that its odds stay finite.
const SURE: f64 = 1e-100;

/// One class of one task. A sweep reads one half and writes the other, in one cache line.
#[derive(Clone, Copy)]
struct Slot {
    odds: f64,
    product: f64,
}

/// A slot for each task and class, task by task.
pub struct Tasks {
    slots: Vec<Slot>,
    units: Vec<i32>,
    fresh: Vec<f64>,
}

impl Tasks {
    pub fn new(beliefs: &Beliefs) -> Self {
        let count = beliefs.probabilities.len();
        let slots = vec![Slot { odds: 1.0, product: 1.0 }; count];
        let mut tasks = Self { slots, units: vec![0; count], fresh: vec![0.0; count] };
        tasks.read(beliefs);
        tasks
    }

    /// The odds of a class against all the others.
    #[inline(always)]
    pub fn odds(&self, slot: usize) -> f64 {
        self.slots[slot].odds
    }

    /// Takes a message that favours a class by this factor.
    #[inline(always)]
    pub fn receive(&mut self, slot: usize, factor: f64) {
        scaled::multiply(&mut self.slots[slot].product, factor, |units| self.units[slot] += units);
    }

    /// Turns the messages received into beliefs, and returns the largest change.
    pub fn settle(&mut self, beliefs: &mut Beliefs) -> f64 {
        with_width(
            beliefs.classes(),
            #[inline(always)]
            |width| {
                let shares = &beliefs.shares[..width];
                let parts = self.slots.chunks_exact(width).zip(self.units.chunks_exact_mut(width));
                for (row, (slots, units)) in self.fresh.chunks_exact_mut(width).zip(parts) {
                    for ((weight, slot), share) in row.iter_mut().zip(slots).zip(shares) {
                        *weight = slot.product * share;
                    }
                    scaled::align(row, units);
                    normalise(row);
                }
            },
        );
        let change = beliefs.adopt(&mut self.fresh, 0.0);
        self.read(beliefs);
        change
    }

    fn read(&mut self, beliefs: &Beliefs) {
        with_width(
            beliefs.classes(),
            #[inline(always)]
            |width| {
                let rows = beliefs.probabilities.chunks_exact(width);
                for (slots, row) in self.slots.chunks_exact_mut(width).zip(rows) {
                    // The others are summed from both ends, since 1 − p would lose a small remainder.
                    let (mut before, mut after) = (0.0, 0.0);
                    for (slot, p) in slots.iter_mut().zip(row) {
                        (slot.odds, before) = (before, before + p);
                    }
                    for (slot, p) in slots.iter_mut().zip(row).rev() {
                        *slot = Slot { odds: p / larger(slot.odds + after, SURE), product: 1.0 };
                        after += p;
                    }
                }
            },
        );
    }
}
