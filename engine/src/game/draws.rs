//! The draw rules, for whatever keeps a game's history: a game, a search's line or a batch.

use super::Outcome;
use crate::{Move, Position};

/// The reversible plies in a row that make a draw: 40 moves by each side.
pub(crate) const PLIES: usize = 80;
/// How often a position occurs, with the same side to move, to make a draw.
pub(crate) const OCCURRENCES: usize = 3;

/// Whether a move is a king's step. Any other resets the count, and no earlier position can recur.
#[inline(always)]
pub(crate) fn is_reversible(position: Position, mv: Move) -> bool {
    !mv.is_capture() & (position.kings & mv.from.mask() != 0)
}

/// Whether only reversible moves lie between two positions of one game. Nothing else leaves the
/// men and the number of pieces as they were.
pub(crate) fn only_reversible_between(earlier: Position, later: Position) -> bool {
    let fixed = |p: Position| (!p.empty() & !p.kings, p.empty().count_ones());
    fixed(earlier) == fixed(later)
}

/// The draw that these counts make of a position. A move that leaves the opponent without one
/// wins, even on the last ply of the count.
#[inline(always)]
pub(crate) fn draw(position: Position, plies: usize, occurrences: usize) -> Option<Outcome> {
    if occurrences >= OCCURRENCES {
        return Some(Outcome::Repetition);
    }
    (plies >= PLIES && !position.legal_moves().is_empty()).then_some(Outcome::FortyMoves)
}
