//! Moves as people enter them: typed, or picked square by square. Nothing here allocates.

mod resolve;
mod selection;
#[cfg(feature = "serde")]
mod serialize;
mod written;

pub use resolve::MoveError;
pub use selection::Selection;
pub use written::{Notation, NotationError};
