//! The `crownhead` command.

mod commands;
mod databases;
mod diagram;
mod files;
mod limits;
mod numbers;
mod options;
mod output;
mod progress;

use clap::Parser;
use output::Output;
use std::io::{self, Write};
use std::process::ExitCode;

/// American checkers (English draughts): moves, counts, games and analysis.
#[derive(Debug, Parser)]
#[command(name = "crownhead", version)]
struct Arguments {
    #[command(subcommand)]
    command: commands::Command,
    /// Write JSON, and nothing else, to standard output
    #[arg(long, global = true)]
    json: bool,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let mut output = Output::new(arguments.json);
    match arguments.command.run(&mut output).and_then(|()| Ok(output.flush()?)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            // If standard error is closed too, there is nobody left to tell.
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
