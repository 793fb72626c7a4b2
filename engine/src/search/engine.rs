//! What lasts from one search to the next, and the threads of a search.

use super::worker::{Shared, Worker};
use super::{Report, Request, SearchError};
use super::{deepening::Deepening, ordering::Ordering, table::Table, timer::Timer};
use crate::{Move, ThreadError, cpu::Cpu, threads};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;

const DEFAULT_HASH_MIB: usize = 16;

/// Room for the deepest line in a build without optimisation.
const HELPER_STACK_BYTES: usize = 8 << 20;

/// A searcher with its own memory. Any number of them can run in one process.
///
/// It starts with one thread and a 16 MiB hash table, and touches no file.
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
#[derive(Debug)]
pub struct Engine {
    cpu: Cpu,
    table: Table,
    /// One for the calling thread.
    ordering: Ordering,
    /// One for each other thread.
    helpers: Vec<Ordering>,
}

impl Engine {
    /// An engine with the default settings.
    pub fn new() -> Self {
        Self {
            cpu: Cpu::best_up_to_avx2(),
            table: Table::new(DEFAULT_HASH_MIB).unwrap_or_else(|_| Table::smallest()),
            ordering: Ordering::new(),
            helpers: Vec::new(),
        }
    }

    /// Replaces the hash table with an empty one of this many mebibytes.
    ///
    /// # Errors
    ///
    /// If the size is 0 or above 1,048,576, or there is not that much memory. The old table stays.
    pub fn set_hash_mib(&mut self, mib: usize) -> Result<(), SearchError> {
        self.table = Table::new(mib)?;
        Ok(())
    }

    /// Searches on this many threads, of which the caller's is one.
    ///
    /// # Errors
    ///
    /// If the count is 0 or above 1,024, or above 1 without the `parallel` feature.
    pub fn set_threads(&mut self, count: usize) -> Result<(), SearchError> {
        self.helpers.resize_with(threads::check(count)?.get() - 1, Ordering::new);
        Ok(())
    }

    /// Forgets all earlier searches, so that the next one goes as it would on a new engine.
    pub fn new_game(&mut self) {
        self.table.clear();
        self.ordering = Ordering::new();
        self.helpers.fill_with(Ordering::new);
    }

    /// Searches until a limit is reached.
    ///
    /// # Errors
    ///
    /// If the game is over, the request is out of range, or a database turns out to be damaged.
    pub fn search(&mut self, request: &Request) -> Result<Report, SearchError> {
        self.search_with(request, |_| {})
    }

    /// Searches, and reports each finished iteration on the calling thread.
    ///
    /// # Errors
    ///
    /// Those of [`search`](Self::search).
    pub fn search_with(
        &mut self,
        request: &Request,
        mut on_iteration: impl FnMut(&Report),
    ) -> Result<Report, SearchError> {
        self.run(request, &request.candidates()?, &mut on_iteration)
    }

    /// Not generic, so that the search is compiled with this crate and not again by each caller.
    fn run(
        &mut self,
        request: &Request,
        candidates: &[Move],
        on_iteration: &mut dyn FnMut(&Report),
    ) -> Result<Report, SearchError> {
        self.table.age();
        let shared = Shared {
            request,
            table: &self.table,
            timer: Timer::start(request)?,
            nodes: AtomicU64::new(0),
            finished: AtomicBool::new(false),
        };
        let deepening =
            |ordering| Deepening::new(Worker::new(&shared, ordering), self.cpu, candidates);
        let report = thread::scope(|scope| {
            let _finish = FinishOnDrop(&shared.finished);
            for (ordering, number) in self.helpers.iter_mut().zip(1..) {
                let helper = deepening(ordering);
                thread::Builder::new()
                    .stack_size(HELPER_STACK_BYTES)
                    .spawn_scoped(scope, move || helper.help(number))
                    .map_err(|error| ThreadError::Spawn(error.to_string()))?;
            }
            Ok::<_, SearchError>(deepening(&mut self.ordering).lead(on_iteration))
        })?;
        Ok(Report { nodes: shared.nodes.load(Relaxed), ..report })
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

/// Calls the helpers off however the lead's search ends, even by a panic in the user's callback.
struct FinishOnDrop<'a>(&'a AtomicBool);

impl Drop for FinishOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
