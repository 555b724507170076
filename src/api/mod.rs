//! The requests that the page, JavaScript and the command line share.

mod job;

pub use job::Job;
