//! A count's options.

use super::{Count, Counter, MAX_DEPTH, PerftError, routes::RoutePolicy, table::Table};
use crate::{Backend, Control, Position, cpu::Cpu, threads::Threads};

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
#[derive(Clone, Debug)]
#[must_use]
pub struct Perft {
    depth: u32,
    routes: RoutePolicy,
    hash_mib: Option<usize>,
    threads: usize,
    backend: Backend,
    control: Control,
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
            control: Control::new(),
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

    /// Obey this control: once it is stopped, the count ends with [`PerftError::Stopped`].
    ///
    /// ```
    /// use crownhead::{Control, Position, perft::{Perft, PerftError}};
    ///
    /// let control = Control::new();
    /// let perft = Perft::new(30).control(&control);
    /// let counting = std::thread::spawn(move || perft.run(Position::start()));
    /// control.stop();
    /// assert_eq!(counting.join().unwrap(), Err(PerftError::Stopped));
    /// ```
    pub fn control(self, control: &Control) -> Self {
        Self { control: control.clone(), ..self }
    }

    /// Makes the count.
    ///
    /// # Errors
    ///
    /// If an option is out of range or cannot be met here, or the count overflows or is stopped.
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
        self.counter()?.run_with(position, on_progress)
    }

    /// Makes the hash table and the threads once, for counts from many positions.
    ///
    /// # Errors
    ///
    /// If an option is out of range or cannot be met here.
    pub fn counter(&self) -> Result<Counter, PerftError> {
        if self.depth > MAX_DEPTH {
            return Err(PerftError::DepthOutOfRange(self.depth));
        }
        Ok(Counter {
            depth: self.depth,
            routes: self.routes,
            cpu: Cpu::new(self.backend)?,
            threads: Threads::new(self.threads)?,
            control: self.control.clone(),
            table: self.hash_mib.map(Table::new).transpose()?,
        })
    }
}
