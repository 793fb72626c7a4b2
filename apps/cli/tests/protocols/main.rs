//! `crownhead hub` and `crownhead match`, run as programs.

#[cfg(unix)]
mod forfeits;
mod hub;
mod matches;
mod resuming;

use serde_json::Value;
use std::path::PathBuf;
use std::process::{Command, Output};

const PROGRAM: &str = env!("CARGO_BIN_EXE_crownhead");

/// This program as a side of a match.
fn hub_side() -> String {
    format!("hub:'{}' hub", PROGRAM.replace(',', ",,"))
}

/// A folder of a test's own, in which its matches run.
struct Folder(PathBuf);

impl Folder {
    fn new(name: &str) -> Self {
        let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("protocols").join(name);
        let _ = std::fs::remove_dir_all(&path);
        std::fs::create_dir_all(&path).unwrap();
        Self(path)
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.0.join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.join(name)).unwrap_or_default()
    }

    fn command(&self, sides: [&str; 2], options: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command.current_dir(&self.0).arg("match").args(sides).args(options.split_whitespace());
        command
    }

    fn run(&self, sides: [&str; 2], options: &str) -> Output {
        self.command(sides, options).output().unwrap()
    }

    /// The result of a match that must succeed.
    fn play(&self, sides: [&str; 2], options: &str) -> Value {
        let output = self.run(sides, &format!("{options} --json"));
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    fn assert_refused(&self, sides: [&str; 2], options: &str, status: i32, cause: &str) {
        let output = self.run(sides, options);
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(status), "{sides:?} {options}: {message}");
        assert!(message.contains(cause) && output.stdout.is_empty(), "{options}: {message}");
    }
}
