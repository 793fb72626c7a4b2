//! The last ply: moves are counted and not made.

use crate::cpu::Lanes;
use crate::kernels::Columns;
use crate::kernels::{Boards, FirstHops, Side};

/// Counts the moves of some positions, except the few whose captures may fork. Those are added
/// to `forking`.
#[inline(always)]
pub(super) fn count<L: Lanes, S: Side>(
    positions: &mut Columns<3>,
    forking: &mut Columns<3>,
) -> u64 {
    let mut leaves = L::zero();
    for fields in positions.read_all::<L>() {
        let boards = Boards::new(fields);
        let (moves, may_fork) = if boards.mover_has_a_king() {
            let FirstHops { pieces, may_fork, .. } = boards.first_hops::<S, true>();
            (L::count_ones(pieces), may_fork)
        } else {
            let FirstHops { pieces, may_fork, .. } = boards.first_hops::<S, false>();
            (L::count_ones([pieces[S::FORWARD], pieces[S::FORWARD + 1]]), may_fork)
        };
        leaves = leaves.plus(moves.where_zero(may_fork));
        if may_fork.any() {
            forking.push(fields, may_fork.nonzero());
        }
    }
    leaves.sum()
}
