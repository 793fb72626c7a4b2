//! Wrong usage that shows only after the arguments have been read.

use std::fmt::Display;

/// An error that ends the program as clap's own do, with the status 2.
pub(crate) fn error(message: impl Display) -> anyhow::Error {
    clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, format!("{message}\n")).into()
}
