//! The conversation with the player: for people, or as a line of JSON for each thing said.

use crate::diagram::{self, Diagram};
use crate::output::Output;
use crownhead::{Color, Game};
use serde_json::json;
use std::io::{self, BufRead, IsTerminal, Read, Write};

/// No command is anywhere near this long.
const MAX_LINE_BYTES: u64 = 4096;

#[derive(Debug)]
pub(super) struct Screen<'a> {
    output: &'a mut Output,
    in_color: bool,
    pub(super) bottom: Color,
}

impl<'a> Screen<'a> {
    pub(super) fn new(output: &'a mut Output, bottom: Color) -> Self {
        Self { output, in_color: diagram::wants_color(), bottom }
    }

    pub(super) fn say(&mut self, message: &str) -> io::Result<()> {
        match self.output.wants_json() {
            true => self.output.json(&json!({ "message": message })),
            false => writeln!(self.output, "{message}"),
        }
    }

    /// Says what went wrong, which may quote what was typed.
    pub(super) fn refuse(&mut self, error: &anyhow::Error) -> io::Result<()> {
        let reason = format!("{error:#}").replace(char::is_control, "�");
        if self.output.wants_json() {
            return self.output.json(&json!({ "error": reason }));
        }
        let (first, rest) = reason.split_at(reason.chars().next().map_or(0, char::len_utf8));
        self.say(&format!("{}{rest}.", first.to_uppercase()))
    }

    pub(super) fn board(&mut self, game: &Game) -> io::Result<()> {
        let diagram = Diagram::new(game, self.bottom);
        if !self.output.wants_json() {
            return write!(self.output, "\n{}", diagram.to_text(self.in_color));
        }
        let mut value = diagram.to_json();
        value["outcome"] = json!(game.outcome());
        self.output.json(&value)
    }

    /// The next line that is typed, or `None` once the input has ended.
    pub(super) fn ask(&mut self, prompt: &str) -> io::Result<Option<String>> {
        let is_for_people = !self.output.wants_json();
        if is_for_people {
            write!(self.output, "{prompt}> ")?;
        }
        self.output.flush()?;
        let (mut stdin, mut line) = (io::stdin().lock(), Vec::new());
        if stdin.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? as u64
            == MAX_LINE_BYTES
        {
            return Err(io::Error::other(format!("a line is longer than {MAX_LINE_BYTES} bytes")));
        }
        // Only a terminal echoes the line break.
        if is_for_people && (line.is_empty() || !stdin.is_terminal()) {
            writeln!(self.output)?;
        }
        let text = String::from_utf8_lossy(&line);
        Ok((!line.is_empty()).then(|| text.trim_start_matches('\u{feff}').trim().to_owned()))
    }
}
