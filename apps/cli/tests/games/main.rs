//! `pdn`, `show`, `play` and `annotate`, run as programs.

mod annotate;
mod pdn;
mod play;
mod show;

use serde_json::Value;
use std::fs::{self, File};
use std::io::{Seek, Write};
use std::process::Command;

/// A name and a comment that would do harm if they were not kept as text.
const UNRULY: &str = "[Black \"<a>&\\\"]]> \x1b[2J\u{ffff}\"]\n1. 11-15 {\x1b]0;title\x07} *\n";

/// A folder of a test's own, in which the program runs.
struct Folder(tempfile::TempDir);

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        Self(folder)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_crownhead"));
        command.current_dir(&self.0).args(arguments.split(' ')).env("CROWNHEAD_DB", "none");
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command
    }

    fn run(&self, arguments: &str, input: &str) -> Run {
        let mut stdin: File = tempfile::tempfile().unwrap();
        stdin.write_all(input.as_bytes()).and_then(|()| stdin.rewind()).unwrap();
        let output = self.command(arguments).stdin(stdin).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|b| String::from_utf8(b).unwrap());
        Run { status: output.status.code().unwrap(), stdout, stderr }
    }
}

/// Runs the program where there are no files.
fn run(arguments: &str, input: &str) -> Run {
    Folder::with(&[]).run(arguments, input)
}

impl Run {
    /// The output of a run that must have succeeded.
    #[track_caller]
    fn text(self) -> String {
        assert_eq!(self.status, 0, "{}", self.stderr);
        self.stdout
    }

    fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    fn assert_fails(&self, status: i32, cause: &str) {
        assert!(self.status == status && self.stderr.contains(cause), "{}", self.stderr);
    }
}

/// The words of a picture, which must be well-formed XML.
fn words_of(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap().to_owned()).collect()
}
