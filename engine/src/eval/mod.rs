//! Judging a position without searching it.
//!
//! The evaluation is a small integer network, learned by self-play. It gives the same scores on
//! every CPU, and exactly the same to a position and its [flipped](crate::Position::flipped) twin.
//! The network and its scores may change between releases; a weights file is read by every later one.
//!
//! ```
//! use crownhead::{Position, eval::Weights};
//!
//! let a_man_up: Position = "B:W22-32:B1-12".parse()?;
//! assert!(Weights::builtin().evaluate(a_man_up) > 30);
//! # Ok::<(), crownhead::FenError>(())
//! ```

mod error;
mod evaluator;
mod file;
mod network;
mod weights;

pub use error::{WeightsError, WeightsErrorKind};
pub(crate) use evaluator::{Cache, Evaluator, UNIT, to_score};
#[cfg(feature = "solver")]
pub(crate) use weights::Evaluate;
pub use weights::Weights;

const _: () = assert!(
    crownhead_tables::HAS_AMERICAN_MOVES,
    "the built-in network was learned from games with American moves"
);
