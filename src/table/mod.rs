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
mod limits;
mod long;
mod names;
mod options;
mod order;
mod platform;
mod profile;
mod reading;
mod rows;
mod sheet;
mod split;
mod text;
mod tidy;
pub(crate) mod wording;

pub use dataset::{Dataset, NoteColumn, preview, read};
pub use frame::Preview;
pub use known::KnownFiles;
pub use limits::{MAX_ANSWERS, MAX_BYTES, MAX_CLASSES, MAX_COLUMNS, MAX_PROBABILITIES, check_size};
pub use names::Names;
pub use options::{Delimiter, Na, ReadOptions, Repeats, Shape};
pub use reading::{Notice, Reading, Role};
pub use sheet::csv_cell;
