//! Following a diagonal in every lane.

use super::Rules;
use crate::cpu::Lanes;
use crate::kernels::Boards;
use crownhead_tables::{OPPOSITES, ROTATIONS, jumped, step_origins, stepped};

/// An array of an expression's value for each direction. A closure or a loop might not be inlined
/// or unrolled, and the rotations are cheap only where the direction is a constant.
macro_rules! each_way {
    ($way:ident => $value:expr) => {
        [
            {
                let $way = 0_usize;
                $value
            },
            {
                let $way = 1_usize;
                $value
            },
            {
                let $way = 2_usize;
                $value
            },
            {
                let $way = 3_usize;
                $value
            },
        ]
    };
}
pub(super) use each_way;

/// The neighbours of some squares in one direction.
#[inline(always)]
pub(super) fn next<L: Lanes>(squares: L, way: usize) -> L {
    step_origins(squares)[OPPOSITES[way]]
}

/// Some squares, and the empty ones that a flying king could slide to from them in one direction.
///
/// This is a Kogge-Stone fill: its three rounds go one, two and four squares further.
#[inline(always)]
pub(super) fn slide<L: Lanes>(mut squares: L, empty: L, way: usize) -> L {
    let one_open = empty.within(next(u32::MAX, way));
    let two_open = one_open & stepped(one_open)[way];
    let four_open = two_open & jumped(two_open)[way];
    squares = squares | stepped(squares)[way] & one_open;
    squares = squares | jumped(squares)[way] & two_open;
    squares | jumped(jumped(squares)[way])[way] & four_open
}

/// The squares that kings could move to or capture on in one direction, whatever stands on them.
#[inline(always)]
pub(super) fn reach<L: Lanes>(rules: &Rules, kings: L, empty: L, way: usize) -> L {
    next(if rules.flying_kings { slide(kings, empty, way) } else { kings }, way)
}

/// The piece that makes a step or a first hop, and the piece that it captures, if any.
///
/// Each lane has at most one square in `arrivals`, under the direction that it is reached in. Going
/// back from there, the first of the mover's pieces is the one that moves.
#[inline(always)]
pub(super) fn trace_back<L: Lanes>(boards: Boards<L>, arrivals: [L; 4]) -> (L, L) {
    let mut at = L::union(each_way!(way => stepped(arrivals[way])[OPPOSITES[way]]));
    let mut passed = at;
    at = at.without(boards.own);
    if at.any() {
        let back = L::union(
            each_way!(way => L::splat(ROTATIONS[OPPOSITES[way]]).where_nonzero(arrivals[way])),
        );
        while at.any() {
            at = at.rotated_by(back);
            passed = passed | at;
            at = at.without(boards.own);
        }
    }
    (passed & boards.own, passed & boards.other)
}
