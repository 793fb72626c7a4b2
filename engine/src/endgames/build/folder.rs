//! Writing to a folder so that, whatever happens, a file with a slice's name is whole.

use crate::endgames::error::{DatabaseError, Problem};
use crate::endgames::files::{Kind, SliceFile};
use crate::endgames::material::Material;
use crate::files;
use std::fs::{self, File};
use std::path::Path;

/// The file that a build locks.
const LOCK: &str = "build.lock";
/// Where a file is written before it gets its name. There is one writer, so one name will do.
const UNFINISHED: &str = "build.part";

/// A folder that no other build can write to.
pub(super) struct Folder<'a> {
    path: &'a Path,
    _lock: File,
}

impl<'a> Folder<'a> {
    /// Makes and locks a folder, or returns `None` if another build has it.
    pub(super) fn claim(path: &'a Path) -> Result<Option<Self>, DatabaseError> {
        // An empty path is "made" without complaint, and its files would land in the current folder.
        let made = fs::create_dir_all(path).and_then(|()| fs::metadata(path));
        made.map_err(|error| Problem::Io("make the folder", error).at(path))?;
        let refused = |error| Problem::Io("lock the folder for writing", error).at(path);
        let lock = files::lock(&path.join(LOCK)).map_err(refused)?;
        Ok(lock.map(|lock| Self { path, _lock: lock }))
    }

    pub(super) fn write(
        &self,
        material: Material,
        kind: Kind,
        bytes: &[u8],
    ) -> Result<SliceFile, DatabaseError> {
        let path = self.path.join(kind.file_name(material));
        let written = files::replace(&path, &self.path.join(UNFINISHED), bytes);
        written.map_err(|error| Problem::Io("write the file", error).at(&path))?;
        SliceFile::open(self.path, material, kind)
    }
}
