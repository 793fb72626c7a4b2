//! Steering a running search from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// A handle that stops a search or ends its pondering. Clones steer the same search.
///
/// A signal stays given, so none is lost by coming before the search has begun. Make a new
/// control for each search.
///
/// ```
/// use crownhead::{Position, search::{Control, Engine, Request}};
///
/// let control = Control::new();
/// let request = Request::new(Position::start()).control(&control);
/// let thinking = std::thread::spawn(move || Engine::new().search(&request));
/// control.stop();
/// assert!(thinking.join().unwrap()?.depth() >= 1);
/// # Ok::<(), crownhead::search::SearchError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Control(Arc<Signals>);

#[derive(Debug, Default)]
struct Signals {
    stop: AtomicBool,
    ponder_hit: AtomicBool,
}

impl Control {
    /// A control with no signal given.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes the search return its best move so far.
    pub fn stop(&self) {
        self.0.stop.store(true, Relaxed);
    }

    /// Tells a [pondering](super::Request::ponder) search that its time limits now count.
    pub fn ponder_hit(&self) {
        self.0.ponder_hit.store(true, Relaxed);
    }

    /// Whether [`stop`](Self::stop) was called.
    pub fn is_stopped(&self) -> bool {
        self.0.stop.load(Relaxed)
    }

    pub(super) fn is_ponder_hit(&self) -> bool {
        self.0.ponder_hit.load(Relaxed)
    }
}
