//! Where a search gets the time.

use std::time::{Duration, Instant};

/// A source of time, for platforms without one (WebAssembly) and for tests.
///
/// Any `Fn() -> Duration` that is `Send` and `Sync` is a clock.
pub trait Clock: Send + Sync {
    /// The time since some fixed moment. It must never go back.
    fn now(&self) -> Duration;
}

impl<F: Fn() -> Duration + Send + Sync> Clock for F {
    fn now(&self) -> Duration {
        self()
    }
}

/// The system's clock, except where reading it would trap.
pub(super) fn system() -> Option<impl Clock> {
    let origin = (!cfg!(all(target_family = "wasm", target_os = "unknown"))).then(Instant::now)?;
    Some(move || origin.elapsed())
}
