//! The files of a slice, as `docs/endgame-format.md` describes them.

mod container;
pub(super) mod distances;
mod phrases;
pub(super) mod verdicts;

use super::error::{DatabaseError, Problem};
pub(super) use container::{Kind, SliceFile, VERSION};
use std::sync::OnceLock;

/// A file that is read when it is first needed, and only once.
pub(super) struct Lazy<T> {
    pub(super) file: SliceFile,
    contents: OnceLock<Result<T, DatabaseError>>,
}

/// What is kept in memory of one kind of file.
pub(super) trait Contents: Sized {
    fn parse(file: &SliceFile) -> Result<Self, Problem>;
}

impl<T: Contents> Lazy<T> {
    pub(super) fn new(file: SliceFile) -> Self {
        Self { file, contents: OnceLock::new() }
    }

    #[inline(always)]
    pub(super) fn read(&self) -> Result<&T, DatabaseError> {
        self.contents.get_or_init(|| self.peek()).as_ref().map_err(DatabaseError::clone)
    }

    /// Reads the file without keeping it.
    pub(super) fn peek(&self) -> Result<T, DatabaseError> {
        T::parse(&self.file).map_err(|problem| self.file.error(problem))
    }
}

/// Takes little-endian fields from the front of some bytes.
struct Fields<'a>(&'a [u8]);

impl Fields<'_> {
    fn bytes<const N: usize>(&mut self) -> Result<[u8; N], Problem> {
        let (field, rest) =
            self.0.split_first_chunk().ok_or(Problem::Damaged("a part is too short"))?;
        self.0 = rest;
        Ok(*field)
    }

    fn u16(&mut self) -> Result<u16, Problem> {
        self.bytes().map(u16::from_le_bytes)
    }

    fn u32(&mut self) -> Result<u32, Problem> {
        self.bytes().map(u32::from_le_bytes)
    }

    fn u64(&mut self) -> Result<u64, Problem> {
        self.bytes().map(u64::from_le_bytes)
    }
}

/// Fails, with what is wrong, unless a file's contents pass a test.
fn ensure(holds: bool, otherwise: &'static str) -> Result<(), Problem> {
    if holds { Ok(()) } else { Err(Problem::Damaged(otherwise)) }
}
