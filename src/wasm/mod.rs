//! The WebAssembly shell: the only code that knows of JavaScript.

mod canvas;
mod chart;
mod convert;
#[cfg(feature = "files")]
mod data;
#[cfg(feature = "files")]
mod figures;
mod glimpse;
mod lesson;
#[cfg(feature = "files")]
mod lesson_runs;
mod method;
#[cfg(feature = "files")]
mod options;
#[cfg(feature = "files")]
mod report;
#[cfg(feature = "files")]
mod simulate;
mod theory;
