//! One file for each command, and the input and output that they share.

pub mod aggregate;
pub mod figure;
pub mod report;
pub mod simulate;
pub mod theory;

use std::fmt::Display;
use std::io::Write;
use std::path::{Path, PathBuf};

use crowdphase::prior::Component;
use crowdphase::theory::Parameters;
use serde::Serialize;

pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

pub fn read(path: &Path) -> Outcome<Vec<u8>> {
    Ok(std::fs::read(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?)
}

/// Unlike `print!`, returns the error of a closed pipe.
pub fn print(text: impl AsRef<[u8]>) -> Outcome {
    let mut stdout = std::io::stdout().lock();
    stdout.write_all(text.as_ref())?;
    Ok(stdout.flush()?)
}

pub fn print_json(value: &impl Serialize) -> Outcome {
    print(serde_json::to_string_pretty(value)? + "\n")
}

/// Writes a line to standard error, if anyone is still reading it.
pub fn notice(text: impl Display) {
    writeln!(std::io::stderr(), "{text}").ok();
}

/// The option that replaces μ and λ by the user's own prior.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct PriorFile {
    /// A JSON list of {"weight", "mean", "variance"}, which replaces μ and λ
    #[arg(long, value_name = "FILE")]
    worker_prior: Option<PathBuf>,
}

impl PriorFile {
    pub fn apply(&self, parameters: &mut Parameters) -> Outcome {
        let Some(path) = &self.worker_prior else { return Ok(()) };
        let bytes = read(path)?;
        let rows: Vec<Component> = serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0)
            .map_err(|error| {
                format!(
                    "{} is not a JSON list of weight, mean and variance: {error}",
                    path.display()
                )
            })?;
        parameters.workers.worker_prior = Some(rows);
        Ok(())
    }
}
