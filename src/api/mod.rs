//! The requests that the page, JavaScript and the command line share.

mod job;
mod report;

pub use job::Job;
