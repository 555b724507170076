//! The one error type. Its messages are written for the person who gave the input.

use std::fmt::Display;
use std::ops::RangeInclusive;

/// Why a request was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    /// A setting is out of range, or settings contradict each other.
    #[error("{0}")]
    Setting(String),
    /// A file cannot be read as labels.
    #[error("{0}")]
    File(String),
    /// A method cannot run on these answers.
    #[error("{0}")]
    Unfit(String),
    /// The input is past a stated limit.
    #[error("{0}")]
    TooLarge(String),
}

/// A result that fails with [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// Passes `value` through if it lies in `range`, which NaN never does.
pub(crate) fn within<T>(name: &str, value: T, range: RangeInclusive<T>) -> Result<T>
where
    T: PartialOrd + Display,
{
    if range.contains(&value) {
        return Ok(value);
    }
    let (low, high) = range.into_inner();
    Err(Error::Setting(format!("{name} must be from {low} to {high}, but is {value}")))
}
