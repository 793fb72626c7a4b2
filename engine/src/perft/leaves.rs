//! The last ply: children are counted where they are made, in registers, and never stored.

use crate::batch::{Boards, Columns, Side, Sink};
use crate::cpu::Lanes;

/// Counts the moves of the positions that it is given.
pub(super) struct LeafCounter<'a, L> {
    pub(super) counts: L,
    /// The few positions whose captures may fork. They are left uncounted.
    pub(super) forking: &'a mut Columns<3>,
}

impl<L: Lanes> Sink<L> for LeafCounter<'_, L> {
    #[inline(always)]
    fn take<S: Side>(&mut self, children: Boards<L>, live: L) {
        let boards = Boards { own: children.own.where_nonzero(live), ..children };
        if boards.mover_has_a_king() {
            self.count::<S, true>(boards);
        } else {
            self.count::<S, false>(boards);
        }
    }
}

impl<L: Lanes> LeafCounter<'_, L> {
    #[inline(always)]
    fn count<S: Side, const KINGS: bool>(&mut self, boards: Boards<L>) {
        let jumps = boards.jumps::<S, KINGS>(boards.own);
        let moves = boards.first_hops::<S, KINGS>(jumps);
        let mut counts = match KINGS {
            true => L::count_ones(moves),
            false => L::count_ones([moves[S::FORWARD], moves[S::FORWARD + 1]]),
        };
        let forks = boards.may_fork::<S, KINGS>(jumps);
        if forks.any() {
            counts = counts.where_zero(forks);
            self.forking.push(boards.fields(), forks.nonzero());
        }
        self.counts = self.counts.plus(counts);
    }
}
