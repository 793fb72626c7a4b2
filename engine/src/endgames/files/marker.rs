//! The file, such as `3v1.built`, that tells of one-sided endings in a folder.
//!
//! Without it, a folder that has lost all of those endings would look like one that was built with
//! a limit on a side's pieces.

use crate::endgames::material::Material;
use std::path::{Path, PathBuf};

pub(in crate::endgames) const TEXT: &str = "crownhead-built-1\n";

/// The marker that goes with a slice. Only a one-sided slice of kings alone has one: it is the first
/// of its numbers of pieces to be built, so no two parts of a build write the same marker.
pub(in crate::endgames) fn path(folder: &Path, material: Material) -> Option<PathBuf> {
    let larger = material.larger_side();
    let smaller = material.pieces() - larger;
    let has_marker = material.men() == 0 && larger >= smaller + 2;
    // Databases in memory have an empty path.
    let has_folder = !folder.as_os_str().is_empty();
    (has_marker && has_folder).then(|| folder.join(format!("{larger}v{smaller}.built")))
}
