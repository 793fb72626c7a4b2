//! The subcommands, one module each.

mod moves;
mod tables;

use crate::output::Output;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// List the legal moves of a position
    Moves(moves::Arguments),
    /// Show the generated steps and jumps of a square, or the generated source
    Tables(tables::Arguments),
}

impl Command {
    pub(crate) fn run(self, output: &mut Output) -> anyhow::Result<()> {
        match self {
            Self::Moves(arguments) => arguments.run(output),
            Self::Tables(arguments) => arguments.run(output),
        }
    }
}
