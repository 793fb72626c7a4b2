//! Why a search gives no move.

use super::limits::MAX_DEPTH;
use crate::{Color, HashSizeError, IllegalMove, Move, ThreadError};

/// Why an engine cannot be set up, or a search cannot start or finish.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// This side is to move and cannot.
    #[error("the game is over: {0} cannot move and has lost")]
    GameOver(Color),
    /// This depth is zero or above [`MAX_DEPTH`].
    #[error("depth {0} is out of range: the limit is 1 to {MAX_DEPTH}")]
    DepthOutOfRange(u32),
    /// No line was asked for, or the set of root moves is empty.
    #[error("there is nothing to search: at least one line and one move are needed")]
    NothingToSearch,
    /// A chosen root move is not legal.
    #[error("{0} cannot be searched: {1}")]
    IllegalRootMove(Move, IllegalMove),
    /// There is a time limit, the platform has no clock, and none was supplied.
    #[error("a time limit on this platform needs a clock: see Request::clock")]
    NoClock,
    /// A database file turned out to be unreadable or damaged.
    #[cfg(feature = "endgames")]
    #[error(transparent)]
    Databases(#[from] crate::endgames::DatabaseError),
    /// The hash table cannot be made.
    #[error(transparent)]
    HashSize(#[from] HashSizeError),
    /// The threads cannot be had.
    #[error(transparent)]
    Threads(#[from] ThreadError),
}
