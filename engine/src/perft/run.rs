//! A count's options, its division into jobs for threads, and its result.

use super::{routes::RoutePolicy, table::Table, walk::Walk};
use crate::threads::Threads;
use crate::{Backend, BackendError, HashSizeError, Move, Position, ThreadError, cpu::Cpu};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The deepest count, in plies.
pub const MAX_DEPTH: u32 = 128;

/// Enough jobs to keep many threads busy and a progress bar moving.
const JOBS: usize = 2048;
/// A shallower job would not fill the vectors.
const LEAST_JOB_DEPTH: u32 = 7;

/// A count of the positions that lie a number of plies deep, with its options.
///
/// By default it runs on the calling thread, on the widest back end, without a hash table, and
/// takes each route of a capture for a move of its own, as the published figures do.
///
/// ```
/// use crownhead::{Backend, perft::Perft};
///
/// let circle = "B:W14,15,22,23,29:BK10".parse()?;
/// assert_eq!(Perft::new(1).run(circle)?.nodes(), 2);
/// assert_eq!(Perft::new(1).merge_routes(true).backend(Backend::Scalar).run(circle)?.nodes(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Perft {
    pub(super) depth: u32,
    pub(super) routes: RoutePolicy,
    hash_mib: Option<usize>,
    threads: usize,
    backend: Backend,
}

/// The result of a [`Perft`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Count {
    nodes: u128,
    divide: Vec<(Move, u128)>,
    backend: Backend,
}

/// Why a count cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PerftError {
    /// This depth is above [`MAX_DEPTH`].
    #[error("depth {0} is out of range: the limit is {MAX_DEPTH}")]
    DepthOutOfRange(u32),
    /// The count does not fit a `u128`.
    #[error("the count does not fit in 128 bits")]
    Overflow,
    /// The back end cannot run here.
    #[error(transparent)]
    Backend(#[from] BackendError),
    /// The hash table cannot be made.
    #[error(transparent)]
    HashSize(#[from] HashSizeError),
    /// The threads cannot be had.
    #[error(transparent)]
    Threads(#[from] ThreadError),
}

impl Perft {
    /// A count to a depth from 0 to [`MAX_DEPTH`].
    pub fn new(depth: u32) -> Self {
        Self {
            depth,
            routes: RoutePolicy::Each,
            hash_mib: None,
            threads: 1,
            backend: Backend::Auto,
        }
    }

    /// Whether routes with the same start, end and captured pieces count as one move.
    pub fn merge_routes(self, merge: bool) -> Self {
        Self { routes: if merge { RoutePolicy::Merged } else { RoutePolicy::Each }, ..self }
    }

    /// Remember counts in a table of 1 to 1,048,576 mebibytes. It compares whole positions, so
    /// the result stays exact.
    pub fn hash_mib(self, mib: usize) -> Self {
        Self { hash_mib: Some(mib), ..self }
    }

    /// Count on 1 to 1,024 threads. More than one needs the `parallel` feature.
    pub fn threads(self, count: usize) -> Self {
        Self { threads: count, ..self }
    }

    /// Count on this back end.
    pub fn backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Makes the count.
    ///
    /// # Errors
    ///
    /// If an option is out of range or cannot be met here, or the count overflows.
    pub fn run(&self, position: Position) -> Result<Count, PerftError> {
        self.run_with(position, |_| {})
    }

    /// Makes the count, and reports the share done, from 0 to 1, on whichever thread gets there.
    ///
    /// # Errors
    ///
    /// Those of [`run`](Self::run).
    pub fn run_with(
        &self,
        position: Position,
        on_progress: impl Fn(f64) + Sync,
    ) -> Result<Count, PerftError> {
        self.divide(position, &on_progress)
    }

    fn divide(&self, position: Position, on_progress: Progress<'_>) -> Result<Count, PerftError> {
        let moves: Vec<_> = self.routes.moves(position).filter(|_| self.depth > 0).collect();
        let children: Vec<_> = moves.iter().map(|&mv| position.after(mv)).collect();
        let (counts, backend) =
            self.count_each(&children, self.depth.saturating_sub(1), on_progress)?;
        let root = u128::from(self.depth == 0);
        let nodes = counts.iter().try_fold(root, |sum, &nodes| sum.checked_add(nodes));
        let divide = moves.into_iter().zip(counts).collect();
        Ok(Count { nodes: nodes.ok_or(PerftError::Overflow)?, divide, backend })
    }

    /// The leaves `depth` plies below each of some positions.
    fn count_each(
        &self,
        roots: &[Position],
        mut depth: u32,
        on_progress: Progress<'_>,
    ) -> Result<(Vec<u128>, Backend), PerftError> {
        if self.depth > MAX_DEPTH {
            return Err(PerftError::DepthOutOfRange(self.depth));
        }
        let (cpu, threads) = (Cpu::new(self.backend)?, Threads::new(self.threads)?);
        let table = self.hash_mib.map(Table::new).transpose()?;

        let mut jobs: Vec<_> = roots.iter().copied().enumerate().collect();
        while jobs.len() < JOBS && depth > LEAST_JOB_DEPTH {
            let children = |(root, parent): (usize, Position)| {
                self.routes.moves(parent).map(move |mv| (root, parent.after(mv)))
            };
            jobs = jobs.into_iter().flat_map(children).collect();
            depth -= 1;
        }

        let (total, done) = (jobs.len(), AtomicUsize::new(0));
        let count = |walk: &mut Walk, (root, position)| {
            let nodes = match &table {
                Some(table) => table.count(walk, position, depth),
                None => Some(walk.count(position, depth).into()),
            };
            on_progress((done.fetch_add(1, Relaxed) + 1) as f64 / total as f64);
            (root, nodes)
        };
        let mut counts = vec![0u128; roots.len()];
        for (root, nodes) in threads.map(jobs, || Walk::new(cpu, self.routes), count) {
            let sum = nodes.and_then(|nodes| nodes.checked_add(counts[root]));
            counts[root] = sum.ok_or(PerftError::Overflow)?;
        }
        Ok((counts, cpu.backend()))
    }
}

type Progress<'a> = &'a (dyn Fn(f64) + Sync);

impl Count {
    /// The number of leaves.
    pub fn nodes(&self) -> u128 {
        self.nodes
    }

    /// Each first move with the leaves below it. At depth 0 there is none.
    pub fn divide(&self) -> &[(Move, u128)] {
        &self.divide
    }

    /// The back end that did the work, which is never [`Backend::Auto`].
    pub fn backend(&self) -> Backend {
        self.backend
    }
}
