//! Engines that are running, behind one interface.

mod hub;
mod library;
mod own;
mod process;
mod status;

pub use library::host_library;

use crate::side::{Kind, Side};
use crownhead::{Game, Move};
use crownhead_protocols::Level;
use std::{process::Command, time::Duration};

pub(crate) trait Player: Send {
    /// Forgets the last game, and returns when the engine is ready for the next.
    fn new_game(&mut self) -> Result<(), Fault>;

    /// Asks for a move in a game that is not over. An engine that can be abandoned is abandoned at
    /// the deadline.
    fn choose(&mut self, game: &Game, level: Level, deadline: Duration) -> Result<Choice, Fault>;
}

/// A move, with whatever the engine told about its search.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice {
    pub(crate) mv: Move,
    /// For the mover, with 100 for a man.
    pub(crate) score: Option<i32>,
    /// The size of the score, which may be known when its sign is not.
    pub(crate) lead: Option<u32>,
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: u64,
}

/// What an engine did that loses it the game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("{0}")]
    Failed(String),
    #[error("no answer within {:.3} s", .0.as_secs_f64())]
    Late(Duration),
    #[error("{0}")]
    IllegalMove(String),
}

impl From<anyhow::Error> for Fault {
    fn from(error: anyhow::Error) -> Self {
        Self::Failed(format!("{error:#}"))
    }
}

/// Starts a side's engine. `host` is the command that runs [`host_library`], and `timeout` is how
/// long an engine may take over anything but a move.
pub(crate) fn start(
    side: &Side,
    host: &[std::ffi::OsString],
    timeout: Duration,
) -> Result<Box<dyn Player>, Fault> {
    let command = match &side.kind {
        Kind::Own => return Ok(Box::new(own::Own::new(side)?)),
        Kind::Hub(words) => command(words, None),
        Kind::CheckerBoard(path) => command(host, Some(path)),
    };
    let command = command.ok_or(Fault::Failed("there is no command to host a library".into()))?;
    Ok(Box::new(hub::Hub::start(command, &side.options, timeout)?))
}

fn command(words: &[impl AsRef<std::ffi::OsStr>], last: Option<&String>) -> Option<Command> {
    let (program, arguments) = words.split_first()?;
    let mut command = Command::new(program);
    command.args(arguments).args(last);
    Some(command)
}
