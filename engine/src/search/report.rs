//! What a search found.

use super::score::Score;
use crate::Move;
use alloc::vec::Vec;
use core::time::Duration;

/// The result of a search, or of one of its iterations. It has at least one line.
///
/// ```
/// use crownhead::{Position, search::{Engine, Request}};
///
/// let report = Engine::new().search(&Request::new(Position::start()).depth(6).lines(3))?;
/// for line in report.lines() {
///     println!("{} {:?}", line.score(), line.moves());
/// }
/// assert_eq!(report.best_line(), report.lines()[0].moves());
/// # Ok::<(), crownhead::search::SearchError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Report {
    pub(super) lines: Vec<Line>,
    pub(super) depth: u32,
    pub(super) nodes: u64,
    pub(super) elapsed: Duration,
}

impl Report {
    /// The move to play.
    pub fn best_move(&self) -> Move {
        self.lines[0].moves[0]
    }

    /// The play that the search expects, beginning with the [best move](Self::best_move).
    pub fn best_line(&self) -> &[Move] {
        &self.lines[0].moves
    }

    /// The reply that the search expects, which is the one to ponder on.
    pub fn expected_reply(&self) -> Option<Move> {
        self.lines[0].moves.get(1).copied()
    }

    /// What the position is worth to the side to move.
    pub fn score(&self) -> Score {
        self.lines[0].score
    }

    /// The lines, best first: as many as were asked for, if there are that many moves.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The depth of the last finished iteration, in plies. It is 0 for a database's answer.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// The positions visited, on all threads.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The time since the search began, or zero where there is no clock.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}

/// A move with its score and the play expected to follow.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Line {
    pub(super) moves: Vec<Move>,
    pub(super) score: Score,
}

impl Line {
    /// The moves, each legal after the one before. There is at least one.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The line's worth to the side that makes its first move.
    pub fn score(&self) -> Score {
        self.score
    }
}
