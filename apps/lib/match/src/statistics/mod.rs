//! What the results of a match say about the difference in strength.
//!
//! The unit is the pair of games played from one opening. Its two results are correlated, strongly
//! so when the opening is unbalanced, and counting them apart would overstate the error.

mod pairs;
mod sprt;

pub use pairs::{Elo, Pairs};
pub use sprt::{Hypothesis, Sprt};
