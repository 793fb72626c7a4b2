//! The legal moves of a position.

use super::{captures::Captures, steps::Steps};
use crate::{Move, Position};
use core::{fmt, iter::FusedIterator};

impl Position {
    /// The legal moves: every route of every capture, or every step if there is no capture.
    ///
    /// With none, the side to move has lost.
    ///
    /// ```
    /// use crownhead::Position;
    ///
    /// fn perft(position: Position, depth: u32) -> usize {
    ///     let moves = position.legal_moves();
    ///     match depth {
    ///         1 => moves.len(),
    ///         _ => moves.iter().map(|mv| perft(position.after(mv), depth - 1)).sum(),
    ///     }
    /// }
    /// assert_eq!(perft(Position::start(), 5), 7361);
    /// ```
    #[inline(always)]
    pub fn legal_moves(self) -> MoveList {
        MoveList { position: self }
    }
}

/// The legal moves of a position, in no promised order.
///
/// The list is lazy: it makes each move as it is asked for, and counts moves without making them.
/// It therefore has no capacity to exceed. To sort moves or index them often, `collect` them.
#[derive(Clone, Copy)]
#[must_use]
pub struct MoveList {
    position: Position,
}

impl MoveList {
    /// The number of moves. It takes them one by one only if a capture may fork.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.position.count_by_masks().unwrap_or_else(|| count_routes(self.position))
    }

    /// Whether the side to move has no move, and so has lost.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        (self.position.movers() | self.position.jumpers()).is_empty()
    }

    /// The move at a place in the list. It passes over the moves before it.
    #[inline]
    pub fn get(&self, index: usize) -> Option<Move> {
        self.iter().nth(index)
    }

    /// Whether a move is legal here.
    #[inline]
    pub fn contains(&self, mv: Move) -> bool {
        self.iter().any(|legal| legal == mv)
    }

    /// The moves.
    #[inline(always)]
    pub fn iter(&self) -> Moves {
        let position = self.position;
        let jumpers = position.jumpers().0;
        let movers = if jumpers == 0 { position.movers().0 } else { 0 };
        Moves { steps: Steps::new(position, movers), captures: Captures::new(position, jumpers) }
    }
}

#[inline(never)]
fn count_routes(position: Position) -> usize {
    Captures::new(position, position.jumpers().0).count()
}

impl IntoIterator for MoveList {
    type Item = Move;
    type IntoIter = Moves;

    #[inline(always)]
    fn into_iter(self) -> Moves {
        self.iter()
    }
}

impl IntoIterator for &MoveList {
    type Item = Move;
    type IntoIter = Moves;

    #[inline(always)]
    fn into_iter(self) -> Moves {
        self.iter()
    }
}

impl fmt::Debug for MoveList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self).finish()
    }
}

/// An iterator over a [`MoveList`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Moves {
    // A capture is compulsory, so one of the two is always empty.
    steps: Steps,
    captures: Captures,
}

impl Iterator for Moves {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        match self.steps.next() {
            None => self.captures.next(),
            step => step,
        }
    }
}

impl FusedIterator for Moves {}
