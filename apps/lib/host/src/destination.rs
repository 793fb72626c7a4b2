//! An output file that appears whole or not at all.

use anyhow::{Context, Result};
use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

/// These lead to a regular file when the shell has redirected them, but that is not ours to replace.
const OPEN_STREAMS: [&str; 3] = ["/dev/stdout", "/dev/stderr", "/dev/fd"];

/// What is written goes to a file with no name, which vanishes however the program ends, and takes
/// the path's place only in [`finish`](Self::finish). So the path may be that of the input.
#[derive(Debug)]
pub struct Destination {
    path: PathBuf,
    file: BufWriter<File>,
    /// A device or a named pipe cannot be replaced, and is written as it is.
    is_direct: bool,
}

impl Destination {
    /// Fails now, before any work is done, if the path cannot be written.
    pub fn create(path: &Path) -> Result<Self> {
        let open = || {
            let is_open_stream = OPEN_STREAMS.iter().any(|stream| path.starts_with(stream));
            let is_direct = path.exists() && (is_open_stream || !path.is_file());
            let existing = path.exists().then(|| File::options().append(true).open(path));
            // A link stays a link, and what it points to is replaced.
            let path = path.canonicalize().unwrap_or_else(|_| path.into());
            let file = match existing.transpose()? {
                Some(file) if is_direct => file,
                _ => tempfile::tempfile_in(folder_of(&path))?,
            };
            io::Result::Ok(Self { path, file: BufWriter::new(file), is_direct })
        };
        open().with_context(|| cannot_write(path))
    }

    /// Puts the file in its place.
    pub fn finish(mut self) -> Result<()> {
        let finished = self.flush().and_then(|()| self.take_place());
        finished.with_context(|| cannot_write(&self.path))
    }

    fn take_place(&mut self) -> io::Result<()> {
        if self.is_direct {
            return Ok(());
        }
        let unfinished = folder_of(&self.path).join(format!(".crownhead-{}", std::process::id()));
        self.file.rewind()?;
        crownhead::files::replace(&self.path, &unfinished, self.file.get_mut())
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let name = |error: io::Error| format!("{}: {error}", cannot_write(&self.path));
        self.file.write(bytes).map_err(|error| io::Error::new(error.kind(), name(error)))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Writes a file whole or not at all.
pub fn write_whole(path: &Path, text: &str) -> Result<()> {
    let mut destination = Destination::create(path)?;
    destination.write_all(text.as_bytes())?;
    destination.finish()
}

/// Whether two paths name one file, which need not exist yet.
pub fn is_same(one: &Path, other: &Path) -> bool {
    resolved(one) == resolved(other)
}

fn resolved(path: &Path) -> PathBuf {
    let in_folder = || Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_folder).unwrap_or_else(|| path.into())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
