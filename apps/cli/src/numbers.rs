//! Numbers as people like to read them.

use std::time::Duration;

/// `1,766,623,630`
pub(crate) fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// `2.41 billion`: how many a second.
pub(crate) fn rate(count: f64, time: Duration) -> String {
    let rate = count / time.as_secs_f64().max(1e-9);
    let units = [(1e12, "trillion"), (1e9, "billion"), (1e6, "million")];
    match units.into_iter().find(|&(size, _)| rate >= size) {
        Some((size, name)) => format!("{:.2} {name}", rate / size),
        None => grouped(rate as u64),
    }
}

/// `1 thread`, `2 threads`
pub(crate) fn threads(count: usize) -> String {
    counted(count as u64, "thread")
}

/// `1 game`, `2,000 games`
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}
