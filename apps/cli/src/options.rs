//! Options that several commands share.

use anyhow::{Context, Result};
use crownhead::Position;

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
