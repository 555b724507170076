//! The command line: results on standard output, notices and progress on standard error.

mod cli;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::Parser;

/// Crowdsourced labelling under the Dawid–Skene model
#[derive(Parser)]
#[command(version, allow_negative_numbers = true)]
enum Command {
    Theory(cli::theory::Theory),
    Simulate(Box<cli::simulate::Simulate>),
    Sweep(Box<cli::simulate::Sweep>),
    Aggregate(Box<cli::aggregate::Aggregate>),
    Report(Box<cli::report::Report>),
    Figure(cli::figure::Figure),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Theory(command) => command.run(),
        Command::Simulate(command) => command.run(),
        Command::Sweep(command) => command.run(),
        Command::Aggregate(command) => command.run(),
        Command::Report(command) => command.run(),
        Command::Figure(command) => command.run(),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    // A reader such as `head` has all that it wants.
    if error.downcast_ref::<std::io::Error>().is_some_and(|io| io.kind() == ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    cli::notice(format_args!("crowdphase: {error}"));
    ExitCode::FAILURE
}
