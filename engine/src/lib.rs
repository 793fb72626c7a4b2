//! American checkers (English draughts).
//!
//! ```
//! use crownhead::Position;
//!
//! let position: Position = "W:WK19,K23:B12,K28".parse()?;
//! for mv in position.legal_moves() {
//!     println!("{mv} leads to {}", position.after(mv));
//! }
//! # Ok::<(), crownhead::FenError>(())
//! ```
//!
//! Squares are numbered 1 to 32. Black starts on 1 to 12 and moves first.
//!
//! ```text
//!     32    31    30    29
//!  28    27    26    25         White
//!     24    23    22    21
//!  20    19    18    17
//!     16    15    14    13
//!  12    11    10     9
//!      8     7     6     5      Black
//!   4     3     2     1
//! ```
//!
//! # Features
//!
//! The board, moves and move generation need no feature: they are `no_std` and never allocate.
//!
//! | feature | adds |
//! |---|---|
//! | `std` (default) | games, perft, random games, evaluation and search |
//! | `endgames` | building and probing endgame databases |
//! | `parallel` | work on several threads |
//! | `pdn` | reading and writing PDN |
//! | `serde` | `Serialize` and `Deserialize` for the value types |
//!
//! # What may change
//!
//! The order of moves, the results of a seed, scores and node counts may change between releases.
//! FEN, [`Position::key`] and the `to_bits` forms never do.

#![cfg_attr(not(any(feature = "std", test)), no_std)]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "std")]
mod batch;
mod board;
#[cfg(feature = "std")]
mod control;
#[cfg(feature = "std")]
mod cpu;
#[cfg(feature = "endgames")]
pub mod endgames;
#[cfg(feature = "std")]
pub mod eval;
#[cfg(feature = "serde")]
mod forms;
#[cfg(feature = "std")]
mod game;
#[cfg(feature = "std")]
mod memory;
mod movegen;
mod notation;
#[cfg(feature = "pdn")]
pub mod pdn;
#[cfg(feature = "std")]
pub mod perft;
#[cfg(feature = "std")]
pub mod playout;
#[cfg(feature = "std")]
pub mod search;
#[cfg(feature = "std")]
mod threads;

pub use board::{
    Board, Color, FenError, Move, Piece, PieceKind, Position, SetupError, Square, SquareError,
    SquareSet, Squares,
};
#[cfg(feature = "std")]
pub use game::{Ballot, DrawPolicy, Game, Outcome, PlayError};
pub use movegen::{IllegalMove, MoveList, Moves, Routes};
pub use notation::{MoveError, Notation, NotationError, Selection};
#[cfg(feature = "std")]
pub use {
    control::Control,
    cpu::{Backend, BackendError},
    memory::{HashSizeError, MAX_HASH_MIB},
    threads::{MAX_THREADS, ThreadError},
};
