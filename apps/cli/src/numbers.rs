//! Numbers as people like to read them.

use std::time::Duration;

/// `1,766,623,630`
pub(crate) fn grouped(number: impl Into<u128>) -> String {
    match number.into() {
        small @ ..1000 => small.to_string(),
        large => format!("{},{:03}", grouped(large / 1000), large % 1000),
    }
}

/// `2.41 billion`: how many a second.
pub(crate) fn rate(count: f64, time: Duration) -> String {
    let rate = count / time.as_secs_f64().max(1e-9);
    let units = [(1e12, "trillion"), (1e9, "billion"), (1e6, "million")];
    match units.into_iter().find(|&(size, _)| rate >= size) {
        Some((size, name)) => format!("{:.2} {name}", rate / size),
        None => grouped(rate as u128),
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_are_grouped_in_threes() {
        assert_eq!([0u64, 999, 1000, 1_002_003].map(grouped), ["0", "999", "1,000", "1,002,003"]);
    }
}
