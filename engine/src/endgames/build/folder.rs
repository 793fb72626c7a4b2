//! Writing to a folder so that, whatever happens, a file with a slice's name is whole.

use crate::endgames::error::{DatabaseError, Problem};
use crate::endgames::files::{Kind, SliceFile};
use crate::endgames::material::Material;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::Path;

/// The file that a build locks. The system frees the lock when the process ends, however it ends.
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
        let lock = File::options().create(true).write(true).truncate(false).open(path.join(LOCK));
        let lock = lock.map_err(refused)?;
        match lock.try_lock() {
            Ok(()) => Ok(Some(Self { path, _lock: lock })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(refused(error)),
        }
    }

    pub(super) fn write(
        &self,
        material: Material,
        kind: Kind,
        bytes: &[u8],
    ) -> Result<SliceFile, DatabaseError> {
        let (unfinished, path) =
            (self.path.join(UNFINISHED), self.path.join(kind.file_name(material)));
        let write = || -> io::Result<()> {
            let mut file = File::create(&unfinished)?;
            file.write_all(bytes)?;
            // Otherwise a power cut could keep the name and lose the contents.
            file.sync_all()?;
            drop(file);
            fs::rename(&unfinished, &path)
        };
        if let Err(error) = write() {
            // It only wastes room. The error to report is the first.
            let _ = fs::remove_file(&unfinished);
            return Err(Problem::Io("write the file", error).at(&path));
        }
        SliceFile::open(self.path, material, kind)
    }
}
