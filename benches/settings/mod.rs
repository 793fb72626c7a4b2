//! Criterion's settings for every benchmark.

use criterion::Criterion;
use std::time::Duration;

/// Shorter than the defaults, to keep `cargo bench` within five minutes. Arguments override them.
pub(crate) fn criterion() -> Criterion {
    Criterion::default()
        .warm_up_time(Duration::from_secs(1))
        .measurement_time(Duration::from_secs(3))
        .nresamples(10_000)
        .configure_from_args()
}
