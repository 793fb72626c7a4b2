//! One random move in every lane.
//!
//! A game's dice depend only on the seed, its row in the pool and the ply, never on its lane, so
//! every back end and any number of threads play the same games.

use crate::movegen::{Boards, FirstHops, Side};
use crate::{cpu::Lanes, kernels::Peeled};
use crownhead_tables::ROTATIONS;

/// A random number has this many bits, which leaves room to multiply it by a number of moves.
const RANDOM_BITS: u32 = 24;

/// A random number for each row, given a key that is new for each pool and ply.
#[inline(always)]
pub(super) fn roll<L: Lanes>(rows: L, key: u32) -> L {
    // For any one row this is a permutation of the keys, so a game's dice are as even and as
    // independent as the keys are. The mixing only has to keep the games apart.
    let mixed = rows.times(L::splat(0x9e37_79b1)).plus(L::splat(key));
    let mixed = (mixed ^ mixed.shifted_right(16)).times(L::splat(0x7feb_352d));
    mixed.shifted_right(32 - RANDOM_BITS)
}

/// A roll scaled to lie below `count`.
#[inline(always)]
pub(super) fn below<L: Lanes>(roll: L, count: L) -> L {
    roll.times(count).shifted_right(RANDOM_BITS)
}

/// The chosen piece is seldom any later than this among those that can go the same way.
const USUAL_SKIP: u32 = 5;
/// A side has at most twelve pieces.
const GREATEST_SKIP: u32 = 11;

/// A move in each lane, chosen evenly.
pub(super) struct Choice<L> {
    /// Not zero in a lane that is left undone: its captures may fork, or its move is one that
    /// takes `FINISH` to make.
    pub(super) doubt: L,
    /// The number of moves, or zero in a lane that is left undone.
    pub(super) count: L,
    /// Where the count is zero, the sides have changed places and nothing has moved.
    pub(super) after: Boards<L>,
}

/// Without `FINISH` it is cheaper, and leaves undone any position with a longer capture and any
/// choice of an unusually late piece.
#[inline(always)]
pub(super) fn choose<L: Lanes, S: Side, const KINGS: bool, const FINISH: bool>(
    boards: Boards<L>,
    roll: L,
) -> Choice<L> {
    let FirstHops { pieces: hops, jumpers, may_go_on, may_fork } = boards.first_hops::<S, KINGS>();
    let ways = [S::FORWARD, S::FORWARD + 1, S::BACKWARD, S::BACKWARD + 1];
    let ways = &ways[..if KINGS { 4 } else { 2 }];

    // The hops are numbered direction by direction. Unless a capture forks, each is one move.
    let (mut firsts, mut count) = ([L::zero(); 4], L::zero());
    for &way in ways {
        (firsts[way], count) = (count, count.plus(L::count_ones([hops[way]])));
    }
    let chosen = below(roll, count);
    let (mut pieces, mut rotation, mut first) =
        (hops[ways[0]], L::splat(ROTATIONS[ways[0]]), L::zero());
    for &way in &ways[1..] {
        let earlier = chosen.less_than(firsts[way]);
        pieces = earlier.select(pieces, hops[way]);
        rotation = earlier.select(rotation, L::splat(ROTATIONS[way]));
        first = earlier.select(first, firsts[way]);
    }

    let skip = chosen.minus(first);
    let (doubt, most) = match FINISH {
        true => (may_fork, GREATEST_SKIP),
        false => (may_go_on | L::splat(USUAL_SKIP).less_than(skip), USUAL_SKIP),
    };
    let from = nth_piece(pieces, skip, most).where_zero(doubt);
    let next = from.rotated_by(rotation);
    let mut landing = next.rotated_by(rotation).where_nonzero(jumpers);
    let (mut to, mut captured) = (next.where_zero(jumpers) | landing, next.where_nonzero(jumpers));
    // A man has at most three hops.
    for _ in 0..if FINISH { 2 } else { 0 } {
        let hop = Peeled::onward::<S>(landing, boards.jump_origins());
        (to, captured, landing) = (to ^ hop.from ^ hop.beyond, captured | hop.next, hop.beyond);
    }
    let after = boards.moved::<KINGS>(from, to, captured).handed_over::<S>(to);
    Choice { doubt, count: count.where_zero(doubt), after }
}

/// The piece that has `skip` others on lower bits, where `skip` is at most `most`.
#[inline(always)]
fn nth_piece<L: Lanes>(mut pieces: L, skip: L, most: u32) -> L {
    for dropped in 0..most {
        // Adding minus one and masking drops the lowest piece; adding zero drops none.
        pieces = pieces & pieces.plus(L::splat(dropped).less_than(skip));
    }
    pieces.lowest()
}
