//! Building the databases by retrograde analysis, one pair of slices after another.

mod cell;
mod folder;
mod pair;
mod steps;

use super::files::{Kind, SliceFile, distances, verdicts};
use super::job::{Job, Progress};
use super::{databases::Databases, error::Error, index::Grid, material::Material};
use super::{table::Tables, workers::Workers};
use folder::Folder;
use std::{path::Path, thread, time::Duration};

/// How often a build that waits for another looks at the folder.
const PATIENCE: Duration = Duration::from_millis(100);

/// A build of every slice up to some number of pieces.
///
/// ```no_run
/// use crownhead::endgames::Build;
///
/// let databases = Build::new(6)
///     .threads(2)
///     .progress(|progress| eprintln!("{} of {}", progress.done, progress.total))
///     .in_folder("endgames")?;
/// # Ok::<(), crownhead::endgames::Error>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Build<'a>(Job<'a>);

impl<'a> Build<'a> {
    /// A build of every position with at most so many pieces, from 2 to 8.
    pub fn new(pieces: usize) -> Self {
        Self(Job::new(pieces))
    }

    /// Works on so many threads instead of one. More than one needs the `parallel` feature.
    /// The files are the same with any number.
    pub fn threads(self, threads: usize) -> Self {
        Self(Job { threads, ..self.0 })
    }

    /// Calls `report` before each slice, and while waiting for another build.
    pub fn progress(self, report: impl FnMut(Progress) + Send + 'a) -> Self {
        Self(Job { report: Box::new(report), ..self.0 })
    }

    /// Builds in memory, touching no folder.
    ///
    /// # Errors
    ///
    /// If the number of pieces or threads is out of range, or memory runs out.
    pub fn in_memory(self) -> Result<Databases, Error> {
        self.in_memory_beside(Databases::default())
    }

    /// Builds in memory what some databases lack, and returns them with it. Nothing is written.
    ///
    /// # Errors
    ///
    /// Those of [`in_memory`](Self::in_memory), and if a file that it needs is damaged.
    pub fn in_memory_beside(self, databases: Databases) -> Result<Databases, Error> {
        let workers = self.0.start()?;
        self.complete(databases, &workers, SliceFile::in_memory)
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
    pub fn in_folder(mut self, folder: impl AsRef<Path>) -> Result<Databases, Error> {
        let (path, workers) = (folder.as_ref(), self.0.start()?);
        let slices: Vec<_> = Material::all(self.0.pieces).collect();
        let is_there =
            |&m: &Material| Kind::ALL.iter().all(|kind| path.join(kind.file_name(m)).exists());
        let mut claimed = None;
        while claimed.is_none() && !slices.iter().all(is_there) {
            claimed = Folder::claim(path)?;
            if claimed.is_none() {
                (self.0.report)(Progress { slice: None, done: 0, total: 0 });
                thread::sleep(PATIENCE);
            }
        }
        let databases = Databases::open(path)?;
        workers.try_each(slices, |material| databases.check(material))?;
        let Some(folder) = claimed else { return Ok(databases) };
        self.complete(databases, &workers, |material, kind, bytes| {
            folder.write(material, kind, &bytes)
        })
    }

    /// Solves each pair that lacks a file, and hands the files that it lacks to `keep`.
    fn complete(
        mut self,
        mut databases: Databases,
        workers: &Workers,
        keep: impl Fn(Material, Kind, Vec<u8>) -> Result<SliceFile, Error>,
    ) -> Result<Databases, Error> {
        let mut pairs = Material::pairs(self.0.pieces);
        pairs.retain(|pair| {
            pair.with_swapped().any(|material| databases.required(material).is_err())
        });
        let mut tables = Tables::new();
        self.0.run(&pairs, |pair, later| {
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
                        databases.add(material, kind, keep(material, kind, bytes)?);
                    }
                }
            }
            Ok(())
        })?;
        Ok(databases)
    }
}
