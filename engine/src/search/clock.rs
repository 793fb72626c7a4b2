//! Where a search gets the time.

use std::time::{Duration, Instant};

/// The system's time, or the user's.
pub(super) trait Clock: Send + Sync {
    /// The time since some fixed moment.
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
