//! Squares, pieces, positions and moves: what the rest of the engine talks about.
//!
//! The bit layout stays inside the crate. Whatever is public goes by square number.

mod direction;
mod fen;
mod moves;
mod order;
mod picture;
mod piece;
mod placement;
mod position;
#[cfg(feature = "serde")]
mod serialize;
mod square;
mod square_set;
pub(crate) mod text;

pub use direction::{Direction, Hop};
pub use fen::FenError;
pub use moves::Move;
pub use piece::{Color, Piece, PieceKind};
#[cfg(all(feature = "endgames", feature = "serde"))]
pub(crate) use placement::MAX_PIECES_A_SIDE;
pub use placement::{Board, SetupError};
pub use position::Position;
pub use square::{Square, SquareError};
pub use square_set::{SquareSet, Squares};
