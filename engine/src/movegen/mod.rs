//! Move generation, one position at a time.
//!
//! The generated masks say which pieces can move. The generated per-square tables give each
//! piece's steps and every hop of a capture. Nothing here allocates or asks what CPU it runs on.

mod captures;
mod illegal;
mod list;
mod masks;
mod routes;
mod steps;

pub(crate) use captures::Captures;
pub use illegal::IllegalMove;
pub use list::{MoveList, Moves};
pub use routes::Routes;
