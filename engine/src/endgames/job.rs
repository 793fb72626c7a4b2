//! What building and verifying share: their settings, and their reports of progress.

use super::error::{Error, Problem};
use super::{MAX_PIECES, material::Material, workers::Workers};
use std::fmt;

/// How far a [`Build`](super::Build) or a [`Verify`](super::Verify) has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The slice being begun. It is `None` while waiting for another build of the same folder.
    pub slice: Option<Material>,
    /// The positions behind it.
    pub done: u64,
    /// The positions that there were to do. Those of an earlier build do not count.
    pub total: u64,
}

pub(super) struct Job<'a> {
    pub(super) pieces: usize,
    pub(super) threads: usize,
    pub(super) report: Box<dyn FnMut(Progress) + Send + 'a>,
}

impl Job<'_> {
    pub(super) fn new(pieces: usize) -> Self {
        Self { pieces, threads: 1, report: Box::new(|_| ()) }
    }

    /// Checks the settings and starts the threads.
    pub(super) fn start(&self) -> Result<Workers, Error> {
        if !(2..=MAX_PIECES).contains(&self.pieces) {
            return Err(Problem::Pieces(self.pieces).into());
        }
        Workers::new(self.threads)
    }

    /// Gives `work` each pair with those after it, and returns the number of their positions.
    pub(super) fn run(
        &mut self,
        pairs: &[Material],
        mut work: impl FnMut(Material, &[Material]) -> Result<(), Error>,
    ) -> Result<u64, Error> {
        let positions = |pair: &Material| pair.with_swapped().map(Material::positions).sum::<u64>();
        let (mut done, total) = (0, pairs.iter().map(positions).sum());
        for (place, pair) in pairs.iter().enumerate() {
            (self.report)(Progress { slice: Some(*pair), done, total });
            work(*pair, &pairs[place + 1..])?;
            done += positions(pair);
        }
        Ok(total)
    }
}

impl fmt::Debug for Job<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { pieces, threads, .. } = self;
        f.debug_struct("Job").field("pieces", pieces).field("threads", threads).finish()
    }
}
