//! Checks every stored value against the values after the position's legal moves.
//!
//! It reads the files as they are and plays forward with the ordinary move generator. It uses
//! nothing of the builder's: no backward step, no counter, no order of solving. That is a proof, by
//! induction on the distance: only the true values agree with their successors everywhere.

use super::error::{DatabaseError, Problem};
use super::files::verdicts::is_left_out;
use super::job::{Job, Progress, each_pair, job_options};
use super::{databases::Databases, index::Grid, material::Material, stats::Stats};
use super::{table::Tables, workers::Workers};

/// The indices that a thread checks at a time.
const TASK: u64 = 1 << 16;

/// A check of databases, from the checksums to every value, with its options.
///
/// By default it runs on the calling thread.
///
/// ```
/// use crownhead::endgames::{Build, Verify};
///
/// let databases = Build::new(2).in_memory()?;
/// assert_eq!(Verify::new(databases.max_pieces()).run(&databases)?, 3488);
/// # Ok::<(), crownhead::endgames::DatabaseError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Verify(Job);

impl Verify {
    /// A check of every position with at most so many pieces, from 2 to
    /// [`MAX_PIECES`](super::MAX_PIECES).
    pub fn new(pieces: usize) -> Self {
        Self(Job::new(pieces))
    }

    job_options!();

    /// Runs the check, and returns the number of positions.
    ///
    /// # Errors
    ///
    /// At the first file that is missing, unreadable, damaged or wrong; and if an option is out of
    /// range, memory runs out, or the check is stopped.
    pub fn run(&self, databases: &Databases) -> Result<u64, DatabaseError> {
        self.run_with(databases, |_| {})
    }

    /// Runs the check, and reports each slice that it begins on the calling thread.
    ///
    /// # Errors
    ///
    /// Those of [`run`](Self::run).
    pub fn run_with(
        &self,
        databases: &Databases,
        mut on_progress: impl FnMut(Progress),
    ) -> Result<u64, DatabaseError> {
        self.check_all(databases, &mut on_progress)
    }

    /// Not generic, so that the check is compiled with this crate and not again by each caller.
    fn check_all(
        &self,
        databases: &Databases,
        on_progress: &mut dyn FnMut(Progress),
    ) -> Result<u64, DatabaseError> {
        let workers = self.0.start()?;
        // What can be found in a second should not be found after minutes.
        let slices: Vec<_> = Material::all(self.0.pieces).collect();
        slices.iter().try_for_each(|&material| databases.required(material).map(drop))?;
        databases.check(&slices, &workers)?;
        let mut tables = Tables::new();
        each_pair(&Material::pairs(self.0.pieces), on_progress, |pair, later| {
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
) -> Result<(), DatabaseError> {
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
