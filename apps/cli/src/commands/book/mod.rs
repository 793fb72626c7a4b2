//! `crownhead book`

mod build;
mod probe;

use crate::output::Output;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// Grow a book by the engine's own analysis, or go on growing it
    Build(build::Arguments),
    /// List the moves that a book knows in a position
    Probe(probe::Arguments),
}

impl Command {
    pub(crate) fn run(self, output: &mut Output) -> anyhow::Result<()> {
        match self {
            Self::Build(arguments) => arguments.run(output),
            Self::Probe(arguments) => arguments.run(output),
        }
    }
}
