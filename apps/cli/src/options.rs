//! Options that several commands share.

use anyhow::{Context, Result};
use crownhead::{Backend, Position};
use std::{num::NonZero, thread, time::Duration};

/// `--fen`. It is read after the arguments, because a bad position is bad input, not wrong usage.
#[derive(Debug, clap::Args)]
pub(crate) struct Fen {
    /// The position, such as W:WK19,K23:B12,K28 [default: the start]
    #[arg(long)]
    fen: Option<String>,
}

impl Fen {
    pub(crate) fn position(&self) -> Result<Position> {
        self.fen.as_deref().map_or(Ok(Position::start()), str::parse).context("cannot read the FEN")
    }
}

/// `--threads` for batch work.
#[derive(Debug, clap::Args)]
pub(crate) struct BatchThreads {
    /// Threads to work on [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
}

impl BatchThreads {
    pub(crate) fn count(&self) -> usize {
        self.threads.unwrap_or_else(all_cores)
    }
}

pub(crate) fn all_cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// `--backend`
#[derive(Debug, clap::Args)]
pub(crate) struct BackendChoice {
    /// The instruction set: auto, scalar, avx2 or avx512
    #[arg(long, value_name = "B", default_value_t = Backend::Auto)]
    pub(crate) backend: Backend,
}

/// Reads a time such as `0.5`, for clap.
pub(crate) fn seconds(text: &str) -> Result<Duration> {
    let seconds =
        text.trim().parse().ok().and_then(|number| Duration::try_from_secs_f64(number).ok());
    seconds.context("expected a number of seconds that is not negative, such as 0.5")
}
