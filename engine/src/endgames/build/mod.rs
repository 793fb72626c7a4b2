//! Building the databases by retrograde analysis, one pair of slices after another.

mod cell;
mod folder;
mod pair;
mod steps;

use super::files::{Kind, SliceFile, distances, verdicts};
use super::job::{Job, Progress, each_pair, job_options};
use super::{databases::Databases, error::DatabaseError, index::Grid, material::Material};
use super::{table::Tables, workers::Workers};
use folder::Folder;
use std::{path::Path, thread, time::Duration};

/// How often a build that waits for another looks at the folder.
const PATIENCE: Duration = Duration::from_millis(100);

/// A build of every slice up to some number of pieces, with its options.
///
/// By default it runs on the calling thread.
///
/// ```
/// use crownhead::endgames::Build;
///
/// # let folder = tempfile::tempdir()?;
/// let databases = Build::new(2).in_folder_with(&folder, |progress| {
///     eprintln!("{:.0}%", 100.0 * progress.share());
/// })?;
/// assert!(databases.is_complete(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Build(Job);

impl Build {
    /// A build of every position with at most so many pieces, from 2 to
    /// [`MAX_PIECES`](super::MAX_PIECES).
    pub fn new(pieces: usize) -> Self {
        Self(Job::new(pieces))
    }

    job_options!();

    /// Builds in memory, touching no folder.
    ///
    /// # Errors
    ///
    /// If an option is out of range, memory runs out, or the build is stopped.
    pub fn in_memory(&self) -> Result<Databases, DatabaseError> {
        self.in_memory_with(|_| {})
    }

    /// Builds in memory, and reports each slice that it begins on the calling thread.
    ///
    /// # Errors
    ///
    /// Those of [`in_memory`](Self::in_memory).
    pub fn in_memory_with(
        &self,
        mut on_progress: impl FnMut(Progress),
    ) -> Result<Databases, DatabaseError> {
        let workers = self.0.start()?;
        self.complete(Databases::default(), &workers, &mut on_progress, &SliceFile::in_memory)
    }

    /// Builds in memory what some databases lack, and returns them with it. Nothing is written.
    ///
    /// # Errors
    ///
    /// Those of [`in_memory`](Self::in_memory), and if a file that it needs is damaged.
    pub fn in_memory_beside(&self, databases: Databases) -> Result<Databases, DatabaseError> {
        self.complete(databases, &self.0.start()?, &mut |_| {}, &SliceFile::in_memory)
    }

    /// Builds what a folder lacks, making the folder if need be, and returns all that it holds.
    ///
    /// A build that was cut short goes on from its finished files. While another build writes to
    /// the folder this one waits, until the other ends or has made all that this one wants.
    ///
    /// # Errors
    ///
    /// Those of [`in_memory`](Self::in_memory); if the folder cannot be written; and if a file that
    /// is already there is truncated, damaged, foreign or newer. No file is ever overwritten.
    pub fn in_folder(&self, folder: impl AsRef<Path>) -> Result<Databases, DatabaseError> {
        self.in_folder_with(folder, |_| {})
    }

    /// Builds in a folder, and reports on the calling thread each slice that it begins and each
    /// moment that it waits for another build.
    ///
    /// # Errors
    ///
    /// Those of [`in_folder`](Self::in_folder).
    pub fn in_folder_with(
        &self,
        folder: impl AsRef<Path>,
        mut on_progress: impl FnMut(Progress),
    ) -> Result<Databases, DatabaseError> {
        let (path, workers) = (folder.as_ref(), self.0.start()?);
        let slices: Vec<_> = Material::all(self.0.pieces).collect();
        let is_there =
            |&m: &Material| Kind::ALL.iter().all(|kind| path.join(kind.file_name(m)).exists());
        let mut claimed = None;
        while claimed.is_none() && !slices.iter().all(is_there) {
            workers.check_control()?;
            claimed = Folder::claim(path)?;
            if claimed.is_none() {
                on_progress(Progress::WAITING);
                thread::sleep(PATIENCE);
            }
        }
        let databases = Databases::open(path)?;
        databases.check(&slices, &workers)?;
        let Some(folder) = claimed else { return Ok(databases) };
        self.complete(databases, &workers, &mut on_progress, &|material, kind, bytes| {
            folder.write(material, kind, &bytes)
        })
    }

    /// Solves each pair that lacks a file, and hands the files that it lacks to `keep`.
    ///
    /// Not generic, so that the solver is compiled with this crate and not again by each caller.
    fn complete(
        &self,
        mut databases: Databases,
        workers: &Workers,
        on_progress: &mut dyn FnMut(Progress),
        keep: &dyn Fn(Material, Kind, Vec<u8>) -> Result<SliceFile, DatabaseError>,
    ) -> Result<Databases, DatabaseError> {
        let mut pairs = Material::pairs(self.0.pieces);
        pairs.retain(|pair| {
            pair.with_swapped().any(|material| databases.required(material).is_err())
        });
        let mut tables = Tables::new();
        each_pair(&pairs, on_progress, |pair, later| {
            tables.prepare(pair, later, &databases, workers)?;
            pair::solve(pair, &mut tables, workers)?;
            for material in pair.with_swapped() {
                let (table, grid) =
                    (tables.get(material).expect("it is solved"), Grid::new(material));
                for kind in Kind::ALL {
                    if !databases.has(material, kind) {
                        let bytes = match kind {
                            Kind::Verdicts => verdicts::encode(table, &grid, workers),
                            Kind::Distances => distances::encode(table, &grid, workers),
                        };
                        databases.add(keep(material, kind, bytes)?);
                    }
                }
            }
            Ok(())
        })?;
        Ok(databases)
    }
}
