//! Matches between checkers engines: see [`Match`], and [`statistics`] for what they prove.
//!
//! This crate is internal to Crownhead's programs, and any release may change it.

mod journal;
mod limits;
mod openings;
mod players;
mod referee;
mod schedule;
mod side;
mod standings;
pub mod statistics;

pub use limits::{Fischer, Limits, Usage, depth, positive_seconds, seconds};
pub use openings::Openings;
pub use players::host_library;
pub use referee::{Adjudication, Rules};
pub use schedule::{Event, Match};
pub use side::Side;
pub use standings::Standings;

use standings::{Ending, GameResult};
