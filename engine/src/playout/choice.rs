//! One random move in every lane.
//!
//! A game's dice depend only on the seed, the game's number and the ply, never on its lane, so
//! every back end and any number of threads play the same games.

use crate::batch::{Boards, Side};
use crate::cpu::Lanes;
use crownhead_tables::{jumped, stepped};

/// A random number has this many bits, which leaves room to multiply it by a number of moves.
const RANDOM_BITS: u32 = 24;

/// A random number for each game, given a key that is new for each pool and ply.
#[inline(always)]
pub(super) fn roll<L: Lanes>(games: L, key: u32) -> L {
    // Multiply, fold and multiply again; only the high bits, which are the well-mixed ones, are used.
    let mixed = (games ^ L::splat(key)).times(L::splat(0x9e37_79b1));
    let mixed = (mixed ^ mixed.shifted_right(16)).times(L::splat(0x7feb_352d));
    let mixed = (mixed ^ mixed.shifted_right(15)).times(L::splat(0x846c_a68b));
    mixed.shifted_right(32 - RANDOM_BITS)
}

/// A roll scaled to lie below `count`.
#[inline(always)]
pub(super) fn below<L: Lanes>(roll: L, count: L) -> L {
    roll.times(count).shifted_right(RANDOM_BITS)
}

/// A move's first hop, chosen evenly among all first hops.
pub(super) struct Choice<L> {
    /// The number of first hops. Where it is zero, the game is over.
    pub(super) count: L,
    /// The board after the hop, not yet handed over.
    pub(super) boards: Boards<L>,
    /// Where the piece now stands.
    pub(super) to: L,
    /// Not zero where the move is a capture.
    pub(super) jumpers: L,
    /// Not zero where first hops may not be one to a route, so that the choice may be uneven.
    pub(super) forks: L,
}

#[inline(always)]
pub(super) fn choose<L: Lanes, S: Side, const KINGS: bool>(
    boards: Boards<L>,
    roll: L,
) -> Choice<L> {
    let jumps = boards.jumps::<S, KINGS>(boards.own);
    let (hops, jumpers) = (boards.first_hops::<S, KINGS>(jumps), L::union(jumps));
    let ways = [S::FORWARD, S::FORWARD + 1, S::BACKWARD, S::BACKWARD + 1];
    let ways = &ways[..if KINGS { 4 } else { 2 }];

    let (mut counts, mut count) = ([L::zero(); 4], L::zero());
    for &way in ways {
        counts[way] = L::count_ones([hops[way]]);
        count = count.plus(counts[way]);
    }

    // Pass over whole directions until the one that holds the chosen hop.
    let (mut skip, mut undecided) = (below(roll, count), L::splat(u32::MAX));
    let (mut chosen, mut pieces) = ([L::zero(); 4], L::zero());
    for &way in ways {
        chosen[way] = undecided & skip.less_than(counts[way]);
        undecided = undecided ^ chosen[way];
        skip = skip.minus(counts[way] & undecided);
        pieces = pieces | hops[way] & chosen[way];
    }

    let from = nth_piece(pieces, skip);
    let (mut next, mut beyond) = (L::zero(), L::zero());
    for &way in ways {
        next = next | stepped(from)[way] & chosen[way];
        beyond = beyond | jumped(from)[way] & chosen[way];
    }
    let to = next.where_zero(jumpers) | beyond.where_nonzero(jumpers);
    let moved = boards.moved(from, to, next.where_nonzero(jumpers));
    Choice { count, boards: moved, to, jumpers, forks: boards.may_fork::<S, KINGS>(jumps) }
}

/// The piece that has `skip` others on lower bits.
#[inline(always)]
fn nth_piece<L: Lanes>(mut pieces: L, skip: L) -> L {
    // Few directions have more pieces than this, so the loop is seldom taken twice.
    const ROUND: u32 = 5;
    let mut dropped = 0;
    loop {
        for _ in 0..ROUND {
            // Adding minus one and masking drops the lowest piece; adding zero drops none.
            pieces = pieces & pieces.plus(L::splat(dropped).less_than(skip));
            dropped += 1;
        }
        if !L::splat(dropped).less_than(skip).any() {
            return pieces.lowest();
        }
    }
}

/// The next hop of a man that has exactly one way on. Returns the board and where the man stands.
#[inline(always)]
pub(super) fn hop_on<L: Lanes, S: Side>(boards: Boards<L>, at: L) -> (Boards<L>, L) {
    let jumps = boards.jumps::<S, false>(at);
    let (left, right) = (S::FORWARD, S::FORWARD + 1);
    let over = stepped(jumps[left])[left] | stepped(jumps[right])[right];
    let to = jumped(jumps[left])[left] | jumped(jumps[right])[right];
    let from = L::union(jumps);
    (boards.moved(from, to, over), at ^ from ^ to)
}
