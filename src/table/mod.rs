//! A file's cells to answers.
