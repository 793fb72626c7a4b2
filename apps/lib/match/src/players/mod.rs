//! Engines that are running, behind one interface.

mod hub;
mod library;
mod own;
mod player;
mod process;
mod status;

pub use library::host_library;
pub(crate) use player::{Choice, Fault, Player};

use crate::contestant::{Contestant, Kind};
use std::{process::Command, time::Duration};

/// Starts a side's engine. `host` is the command that runs [`host_library`], and `timeout` is how
/// long an engine may take over anything but a move.
pub(crate) fn start(
    side: &Contestant,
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
