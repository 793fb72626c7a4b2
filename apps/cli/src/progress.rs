//! Progress bars, drawn on standard error when that is a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::time::Duration;

/// Work that ends sooner than this never shows a bar.
const PATIENCE: Duration = Duration::from_millis(300);
const STEPS: u64 = 10_000;

/// A bar that clears itself when it is dropped.
#[derive(Debug)]
pub(crate) struct Progress(ProgressBar);

impl Progress {
    pub(crate) fn new(label: &str) -> Self {
        let style = ProgressStyle::with_template("{prefix} {wide_bar} {percent:>3}%  {eta} left");
        let bar = ProgressBar::new(STEPS).with_prefix(label.to_owned());
        let bar = bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        Self(bar.with_finish(ProgressFinish::AndClear))
    }

    /// Hides the bar while something else is written to the terminal.
    pub(crate) fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        if self.0.position() == 0 { write() } else { self.0.suspend(write) }
    }

    /// Shows the share done, from 0 to 1.
    pub(crate) fn set(&self, share: f64) {
        if self.0.elapsed() >= PATIENCE {
            self.0.set_position((share * STEPS as f64) as u64);
        }
    }
}
