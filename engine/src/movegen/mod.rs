//! Move generation, one position at a time.
//!
//! The generated masks say which pieces can move. The generated per-square tables give each
//! piece's steps and every hop of a capture. Nothing here allocates or asks what CPU it runs on.

mod backwards;
mod bitboards;
mod boards;
mod captures;
mod illegal;
mod list;
mod routes;

pub(crate) use bitboards::Bitboards;
#[cfg(feature = "std")]
pub(crate) use boards::Side;
pub(crate) use boards::{Black, Boards, FirstHops, White};
pub(crate) use captures::Captures;
pub use illegal::IllegalMove;
pub use list::{MoveList, Moves};
pub use routes::Routes;
