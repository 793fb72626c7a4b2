//! Writing to a folder so that, whatever happens, a file with a slice's name is whole.

use crate::endgames::error::{DatabaseError, Problem};
use crate::endgames::files::{Kind, SliceFile};
use crate::endgames::material::Material;
use crate::files;
use std::fs::{self, File};
use std::path::Path;

/// A folder in which no other build is making the same files.
pub(super) struct Folder<'a> {
    path: &'a Path,
    /// What its lock is called, and a file until it is whole: `build`, or the one slice to be built.
    writer: String,
    _lock: File,
}

impl<'a> Folder<'a> {
    /// Makes a folder and locks it for all slices or for one. `None` if another build has that lock.
    pub(super) fn claim(
        path: &'a Path,
        slice: Option<Material>,
    ) -> Result<Option<Self>, DatabaseError> {
        // An empty path is "made" without complaint, and its files would land in the current folder.
        let made = fs::create_dir_all(path).and_then(|()| fs::metadata(path));
        made.map_err(|error| Problem::Io("make the folder", error).at(path))?;
        let refused = |error| Problem::Io("lock the folder for writing", error).at(path);
        let writer = slice.map_or("build".into(), |slice| slice.to_string());
        let lock = files::lock(&path.join(format!("{writer}.lock"))).map_err(refused)?;
        Ok(lock.map(|lock| Self { path, writer, _lock: lock }))
    }

    pub(super) fn write(
        &self,
        material: Material,
        kind: Kind,
        bytes: &[u8],
    ) -> Result<SliceFile, DatabaseError> {
        let path = self.path.join(kind.file_name(material));
        let written =
            files::replace(&path, &self.path.join(format!("{}.part", self.writer)), bytes);
        written.map_err(|error| Problem::Io("write the file", error).at(&path))?;
        SliceFile::open(self.path, material, kind)
    }
}
