//! Moves as people enter them: typed, or picked square by square. Nothing here allocates.

mod resolve;
mod selection;
mod written;

pub use resolve::MoveError;
pub use selection::Selection;
pub use written::{Notation, NotationError};
