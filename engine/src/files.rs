//! The one way to lock a file and the one way to replace it.
//!
//! This module is internal to Crownhead's own programs, and any release may change it.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

/// Opens or makes a file for one writer and any readers, or returns `None` if another writer has
/// it. The system lets go when the file is closed, however the process ends.
#[cfg(not(windows))]
pub fn lock(path: &Path) -> io::Result<Option<File>> {
    let file = File::options().read(true).append(true).create(true).open(path)?;
    // Some file systems have no locks, which is no reason not to work.
    Ok((!matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock))).then_some(file))
}

/// A lock on Windows would shut readers out, so there the file is only shared for reading.
#[cfg(windows)]
pub fn lock(path: &Path) -> io::Result<Option<File>> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    let mut options = File::options();
    // A handle that only appends could not shorten the file.
    options.read(true).write(true).create(true).truncate(false).share_mode(FILE_SHARE_READ);
    match options.open(path) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
        opened => opened.map(Some),
    }
}

/// Writes a file whole or not at all. It is called `unfinished`, in the same folder, until it is.
pub fn replace(path: &Path, unfinished: &Path, contents: impl Read) -> io::Result<()> {
    replace_if(path, unfinished, contents, || Ok(()))
}

/// The same, unless a last look at the old file, when the new one is ready, gives an error.
pub fn replace_if(
    path: &Path,
    unfinished: &Path,
    mut contents: impl Read,
    last_look: impl FnOnce() -> io::Result<()>,
) -> io::Result<()> {
    // One that a killed run left, or the remains of this one, would only waste room.
    let discard = || drop(fs::remove_file(unfinished));
    discard();
    let write = || {
        let mut file = File::create_new(unfinished)?;
        inherit(&file, path);
        io::copy(&mut contents, &mut file)?;
        // Otherwise a power cut could keep the name and lose the contents.
        file.sync_all()?;
        drop(file);
        last_look()?;
        fs::rename(unfinished, path)
    };
    write().inspect_err(|_| discard())
}

/// Gives a file the group, owner and mode of another, as far as the system allows each.
pub fn inherit(file: &File, from: &Path) {
    let Ok(old) = fs::metadata(from) else { return };
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = (fchown(file, None, Some(old.gid())), fchown(file, Some(old.uid()), None));
    }
    let _ = file.set_permissions(old.permissions());
}
