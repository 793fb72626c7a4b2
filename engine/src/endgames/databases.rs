//! The set of slices that can be probed, wherever their files are.

use super::error::{DatabaseError, Problem};
use super::files::distances::{BlockCache, Distances};
use super::files::{Kind, Lazy, SliceFile, verdicts::Verdicts};
use super::material::{ByMaterial, MAX_PIECES, Material};
use super::storage::{OnDisk, Storage};
use super::{stats::Stats, workers::Workers};
use std::path::{Path, PathBuf};
use std::{fmt, fs, sync::Arc};

/// Endgame databases, ready to be probed from any number of threads.
///
/// A win/draw/loss file is read, checked and kept, still compressed, when it is first needed or
/// by [`preload`](Self::preload). Distances are read a block at a time. No file is memory-mapped, so one
/// that changes on disk gives an error and never a crash. A read that failed is tried again
/// at the next need.
///
/// ```
/// use crownhead::endgames::{Databases, Value};
///
/// # let folder = tempfile::tempdir()?;
/// # crownhead::endgames::Build::new(2).in_folder(&folder)?;
/// let databases = Databases::open(&folder)?;
/// assert_eq!(databases.value("B:WK29:BK18".parse()?)?, Some(Value::Win(3)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Databases {
    folder: PathBuf,
    max_pieces: usize,
    pub(super) verdicts: ByMaterial<Lazy<Verdicts>>,
    pub(super) distances: ByMaterial<Lazy<Distances>>,
    pub(super) blocks: BlockCache,
}

