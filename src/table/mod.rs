//! A file's cells to answers.

mod names;
mod sheet;

pub use names::Names;
pub use sheet::csv_cell;
