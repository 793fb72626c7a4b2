//! Move generation for many positions at a time, one to a lane, on the generated masks.
//!
//! All the positions of a batch have the same side to move, so the kernels are compiled for each
//! side, and look backwards only when a vector holds a king.

mod boards;
mod children;
mod columns;
mod masks;
mod pair;
#[cfg(feature = "variants")]
pub(crate) mod variants;

pub(crate) use children::Expander;
pub(crate) use columns::Columns;
pub(crate) use masks::{Black, Boards, FirstHops, Side, White};
pub(crate) use pair::Peeled;
