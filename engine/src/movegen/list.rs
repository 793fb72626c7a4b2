//! The legal moves of a position.

use super::{Bitboards, Black, Boards, Captures, FirstHops, White};
use crate::{Color, Move, Position, SquareSet};
use core::{fmt, iter::FusedIterator};
use crownhead_tables::{SHORT_MOVES, ShortMove};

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

    /// The mover's pieces that have an empty square to step to. Branch-free.
    ///
    /// Their steps are legal only if there are no [`jumpers`](Self::jumpers).
    #[cfg_attr(optimized, inline(always))]
    pub fn movers(self) -> SquareSet {
        SquareSet(u32::union(Boards::of(self).steps::<true>(self.turn)))
    }

    /// The mover's pieces that can capture, one of which must. Branch-free.
    #[cfg_attr(optimized, inline(always))]
    pub fn jumpers(self) -> SquareSet {
        SquareSet(u32::union(Boards::of(self).jumps::<true>(self.turn, self.own)))
    }

    /// The opponent's pieces that some legal move captures, at any of its hops.
    ///
    /// ```
    /// use crownhead::{Color, Position};
    ///
    /// let position: Position = "W:W11,19,30:B7".parse()?;
    /// assert_eq!(position.capturable().to_string(), "7");
    /// assert_eq!(position.with_turn(Color::Black).capturable().to_string(), "11 19");
    /// # Ok::<(), crownhead::FenError>(())
    /// ```
    #[inline]
    pub fn capturable(self) -> SquareSet {
        SquareSet(Captures::new(self, self.jumpers().0).fold(0, |all, mv| all | mv.captured))
    }

    /// How many steps the [`movers`](Self::movers) have, capture or no capture. Branch-free.
    #[cfg_attr(optimized, inline(always))]
    pub fn step_count(self) -> usize {
        count(Boards::of(self).steps::<true>(self.turn))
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
    /// The most moves that any position has. The tests derive it.
    ///
    /// ```
    /// use crownhead::{MoveList, Position};
    ///
    /// let kings: Position = "B:WK3,K12:BK2,K9-11,K17-20,K25-28".parse()?;
    /// assert_eq!(kings.legal_moves().len(), MoveList::MAX_LEN);
    /// # Ok::<(), crownhead::FenError>(())
    /// ```
    pub const MAX_LEN: usize = 42;

    /// The number of moves. It takes them one by one only if a capture may fork.
    #[cfg_attr(optimized, inline(always))]
    pub fn len(&self) -> usize {
        self.with_first_hops(
            #[cfg_attr(optimized, inline(always))]
            |hops| match hops.may_fork {
                0 => count(hops.pieces),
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
            |FirstHops { pieces: [a, b, c, d], jumpers, may_go_on, .. }| {
                let short = |pieces: u32| pieces.where_zero(may_go_on);
                let (up, down) = (joined(short(a), short(b)), joined(short(c), short(d)));
                Moves {
                    short: u128::from(up) | u128::from(down) << 64,
                    table: &SHORT_MOVES[usize::from(jumpers != 0)],
                    long: Captures::new(self.position, jumpers.where_nonzero(may_go_on)),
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

#[cfg_attr(optimized, inline(always))]
fn joined(low: u32, high: u32) -> u64 {
    u64::from(low) | u64::from(high) << 32
}

/// Two wide counts in place of four narrow ones: a default x86-64 build has no `popcnt`.
#[cfg_attr(optimized, inline(always))]
fn count([a, b, c, d]: [u32; 4]) -> usize {
    (joined(a, b).count_ones() + joined(c, d).count_ones()) as usize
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
    /// A bit for each move of `table` that is still to come.
    short: u128,
    table: &'static [[ShortMove; 32]; 4],
    /// All the captures, if any may have a second hop. Otherwise it is empty.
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
        if self.short == 0 {
            // Most lists have no long capture, and one test ends them sooner than the walk's own two.
            return if self.long.is_done() { None } else { self.long.next() };
        }
        let mv = self.table.as_flattened()[self.short.trailing_zeros() as usize];
        self.short &= self.short - 1;
        Some(Move::ready_made(mv))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.short.count_ones() as usize + self.long.clone().count();
        (len, Some(len))
    }
}

impl ExactSizeIterator for Moves {}
impl FusedIterator for Moves {}