impl Databases {
    /// The databases in a folder, which may have any of the files or none.
    ///
    /// # Errors
    ///
    /// If the folder cannot be read, or a file with a slice's name is truncated, foreign, newer or
    /// damaged in its header. Damage further in is an error of the probe that meets it.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, DatabaseError> {
        Self::open_up_to(folder, MAX_PIECES)
    }

    /// The databases in a folder that have at most so many pieces. Other files are not looked at.
    ///
    /// # Errors
    ///
    /// Those of [`open`](Self::open).
    pub fn open_up_to(folder: impl AsRef<Path>, pieces: usize) -> Result<Self, DatabaseError> {
        let folder = folder.as_ref();
        fs::read_dir(folder).map_err(|error| Problem::Io("read the folder", error).at(folder))?;
        Self::found_in(Arc::new(OnDisk(folder.into())), folder, pieces.min(MAX_PIECES))
    }

    /// The databases in any [`Storage`], which may have any of the files or none.
    ///
    /// # Errors
    ///
    /// Those of [`open`](Self::open). An error's [`path`](DatabaseError::path) is the file's name.
    pub fn from_storage(storage: impl Storage + 'static) -> Result<Self, DatabaseError> {
        Self::found_in(Arc::new(storage), Path::new(""), MAX_PIECES)
    }

    fn found_in(
        storage: Arc<dyn Storage>,
        folder: &Path,
        pieces: usize,
    ) -> Result<Self, DatabaseError> {
        let mut databases = Self { folder: folder.to_owned(), ..Self::default() };
        for material in Material::all(pieces) {
            for kind in Kind::ALL {
                if let Some(file) = SliceFile::find(storage.clone(), folder, material, kind)? {
                    databases.add(file);
                }
            }
        }
        Ok(databases)
    }

    /// The databases in some bytes, which are copied: any of their files, end to end in any order,
    /// as [`to_bytes`](Self::to_bytes) gives them. [`is_complete`](Self::is_complete) tells whether
    /// one is lacking.
    ///
    /// ```
    /// use crownhead::endgames::{Build, Databases, Value};
    ///
    /// let kept: Vec<u8> = Build::new(2).in_memory()?.to_bytes()?;
    /// let databases = Databases::from_bytes(&kept)?;
    /// assert!(databases.is_complete(2));
    /// assert_eq!(databases.value("B:WK29:BK18".parse()?)?, Some(Value::Win(3)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`open`](Self::open).
    pub fn from_bytes(mut bytes: &[u8]) -> Result<Self, DatabaseError> {
        let mut databases = Self::default();
        while !bytes.is_empty() {
            databases.add(SliceFile::split_off(&mut bytes)?);
        }
        Ok(databases)
    }

    /// All the files, end to end, for [`from_bytes`](Self::from_bytes). Four pieces take 1.5 MB.
    ///
    /// # Errors
    ///
    /// If a file is unreadable.
    pub fn to_bytes(&self) -> Result<Vec<u8>, DatabaseError> {
        let verdicts = self.verdicts.items().map(|verdicts| &verdicts.file);
        let mut bytes = Vec::new();
        for file in verdicts.chain(self.distances.items().map(|distances| &distances.file)) {
            bytes.extend(file.bytes()?);
        }
        Ok(bytes)
    }

    /// Reads now what would be read at first need: every win/draw/loss file, and the table of
    /// contents of every distance file. A second call reads nothing.
    ///
    /// [`verdict`](Self::verdict) then touches no file and cannot fail, and [`value`](Self::value)
    /// reads only small blocks. It takes up to twice [`verdict_bytes`](Self::verdict_bytes) of
    /// memory for the verdicts; to take less, use [`open_up_to`](Self::open_up_to).
    ///
    /// # Errors
    ///
    /// If a file is unreadable or damaged.
    pub fn preload(&self) -> Result<(), DatabaseError> {
        self.verdicts.items().try_for_each(|verdicts| verdicts.read().map(drop))?;
        self.distances.items().try_for_each(|distances| distances.read().map(drop))
    }

    /// The most pieces in any slice, or 0 with no slice. There is no use in probing more.
    #[inline]
    pub fn max_pieces(&self) -> usize {
        self.max_pieces
    }

    /// Whether no file is missing for any position with at most so many pieces.
    pub fn is_complete(&self, pieces: usize) -> bool {
        pieces <= MAX_PIECES
            && Material::all(pieces).all(|material| self.required(material).is_ok())
    }

    /// The figures of every slice, fewest pieces first and then fewest men.
    ///
    /// # Errors
    ///
    /// If a win/draw/loss file is unreadable or damaged.
    pub fn stats(&self) -> Result<Vec<Stats>, DatabaseError> {
        let mut slices: Vec<_> = Material::all(self.max_pieces).collect();
        slices.sort_by_key(|material| (material.pieces(), material.men()));
        let files = slices.into_iter().filter_map(|material| self.verdicts.get(material));
        files.map(|verdicts| Ok(verdicts.peek()?.stats)).collect()
    }

    /// The size of the win/draw/loss files, in bytes.
    pub fn verdict_bytes(&self) -> u64 {
        self.verdicts.items().map(|verdicts| verdicts.file.len()).sum()
    }

    /// The size of the distance files, in bytes.
    pub fn distance_bytes(&self) -> u64 {
        self.distances.items().map(|distances| distances.file.len()).sum()
    }

    pub(super) fn add(&mut self, file: SliceFile) {
        let material = file.material;
        self.max_pieces = self.max_pieces.max(material.pieces());
        match file.kind {
            Kind::Verdicts => self.verdicts.set(material, Some(Lazy::new(file))),
            Kind::Distances => self.distances.set(material, Some(Lazy::new(file))),
        }
    }

    pub(super) fn has(&self, material: Material, kind: Kind) -> bool {
        match kind {
            Kind::Verdicts => self.verdicts.get(material).is_some(),
            Kind::Distances => self.distances.get(material).is_some(),
        }
    }

    /// Both files of a slice.
    pub(super) fn required(
        &self,
        material: Material,
    ) -> Result<(&Lazy<Verdicts>, &Lazy<Distances>), DatabaseError> {
        let missing = |kind: Kind| kind.missing(&self.folder, material);
        Ok((
            self.verdicts.get(material).ok_or_else(|| missing(Kind::Verdicts))?,
            self.distances.get(material).ok_or_else(|| missing(Kind::Distances))?,
        ))
    }

    /// Checks all of some slices' files that are there against their checksums.
    pub(super) fn check(
        &self,
        slices: &[Material],
        workers: &Workers,
    ) -> Result<(), DatabaseError> {
        workers.try_each(slices.to_vec(), |material| {
            self.verdicts.get(material).map(Lazy::peek).transpose()?;
            self.distances.get(material).map_or(Ok(()), |distances| distances.peek()?.check())
        })
    }
}

impl Default for Databases {
    /// Databases without a slice.
    fn default() -> Self {
        Self {
            folder: PathBuf::new(),
            max_pieces: 0,
            verdicts: ByMaterial::new(),
            distances: ByMaterial::new(),
            blocks: BlockCache::default(),
        }
    }
}

impl fmt::Debug for Databases {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Databases")
            .field("folder", &self.folder)
            .field("max_pieces", &self.max_pieces)
            .finish_non_exhaustive()
    }
}
