//! What lasts from one search to the next, and the threads of a search.

use super::worker::{Memory, Shared};
use super::{error::SearchError, report::Report, request::Request};
use super::{helpers, table::Table, team::Team, timer::Timer};
use crate::{eval::Weights, threads};
use std::fmt;
#[cfg(feature = "endgames")]
use {super::endings::Endings, crate::endgames::Databases, std::sync::Arc};

const DEFAULT_HASH_MIB: usize = 16;

/// A searcher with its own memory. Any number of them can run in one process.
///
/// It starts with one thread, a 16 MiB hash table and the built-in weights, and touches no file.
///
/// ```
/// use crownhead::{Position, search::{Engine, Request}};
///
/// let mut engine = Engine::new();
/// let request = Request::new(Position::start()).depth(8);
/// let report = engine.search_with(&request, |iteration| {
///     println!("depth {}: {} {}", iteration.depth(), iteration.best_move(), iteration.score());
/// })?;
/// assert_eq!(report.depth(), 8);
/// # Ok::<(), crownhead::search::SearchError>(())
/// ```
pub struct Engine {
    table: Table,
    hash_mib: usize,
    weights: Weights,
    #[cfg(feature = "endgames")]
    databases: Option<Arc<Databases>>,
    /// One for the calling thread.
    memory: Memory,
    /// One for each other thread.
    helpers: Vec<Memory>,
}

impl Engine {
    /// An engine with the default settings.
    pub fn new() -> Self {
        Self {
            table: Table::new(DEFAULT_HASH_MIB).unwrap_or_else(|_| Table::smallest()),
            hash_mib: DEFAULT_HASH_MIB,
            weights: Weights::builtin(),
            #[cfg(feature = "endgames")]
            databases: None,
            memory: Memory::new(),
            helpers: Vec::new(),
        }
    }

    /// Replaces the hash table with an empty one of this many mebibytes.
    ///
    /// # Errors
    ///
    /// If the size is 0 or above [`MAX_HASH_MIB`](crate::MAX_HASH_MIB), or there is not that much
    /// memory. The old table stays.
    pub fn set_hash_mib(&mut self, mib: usize) -> Result<(), SearchError> {
        (self.table, self.hash_mib) = (Table::new(mib)?, mib);
        Ok(())
    }

    /// Searches on this many threads, of which the caller's is one.
    ///
    /// # Errors
    ///
    /// If the count is 0 or above [`MAX_THREADS`](crate::MAX_THREADS), or above 1 without the
    /// `parallel` feature.
    pub fn set_threads(&mut self, count: usize) -> Result<(), SearchError> {
        self.helpers.resize_with(threads::check(count)?.get() - 1, Memory::new);
        Ok(())
    }

    /// Evaluates with these weights from now on, and forgets what it found with the old ones.
    pub fn set_weights(&mut self, weights: Weights) {
        self.weights = weights;
        self.new_game();
    }

    /// Uses these endgame databases from now on, or none, and forgets what it found before.
    ///
    /// An ending that they cover is then won by the shortest way, held if it is drawn, and
    /// otherwise lost as slowly as can be.
    ///
    /// It [preloads](Databases::preload) them now, so that no search oversteps a time limit for it.
    ///
    /// # Errors
    ///
    /// If a file is unreadable or damaged. The engine is then unchanged.
    #[cfg(feature = "endgames")]
    pub fn set_databases(&mut self, databases: Option<Arc<Databases>>) -> Result<(), SearchError> {
        databases.as_deref().map(Databases::preload).transpose()?;
        self.databases = databases;
        self.new_game();
        Ok(())
    }

    /// The size that was asked of the hash table, in mebibytes.
    pub fn hash_mib(&self) -> usize {
        self.hash_mib
    }

    /// The threads that a search uses.
    pub fn threads(&self) -> usize {
        self.helpers.len() + 1
    }

    /// The endgame databases in use.
    #[cfg(feature = "endgames")]
    pub fn databases(&self) -> Option<&Arc<Databases>> {
        self.databases.as_ref()
    }

    /// Forgets all earlier searches, so that the next one goes as it would on a new engine.
    pub fn new_game(&mut self) {
        self.table.clear();
        self.memory = Memory::new();
        self.helpers.fill_with(Memory::new);
    }

    /// Searches until a limit is reached.
    ///
    /// # Errors
    ///
    /// If the side to move has no move, the request is out of range, or a database turns out to
    /// be damaged.
    pub fn search(&mut self, request: &Request) -> Result<Report, SearchError> {
        self.search_with(request, |_| {})
    }

    /// Searches, and reports each finished iteration on the calling thread. With several threads,
    /// a depth may be passed over.
    ///
    /// # Errors
    ///
    /// Those of [`search`](Self::search).
    pub fn search_with(
        &mut self,
        request: &Request,
        mut on_iteration: impl FnMut(&Report),
    ) -> Result<Report, SearchError> {
        self.run(request, &mut on_iteration)
    }

    /// Not generic, so that the search is compiled with this crate and not again by each caller.
    #[cfg_attr(not(feature = "endgames"), expect(unused_mut, reason = "databases narrow the root"))]
    fn run(
        &mut self,
        request: &Request,
        on_iteration: &mut dyn FnMut(&Report),
    ) -> Result<Report, SearchError> {
        let mut candidates = request.candidates()?;
        self.table.age();
        let timer = &Timer::start(request)?;
        let mut shared = Shared {
            request,
            table: &self.table,
            weights: &self.weights,
            #[cfg(feature = "endgames")]
            endings: Endings::new(self.databases.as_deref(), request, timer),
            team: (!self.helpers.is_empty()).then(|| Team::new(self.threads())),
            timer,
            deepest: 0.into(),
            nodes: 0.into(),
            finished: false.into(),
        };
        #[cfg(feature = "endgames")]
        if let Some(report) = shared.endings.consult(&mut candidates)? {
            on_iteration(&report);
            return Ok(report);
        }
        let report = helpers::search(
            &shared,
            &mut self.memory,
            &mut self.helpers,
            &candidates,
            on_iteration,
        )?;
        #[cfg(feature = "endgames")]
        if let Some(error) = shared.endings.error.take() {
            return Err(error.into());
        }
        Ok(report)
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine")
            .field("hash_mib", &self.hash_mib)
            .field("threads", &self.threads())
            .finish_non_exhaustive()
    }
}
