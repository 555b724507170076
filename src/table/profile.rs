//! What each column holds, for the files whose headings do not say enough.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::fast::FixedState;

use super::MAX_CLASSES;
use super::classes::{fold, is_na};
use super::frame::Frame;
use super::intern::Interner;
use crate::Result;

/// A column is followed through the whole file, but only by its first so many values.
const TRACKED: usize = 1000;

/// One column, in brief.
#[derive(Default)]
pub struct Profile {
    /// How many cells are neither empty nor NA.
    pub filled: usize,
    /// Whether some cell repeats another exactly.
    pub repeats: bool,
    /// How often each of the first values came, with its spellings folded together.
    pub values: HashMap<String, usize>,
    /// Whether two rows of one task differ here.
    pub varies: bool,
}

impl Profile {
    /// Whether the values are few enough to be classes.
    pub fn is_categorical(&self) -> bool {
        (1..=MAX_CLASSES).contains(&self.values.len())
    }

    /// The share of the filled cells whose value passes a test.
    pub fn share(&self, test: impl Fn(&str) -> bool) -> f64 {
        let passed = self.values.iter().filter(|(value, _)| test(value)).map(|(_, count)| count);
        passed.sum::<usize>() as f64 / self.filled.max(1) as f64
    }

    /// Whether two columns draw on the same few values, as two raters do.
    pub fn resembles(&self, other: &Self) -> bool {
        let within = |a: &Self, b: &Self| a.share(|value| b.values.contains_key(value)) >= 0.5;
        self.is_categorical() && within(self, other) && within(other, self)
    }
}

/// Every column's profile, and the number of rows. `task` is the column that `varies` is judged by.
pub fn profile(frame: &Frame, task: Option<usize>) -> Result<(Vec<Profile>, usize)> {
    let width = frame.headings().len();
    let mut profiles: Vec<Profile> = (0..width).map(|_| Profile::default()).collect();
    let mut seen: Vec<(Interner, Vec<usize>)> = (0..width).map(|_| Default::default()).collect();
    let (mut tasks, mut firsts) = (Interner::default(), HashMap::<(u32, usize), u64>::default());
    let (mut body, mut rows) = (frame.body(), 0);
    while body.advance()? {
        rows += 1;
        let task = task.and_then(|column| track(&mut tasks, body.cell(column)));
        for column in 0..width.min(body.width()) {
            let cell = body.cell(column);
            if cell.is_empty() || is_na(cell) {
                continue;
            }
            let (profile, (values, counts)) = (&mut profiles[column], &mut seen[column]);
            profile.filled += 1;
            if let Some(value) = track(values, cell) {
                counts.resize(values.names.len(), 0);
                counts[value as usize] += 1;
            }
            if let Some(task) = task.filter(|_| !profile.varies) {
                let hash = FixedState::default().hash_one(cell);
                profile.varies = *firsts.entry((task, column)).or_insert(hash) != hash;
            }
        }
    }
    for (profile, (values, counts)) in profiles.iter_mut().zip(seen) {
        profile.repeats = counts.iter().any(|&count| count > 1);
        for (value, count) in values.names.iter().zip(counts) {
            *profile.values.entry(fold(value)).or_default() += count;
        }
    }
    Ok((profiles, rows))
}

fn track(values: &mut Interner, cell: &[u8]) -> Option<u32> {
    values.find(cell).or_else(|| (values.names.len() < TRACKED).then(|| values.add(cell)))
}
