//! One random move in every lane.
//!
//! A game's dice depend only on the seed, the game's number and the ply, never on its lane, so
//! every back end and any number of threads play the same games.

use crate::batch::{Boards, Side};
use crate::cpu::Lanes;
use crownhead_tables::{ROTATIONS, jumped, stepped};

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

/// The most pieces of one direction that a lane chooses among. More are rare.
const MOST_PIECES: u32 = 7;
const _: () = assert!((MOST_PIECES + 1).is_power_of_two());

/// A move in each lane, chosen evenly.
pub(super) struct Choice<L> {
    /// The number of moves, or zero in a lane that is left undone: its game is over, its captures
    /// may fork, it has too many moves, or a capture is too long to finish.
    pub(super) count: L,
    pub(super) after: Boards<L>,
}

/// Without `FINISH`, any position with a longer capture is left undone, which is cheaper.
#[inline(always)]
pub(super) fn choose<L: Lanes, S: Side, const KINGS: bool, const FINISH: bool>(
    boards: Boards<L>,
    roll: L,
) -> Choice<L> {
    let jumps = boards.jumps::<S, KINGS>(boards.own);
    let (hops, jumpers) = (boards.first_hops::<S, KINGS>(jumps), L::union(jumps));
    let ways = [S::FORWARD, S::FORWARD + 1, S::BACKWARD, S::BACKWARD + 1];
    let ways = &ways[..if KINGS { 4 } else { 2 }];

    // The hops are numbered direction by direction. Unless a capture forks, each is one move.
    let (mut firsts, mut count, mut crowded) = ([L::zero(); 4], L::zero(), L::zero());
    for &way in ways {
        let pieces = L::count_ones([hops[way]]);
        (firsts[way], count) = (count, count.plus(pieces));
        crowded = crowded | pieces.within(!MOST_PIECES);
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

    let from = nth_piece(pieces, chosen.minus(first));
    let next = from.rotated_by(rotation);
    let landing = next.rotated_by(rotation).where_nonzero(jumpers);
    let mut to = next.where_zero(jumpers) | landing;
    let mut moved = boards.moved(from, to, next.where_nonzero(jumpers));
    let doubt = if FINISH {
        // A man has at most three hops.
        let (second, at) = hop_on::<L, S>(moved, landing);
        let (third, at) = hop_on::<L, S>(second, at);
        (moved, to) = (third, to ^ landing ^ at);
        boards.may_fork::<S, KINGS>(jumps)
    } else {
        boards.may_go_on::<S, KINGS>(jumps)
    };
    Choice { count: count.where_zero(doubt | crowded), after: moved.handed_over::<S>(to) }
}

/// The piece that has `skip` others on lower bits.
#[inline(always)]
fn nth_piece<L: Lanes>(mut pieces: L, skip: L) -> L {
    for dropped in 0..MOST_PIECES - 1 {
        // Adding minus one and masking drops the lowest piece; adding zero drops none.
        pieces = pieces & pieces.plus(L::splat(dropped).less_than(skip));
    }
    pieces.lowest()
}

/// The next hop of a man that has at most one way on. Returns the board and where the man stands.
#[inline(always)]
fn hop_on<L: Lanes, S: Side>(boards: Boards<L>, at: L) -> (Boards<L>, L) {
    let jumps = boards.jumps::<S, false>(at);
    let (left, right) = (S::FORWARD, S::FORWARD + 1);
    let over = stepped(jumps[left])[left] | stepped(jumps[right])[right];
    let to = jumped(jumps[left])[left] | jumped(jumps[right])[right];
    let from = L::union(jumps);
    (boards.moved(from, to, over), at ^ from ^ to)
}
