//! The files that the commands on games read and write.

mod destination;
mod input;
mod rewrite;

pub(crate) use destination::{Destination, write_whole};
pub(crate) use input::Input;
pub(crate) use rewrite::{Rewrite, Tally};

use std::path::Path;

/// Whether two paths name one file, which need not exist yet.
pub(crate) fn is_same(one: &Path, other: &Path) -> bool {
    one == other || one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|o| o == one))
}
