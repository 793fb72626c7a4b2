//! Every child of every position in a batch.
//!
//! Lanes with a capture are first parted from those without, so that neither kind waits for the
//! other. Each round then peels one move off every lane. Nearly all captures are a man's one or
//! two hops, and are made in one round; any other returns to a work list after each hop.

use super::Columns;
use super::pair::{Pair, Peeled};
use crate::cpu::Lanes;
use crate::movegen::{Boards, Side};
use std::{mem, ops::Range};

/// The working memory of an expansion.
#[derive(Default)]
pub(crate) struct Expander {
    /// The parents without a capture.
    pub(crate) quiet: Columns<3>,
    capturing: Columns<3>,
    /// Boards in mid-move, each with the pieces that may make the next hop.
    hopping: Columns<4>,
    still_hopping: Columns<4>,
}

impl Expander {
    /// Takes some rows as the next parents.
    ///
    /// The rows are a whole number of vectors, or end with the last row of padded columns.
    #[inline(always)]
    pub(crate) fn take<L: Lanes, S: Side>(&mut self, parents: &Columns<3>, rows: Range<usize>) {
        self.quiet.clear();
        self.capturing.clear();
        for row in rows.step_by(L::WIDTH) {
            let boards = Boards::<L>::new(parents.load(row));
            let jumpers = match boards.mover_has_a_king() {
                true => L::union(boards.jumps::<true>(S::COLOR, boards.own)),
                false => L::union(boards.jumps::<false>(S::COLOR, boards.own)),
            };
            self.quiet.push(boards.fields(), jumpers.nonzero() ^ L::EVERY);
            self.capturing.push(boards.fields(), jumpers.nonzero());
        }
    }

    /// Appends the children of the parents, one for each route.
    #[inline(always)]
    pub(crate) fn expand<L: Lanes, S: Side>(&mut self, children: &mut Columns<3>) {
        self.step::<L, S>(children);
        self.capture_briefly::<L, S>(children);
        while !self.hopping.is_empty() {
            self.hop::<L, S>(children);
        }
    }

    #[inline(always)]
    fn step<L: Lanes, S: Side>(&mut self, children: &mut Columns<3>) {
        for row in self.quiet.vectors::<L>() {
            let boards = Boards::<L>::new(self.quiet.load(row));
            if boards.mover_has_a_king() {
                let steps = boards.steps::<true>(S::COLOR);
                step_pair::<L, S, true>(boards, Pair::new(steps, S::FORWARD), children);
                step_pair::<L, S, true>(boards, Pair::new(steps, S::BACKWARD), children);
            } else {
                let steps = boards.steps::<false>(S::COLOR);
                step_pair::<L, S, false>(boards, Pair::new(steps, S::FORWARD), children);
            }
        }
    }

    /// Makes the captures of the parents in which the mover has no king and no capture forks or
    /// takes three pieces. The other parents go to the work list.
    #[inline(always)]
    fn capture_briefly<L: Lanes, S: Side>(&mut self, children: &mut Columns<3>) {
        for row in self.capturing.vectors::<L>() {
            let boards = Boards::<L>::new(self.capturing.load(row));
            let second = boards.landings_of_men::<S>(boards.own);
            let third_hops = boards.jumps::<false>(S::COLOR, boards.landings_of_men::<S>(second));
            let long = second & boards.forks_of_men::<S>()
                | L::union(third_hops)
                | boards.own & boards.kings;
            self.hopping.push([boards.own, boards.other, boards.kings, boards.own], long.nonzero());

            let jumps = boards.jumps::<false>(S::COLOR, boards.own.where_zero(long));
            let mut pair = Pair::new(jumps, S::FORWARD);
            while let Some(first) = pair.peel() {
                let second = Peeled::onward::<S>(first.beyond, boards.jump_origins());
                let to = first.beyond ^ second.from ^ second.beyond;
                let child = boards.moved::<false>(first.from, to, first.next | second.next);
                children.push(child.handed_over::<S>(to).fields(), first.from.nonzero());
            }
        }
    }

    #[inline(always)]
    fn hop<L: Lanes, S: Side>(&mut self, children: &mut Columns<3>) {
        for row in self.hopping.vectors::<L>() {
            let [own, other, kings, pieces] = self.hopping.load::<L>(row);
            let boards = Boards { own, other, kings };
            let (jumps, unfinished) =
                (boards.jumps::<true>(S::COLOR, pieces), &mut self.still_hopping);
            hop_pair::<L, S>(boards, Pair::new(jumps, S::FORWARD), unfinished, children);
            hop_pair::<L, S>(boards, Pair::new(jumps, S::BACKWARD), unfinished, children);
        }
        self.hopping.clear();
        mem::swap(&mut self.hopping, &mut self.still_hopping);
    }
}

#[inline(always)]
fn step_pair<L: Lanes, S: Side, const KINGS: bool>(
    boards: Boards<L>,
    mut pair: Pair<L>,
    children: &mut Columns<3>,
) {
    while let Some(Peeled { from, next, .. }) = pair.peel() {
        let child = boards.moved::<KINGS>(from, next, L::zero()).handed_over::<S>(next);
        children.push(child.fields(), from.nonzero());
    }
}

#[inline(always)]
fn hop_pair<L: Lanes, S: Side>(
    boards: Boards<L>,
    mut pair: Pair<L>,
    unfinished: &mut Columns<4>,
    children: &mut Columns<3>,
) {
    while let Some(Peeled { from, next, beyond }) = pair.peel() {
        // A man is crowned only as it is handed over, so reaching the far row ends its move.
        let landed = boards.moved::<true>(from, beyond, next);
        let goes_on = L::union(landed.jumps::<true>(S::COLOR, beyond));
        unfinished.push([landed.own, landed.other, landed.kings, beyond], goes_on.nonzero());
        children.push(landed.handed_over::<S>(beyond).fields(), (beyond ^ goes_on).nonzero());
    }
}
