//! Standard output, for people or as JSON.

use crownhead::Variant;
use crownhead_host::{interrupt, tell};
use std::io::{self, ErrorKind, IsTerminal, Write};

/// Where results go. Unlike `println!`, writing here returns an error when the pipe is closed.
///
/// What is written may quote a name or an input, which must not steer the terminal. So control
/// characters are replaced, or escaped in JSON, unless they are written [`verbatim`](Self::verbatim).
#[derive(Debug)]
pub(crate) struct Output {
    json: bool,
    is_data: bool,
    outlives_reader: bool,
}

impl Output {
    pub(crate) fn new(json: bool) -> Self {
        Self { json, is_data: false, outlives_reader: false }
    }

    pub(crate) fn wants_json(&self) -> bool {
        self.json
    }

    /// Leaves all that follows as it is, unless it is bound for a terminal.
    pub(crate) fn carry_data(&mut self) {
        self.is_data = !self.json && !io::stdout().is_terminal();
    }

    /// Makes a closed pipe no error, for a command that has a file to write as well.
    pub(crate) fn outlive_reader(&mut self) {
        self.outlives_reader = true;
    }

    /// Writes a value as one line.
    pub(crate) fn json(&mut self, value: &serde_json::Value) -> io::Result<()> {
        writeln!(self, "{value}")
    }

    /// Writes the program's own colours, or other bytes that it vouches for.
    pub(crate) fn verbatim(&mut self, bytes: impl AsRef<[u8]>) -> io::Result<()> {
        io::stdout().write_all(bytes.as_ref()).or_else(|error| self.failure(error))
    }

    fn failure(&self, error: io::Error) -> io::Result<()> {
        match error.kind() {
            ErrorKind::BrokenPipe if self.outlives_reader => Ok(()),
            // After a hang-up the terminal is gone.
            _ if self.outlives_reader && interrupt::was_pressed() => Ok(()),
            kind => Err(io::Error::new(kind, format!("cannot write to standard output: {error}"))),
        }
    }
}

impl Write for Output {
    /// Takes whole characters.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.is_data || bytes.iter().all(|byte| matches!(byte, b' '..=b'~' | b'\n')) {
            return self.verbatim(bytes).map(|()| bytes.len());
        }
        let mut shown = String::with_capacity(bytes.len());
        for c in String::from_utf8_lossy(bytes).chars() {
            match crownhead_host::is_unprintable(c) {
                true if self.json => shown += &format!("\\u{:04x}", c as u32),
                true => shown.push('�'),
                false => shown.push(c),
            }
        }
        self.verbatim(shown).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush().or_else(|error| self.failure(error))
    }
}

/// The result of two steps that were both tried. If both failed, the first failure is told now.
pub(crate) fn after<T>(first: anyhow::Result<()>, second: anyhow::Result<T>) -> anyhow::Result<T> {
    match (first, second) {
        (Err(first), Err(second)) => {
            tell(format_args!("error: {first:#}"));
            Err(second)
        }
        (first, second) => first.and(second),
    }
}

/// A JSON object with the key `variant`, unless that is American, whose objects have never had it.
pub(crate) fn with_variant(mut object: serde_json::Value, variant: Variant) -> serde_json::Value {
    if variant != Variant::American {
        object["variant"] = variant.name().into();
    }
    object
}
