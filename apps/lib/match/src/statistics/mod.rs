//! What the results of a match say about the difference in strength.
//!
//! The unit is the pair of games played from one opening. Its two results are correlated, strongly
//! so when the opening is unbalanced, and counting them apart would overstate the error.

mod pairs;
mod sprt;

pub use pairs::{Elo, Pairs};
pub use sprt::{Hypothesis, Sprt};

/// The score, from 0 to 1, that a difference in Elo predicts.
fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// The difference in Elo that predicts a score. It is infinite for 0 and 1.
fn elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

/// The point between `inside` and `outside` at which `holds` stops being true.
fn bisect(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..48 {
        let middle = inside.midpoint(outside);
        *(if holds(middle) { &mut inside } else { &mut outside }) = middle;
    }
    inside
}
