//! Why weights cannot be loaded.

use super::file::Problem;
use std::fmt;
use std::path::{Path, PathBuf};

/// Why weights cannot be loaded. The message names the file, if there is one.
///
/// The [`source`](std::error::Error::source) of an [`Io`](WeightsErrorKind::Io) error is the
/// system's.
#[derive(Debug)]
pub struct WeightsError {
    pub(super) problem: Problem,
    pub(super) path: Option<PathBuf>,
}

/// The sorts of [`WeightsError`] that call for different remedies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WeightsErrorKind {
    /// The system could not read the file.
    Io,
    /// The bytes fail their checksum, or break a rule of the format.
    Damaged,
    /// The bytes do not begin as a weights file does.
    Foreign,
    /// The bytes are in a later release's format.
    Newer,
}

impl WeightsError {
    /// What sort of error it is.
    pub fn kind(&self) -> WeightsErrorKind {
        match self.problem {
            Problem::Io(_) => WeightsErrorKind::Io,
            Problem::Foreign => WeightsErrorKind::Foreign,
            Problem::Newer(_) => WeightsErrorKind::Newer,
            Problem::TooLarge | Problem::Damaged | Problem::Malformed(_) => {
                WeightsErrorKind::Damaged
            }
        }
    }

    /// The file at fault.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }
}

impl fmt::Display for WeightsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path() {
            Some(path) => write!(f, "cannot load the weights in {}", path.display())?,
            None => f.write_str("cannot load the weights file")?,
        }
        write!(f, ": {}", self.problem)
    }
}

impl std::error::Error for WeightsError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.problem.source()
    }
}
