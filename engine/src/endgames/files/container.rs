//! What both kinds of file share: a header, a *body* that is read whole, and a *tail* of blocks.

use crate::endgames::error::{DatabaseError, Problem};
use crate::endgames::material::Material;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// The version of the format.
const VERSION: u32 = 1;
const MAGIC: [u8; 8] = *b"CROWNEDB";
const HEADER_LEN: u64 = 44;

/// The two files of a slice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Verdicts,
    Distances,
}

impl Kind {
    pub(crate) const ALL: [Self; 2] = [Self::Verdicts, Self::Distances];

    fn extension(self) -> &'static str {
        match self {
            Self::Verdicts => "wdl",
            Self::Distances => "dtw",
        }
    }

    pub(crate) fn file_name(self, material: Material) -> String {
        format!("{material}.{}", self.extension())
    }

    /// The part of a header that says which file this is.
    fn label(self, Material { mover, other }: Material) -> Vec<u8> {
        [self.extension().as_bytes(), &[0, mover.kings, mover.men, other.kings, other.men]].concat()
    }

    /// A whole file.
    pub(super) fn pack(self, material: Material, body: &[u8], tail: &[Vec<u8>]) -> Vec<u8> {
        let tail_len: usize = tail.iter().map(Vec::len).sum();
        let mut bytes = Vec::with_capacity(HEADER_LEN as usize + body.len() + tail_len);
        bytes.extend(MAGIC);
        bytes.extend(VERSION.to_le_bytes());
        bytes.extend(self.label(material));
        bytes.extend((body.len() as u64).to_le_bytes());
        bytes.extend((tail_len as u64).to_le_bytes());
        bytes.extend(crc32fast::hash(body).to_le_bytes());
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes.extend(body);
        tail.iter().for_each(|block| bytes.extend(block));
        bytes
    }
}

/// A file, on disk or in memory, whose header and length have been checked.
///
/// It is opened afresh for each read, so that hundreds of slices hold no descriptor.
#[derive(Clone)]
pub(crate) struct SliceFile {
    pub(super) material: Material,
    path: PathBuf,
    memory: Option<Arc<[u8]>>,
    body_len: u64,
    pub(super) tail_len: u64,
    body_checksum: u32,
}

impl SliceFile {
    /// A slice's file in a folder.
    pub(crate) fn open(
        folder: &Path,
        material: Material,
        kind: Kind,
    ) -> Result<Self, DatabaseError> {
        let path = folder.join(kind.file_name(material));
        let metadata = fs::metadata(&path).map_err(|error| unreadable(error).at(&path))?;
        if !metadata.is_file() {
            return Err(Problem::Foreign.at(&path));
        }
        Self::new(material, kind, path, None, metadata.len())
    }

    /// A file that was never written.
    pub(crate) fn in_memory(
        material: Material,
        kind: Kind,
        bytes: Vec<u8>,
    ) -> Result<Self, DatabaseError> {
        let len = bytes.len() as u64;
        Self::new(material, kind, kind.file_name(material).into(), Some(bytes.into()), len)
    }

    fn new(
        material: Material,
        kind: Kind,
        path: PathBuf,
        memory: Option<Arc<[u8]>>,
        len: u64,
    ) -> Result<Self, DatabaseError> {
        let mut file = Self { material, path, memory, body_len: 0, tail_len: 0, body_checksum: 0 };
        file.read_header(kind, len).map_err(|problem| file.error(problem))?;
        Ok(file)
    }

    fn read_header(&mut self, kind: Kind, len: u64) -> Result<(), Problem> {
        let header = self.read(0..len.min(HEADER_LEN))?;
        if header.iter().zip(MAGIC).any(|(&byte, magic)| byte != magic) {
            return Err(Problem::Foreign);
        }
        // A later format may have any header after the version, so that is read first.
        let mut fields = Fields(header.get(MAGIC.len()..).unwrap_or_default());
        let version = fields.u32().map_err(|_| Problem::Truncated)?;
        if version > VERSION {
            return Err(Problem::Newer { found: version, known: VERSION });
        }
        if len < HEADER_LEN {
            return Err(Problem::Truncated);
        }
        let label: [u8; 8] = fields.bytes()?;
        (self.body_len, self.tail_len) = (fields.u64()?, fields.u64()?);
        self.body_checksum = fields.u32()?;
        let checksum = crc32fast::hash(&header[..header.len() - fields.0.len()]);
        ensure(fields.u32()? == checksum && version == VERSION, "its header fails its checksum")?;
        if label != *kind.label(self.material) {
            return Err(Problem::Misnamed);
        }
        if len < self.len() {
            return Err(Problem::Truncated);
        }
        ensure(len == self.len(), "it is longer than it says")
    }

