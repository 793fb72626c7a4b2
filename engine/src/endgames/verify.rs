//! Checks every stored value against the values after the position's legal moves.
//!
//! It reads the files as they are and plays forward with the ordinary move generator. It uses
//! nothing of the builder's: no backward step, no counter, no order of solving. That is a proof, by
//! induction on the distance: only the true values agree with their successors everywhere.

use super::error::{Error, Problem};
use super::files::verdicts::is_left_out;
use super::job::{Job, Progress};
use super::{databases::Databases, index::Grid, material::Material, stats::Stats};
use super::{table::Tables, workers::Workers};

/// The indices that a thread checks at a time.
const TASK: u64 = 1 << 16;

/// A check of databases, from the checksums to every value.
///
/// ```
/// use crownhead::endgames::{Build, Verify};
///
/// let databases = Build::new(2).in_memory()?;
/// assert_eq!(Verify::new(databases.max_pieces()).run(&databases)?, 3488);
/// # Ok::<(), crownhead::endgames::Error>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Verify<'a>(Job<'a>);

impl<'a> Verify<'a> {
    /// A check of every position with at most so many pieces.
    pub fn new(pieces: usize) -> Self {
        Self(Job::new(pieces))
    }

    /// Works on so many threads instead of one. More than one needs the `parallel` feature.
    pub fn threads(self, threads: usize) -> Self {
        Self(Job { threads, ..self.0 })
    }

    /// Calls `report` before each slice.
    pub fn progress(self, report: impl FnMut(Progress) + Send + 'a) -> Self {
        Self(Job { report: Box::new(report), ..self.0 })
    }

    /// Runs the check, and returns the number of positions.
    ///
    /// # Errors
    ///
    /// At the first file that is missing, unreadable, damaged or wrong.
    pub fn run(mut self, databases: &Databases) -> Result<u64, Error> {
        let workers = self.0.start()?;
        // What can be found in a second should not be found after minutes.
        for material in Material::all(self.0.pieces) {
            databases.required(material)?;
            databases.check(material)?;
        }
        let mut tables = Tables::new();
        self.0.run(&Material::pairs(self.0.pieces), |pair, later| {
            tables.prepare(pair, later, databases, &workers)?;
            pair.with_swapped()
                .try_for_each(|material| tables.load(material, databases, &workers))?;
            pair.with_swapped()
                .try_for_each(|material| check(material, &tables, databases, &workers))
        })
    }
}

fn check(
    material: Material,
    tables: &Tables,
    databases: &Databases,
    workers: &Workers,
) -> Result<(), Error> {
    let (verdict_file, distance_file) = databases.required(material)?;
    let (verdicts, grid) = (verdict_file.peek()?, Grid::new(material));
    let table = tables.get(material).expect("the slice was loaded");
    workers.try_each(
        table.layout.blocks(TASK),
        #[inline(always)]
        |block| {
            let mut result = Ok(());
            grid.walk(
                block,
                #[inline(always)]
                |index, position| {
                    // A position with a capture is in neither file: loading it played its moves.
                    if !position.jumpers().is_empty() || result.is_err() {
                        return;
                    }
                    let (stored, found) = (table.get(index), tables.score_by_moves(position));
                    if stored != found {
                        let problem = Problem::wrong(position, stored.value(), found.value());
                        result = Err(distance_file.file.error(problem));
                    } else if verdicts.at(index) != found.verdict() && !is_left_out(position) {
                        let problem = Problem::wrong(position, verdicts.at(index), found.verdict());
                        result = Err(verdict_file.file.error(problem));
                    }
                },
            );
            result
        },
    )?;
    if verdicts.stats != Stats::count(table, &grid, workers) {
        return Err(verdict_file.file.error(Problem::WrongStats));
    }
    Ok(())
}
