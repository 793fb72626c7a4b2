//! `crownhead db`, and how commands find their databases.

mod commands;
// These need a home that the environment can move, signals and a shell.
#[cfg(unix)]
mod mishaps;
#[cfg(unix)]
mod set_up;

use serde_json::Value;
use std::path::Path;
use std::process::{Command, Output};
use tempfile::TempDir;

const FIRST_POSITION: &str = "W:WK19,K23:B12,K28";
const PROGRAM: &str = env!("CARGO_BIN_EXE_crownhead");

/// The program with arguments and `--db`.
fn with_db(folder: impl AsRef<Path>, arguments: &str) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(arguments.split(' ')).arg("--db").arg(folder.as_ref());
    command
}

fn built(pieces: usize) -> TempDir {
    let folder = TempDir::new().unwrap();
    text(with_db(&folder, &format!("db build --pieces {pieces}")));
    folder
}

/// The standard output of a command that succeeds.
fn text(mut command: Command) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

fn json(mut command: Command) -> Value {
    command.arg("--json");
    serde_json::from_str(&text(command)).unwrap()
}

/// The message of a command that fails on bad input.
fn complaint(mut command: Command) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    assert_eq!((status.code(), stdout), (Some(1), Vec::new()));
    String::from_utf8(stderr).unwrap()
}