    /// The size of the file.
    pub(crate) fn len(&self) -> u64 {
        HEADER_LEN.saturating_add(self.body_len).saturating_add(self.tail_len)
    }

    /// A problem with this file.
    pub(crate) fn error(&self, problem: Problem) -> DatabaseError {
        problem.at(&self.path)
    }

    pub(super) fn body(&self) -> Result<Vec<u8>, Problem> {
        self.read_checked(HEADER_LEN..HEADER_LEN + self.body_len, self.body_checksum)
    }

    /// A part of the tail.
    pub(super) fn block(&self, bytes: Range<u64>, checksum: u32) -> Result<Vec<u8>, Problem> {
        let tail = HEADER_LEN + self.body_len;
        self.read_checked(tail + bytes.start..tail + bytes.end, checksum)
    }

    fn read_checked(&self, range: Range<u64>, checksum: u32) -> Result<Vec<u8>, Problem> {
        let bytes = self.read(range)?;
        ensure(crc32fast::hash(&bytes) == checksum, "its contents fail their checksum")?;
        Ok(bytes)
    }

    fn read(&self, range: Range<u64>) -> Result<Vec<u8>, Problem> {
        if let Some(bytes) = &self.memory {
            return Ok(bytes[range.start as usize..range.end as usize].to_vec());
        }
        let (len, mut bytes) = (range.end - range.start, Vec::new());
        let mut read = || {
            bytes.try_reserve_exact(usize::try_from(len).unwrap_or(usize::MAX))?;
            let mut file = File::open(&self.path)?;
            file.seek(SeekFrom::Start(range.start))?;
            file.take(len).read_to_end(&mut bytes)
        };
        if read().map_err(unreadable)? as u64 == len { Ok(bytes) } else { Err(Problem::Truncated) }
    }
}

fn unreadable(error: io::Error) -> Problem {
    Problem::Io("read the file", error)
}

/// A file that is read when it is first needed, and only once.
pub(crate) struct Lazy<T> {
    pub(crate) file: SliceFile,
    contents: OnceLock<Result<T, DatabaseError>>,
}

/// What is kept in memory of one kind of file.
pub(crate) trait Contents: Sized {
    fn parse(file: &SliceFile) -> Result<Self, Problem>;
}

impl<T: Contents> Lazy<T> {
    pub(crate) fn new(file: SliceFile) -> Self {
        Self { file, contents: OnceLock::new() }
    }

    #[inline(always)]
    pub(crate) fn read(&self) -> Result<&T, DatabaseError> {
        self.contents.get_or_init(|| self.peek()).as_ref().map_err(DatabaseError::clone)
    }

    /// Reads the file without keeping it.
    pub(crate) fn peek(&self) -> Result<T, DatabaseError> {
        T::parse(&self.file).map_err(|problem| self.file.error(problem))
    }
}

/// Takes little-endian fields from the front of some bytes.
pub(super) struct Fields<'a>(pub(super) &'a [u8]);

impl Fields<'_> {
    fn bytes<const N: usize>(&mut self) -> Result<[u8; N], Problem> {
        let (field, rest) =
            self.0.split_first_chunk().ok_or(Problem::Damaged("a part is too short"))?;
        self.0 = rest;
        Ok(*field)
    }

    pub(super) fn u16(&mut self) -> Result<u16, Problem> {
        self.bytes().map(u16::from_le_bytes)
    }

    pub(super) fn u32(&mut self) -> Result<u32, Problem> {
        self.bytes().map(u32::from_le_bytes)
    }

    pub(super) fn u64(&mut self) -> Result<u64, Problem> {
        self.bytes().map(u64::from_le_bytes)
    }
}

/// Fails, with what is wrong, unless a file's contents pass a test.
pub(super) fn ensure(holds: bool, otherwise: &'static str) -> Result<(), Problem> {
    if holds { Ok(()) } else { Err(Problem::Damaged(otherwise)) }
}
