//! Progress bars, drawn on standard error when that is a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub(crate) fn bar(label: &'static str, steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix:>8} {wide_bar} {pos}/{len}  {eta} left");
    ProgressBar::new(steps)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_prefix(label)
        .with_finish(ProgressFinish::AndClear)
}
