//! The one way to lock a file and the one way to replace it.
//!
//! This module is internal to Crownhead's own programs, and any release may change it.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::Path;

/// Opens or makes a file for one writer, or returns `None` if another has it. The system lets go
/// when the file is closed, however the process ends.
pub fn lock(path: &Path) -> io::Result<Option<File>> {
    let file = File::options().read(true).append(true).create(true).open(path)?;
    // Some file systems have no locks, which is no reason not to work.
    Ok((!matches!(file.try_lock(), Err(TryLockError::WouldBlock))).then_some(file))
}

/// Writes a file whole or not at all. It is called `unfinished`, in the same folder, until it is.
pub fn replace(path: &Path, unfinished: &Path, mut contents: impl Read) -> io::Result<()> {
    // One that a killed run left, or the remains of this one, would only waste room.
    let discard = || drop(fs::remove_file(unfinished));
    discard();
    let mut write = || {
        let mut file = File::create_new(unfinished)?;
        if let Ok(old) = fs::metadata(path) {
            file.set_permissions(old.permissions())?;
        }
        io::copy(&mut contents, &mut file)?;
        // Otherwise a power cut could keep the name and lose the contents.
        file.sync_all()
    };
    write().and_then(|()| fs::rename(unfinished, path)).inspect_err(|_| discard())
}
