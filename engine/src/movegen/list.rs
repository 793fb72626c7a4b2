//! The legal moves of a position.

use super::{Black, Boards, Captures, FirstHops, White, masks, short::ShortMoves};
use crate::{Color, Move, Position};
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
    #[cfg_attr(optimized, inline(always))]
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
    #[cfg_attr(optimized, inline(always))]
    pub fn len(&self) -> usize {
        self.with_first_hops(
            #[cfg_attr(optimized, inline(always))]
            |hops| match hops.may_fork {
                0 => masks::count(hops.pieces),
                _ => count_routes(self.position),
            },
        )
    }

    /// Whether the side to move has no move, and so has lost.
    #[cfg_attr(optimized, inline(always))]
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
    #[cfg_attr(optimized, inline(always))]
    pub fn iter(&self) -> Moves {
        self.with_first_hops(
            #[cfg_attr(optimized, inline(always))]
            |FirstHops { pieces, jumpers, may_go_on, .. }| {
                let (short, long) = if may_go_on == 0 { (pieces, 0) } else { ([0; 4], jumpers) };
                Moves {
                    short: ShortMoves::new(short, jumpers != 0),
                    long: Captures::new(self.position, long),
                }
            },
        )
    }

    /// Compiles `work` for each side, with and without a king, so that men pay for two directions.
    #[cfg_attr(optimized, inline(always))]
    fn with_first_hops<R>(&self, work: impl FnOnce(FirstHops<u32>) -> R) -> R {
        let boards = Boards::of(self.position);
        match (boards.own & boards.kings, self.position.turn) {
            (0, Color::Black) => work(boards.first_hops::<Black, false>()),
            (0, Color::White) => work(boards.first_hops::<White, false>()),
            (_, Color::Black) => work(boards.first_hops::<Black, true>()),
            (_, Color::White) => work(boards.first_hops::<White, true>()),
        }
    }
}

#[inline(never)]
fn count_routes(position: Position) -> usize {
    Captures::new(position, position.jumpers().0).count()
}

impl IntoIterator for MoveList {
    type Item = Move;
    type IntoIter = Moves;

    #[cfg_attr(optimized, inline(always))]
    fn into_iter(self) -> Moves {
        self.iter()
    }
}

impl IntoIterator for &MoveList {
    type Item = Move;
    type IntoIter = Moves;

    #[cfg_attr(optimized, inline(always))]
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
#[derive(Clone)]
#[must_use]
pub struct Moves {
    // If any capture may have a second hop, all of them are in `long`. Otherwise it is empty.
    short: ShortMoves,
    long: Captures,
}

impl fmt::Debug for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

impl Iterator for Moves {
    type Item = Move;

    #[cfg_attr(optimized, inline(always))]
    fn next(&mut self) -> Option<Move> {
        match self.short.next() {
            None => self.long.next(),
            mv => mv,
        }
    }
}

impl FusedIterator for Moves {}
