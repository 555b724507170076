//! A file's cells to answers.
//!
//! [`read`] finds the table in the text (`frame`), works out what its columns are (`layout`),
//! streams the rows into numbers (`gather`), and puts those in a fixed order (`dataset`).

mod classes;
mod dataset;
mod frame;
mod gather;
mod grid;
mod head;
mod headings;
mod intern;
mod known;
mod labelling;
mod layout;
mod long;
mod names;
mod options;
mod order;
mod platform;
mod profile;
mod reading;
mod rows;
mod sheet;
mod text;
mod tidy;
pub(crate) mod wording;

pub use dataset::{Dataset, NoteColumn, preview, read};
pub use frame::Preview;
pub use known::KnownFiles;
pub use names::Names;
pub use options::{Delimiter, Na, ReadOptions, Repeats, Shape};
pub use reading::{Notice, Reading, Role};
pub use sheet::csv_cell;
pub use text::check_size;

/// The most answers, and the most tasks, in a file.
pub const MAX_ANSWERS: usize = 20_000_000;
/// The most classes in a file.
pub const MAX_CLASSES: usize = 200;
/// The most bytes in a file.
pub const MAX_BYTES: u64 = 1_000_000_000;
/// The most tasks × classes in a file.
pub const MAX_PROBABILITIES: u64 = 1_000_000_000;
