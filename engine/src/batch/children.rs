//! Every child of every position in a batch.
//!
//! Lanes with a capture are first parted from those without, so that neither kind waits for the
//! other. Each round then peels one move off every lane. A capture that can go on returns to a
//! work list for its next hop.

use super::{Boards, Columns, Side};
use crate::cpu::Lanes;
use crownhead_tables::{jumped, stepped};
use std::{mem, ops::Range};

/// Where children go.
pub(crate) trait Sink<L> {
    /// Takes the lanes in which `live` is not zero. `S` is to move in them.
    fn take<S: Side>(&mut self, children: Boards<L>, live: L);
}

impl<L: Lanes> Sink<L> for Columns<3> {
    #[inline(always)]
    fn take<S: Side>(&mut self, children: Boards<L>, live: L) {
        self.push(children.fields(), live.nonzero());
    }
}

/// The working memory of an expansion.
#[derive(Default)]
pub(crate) struct Expander {
    quiet: Columns<3>,
    /// Boards in mid-move, each with the pieces that may make the next hop.
    hopping: Columns<4>,
    still_hopping: Columns<4>,
}

impl Expander {
    /// Hands the children of some rows to a sink, one for each route.
    ///
    /// The rows are a whole number of vectors, or end with the last row of padded columns.
    #[inline(always)]
    pub(crate) fn expand<L: Lanes, S: Side>(
        &mut self,
        parents: &Columns<3>,
        rows: Range<usize>,
        sink: &mut impl Sink<L>,
    ) {
        self.quiet.clear();
        for row in rows.step_by(L::WIDTH) {
            let boards = Boards::<L>::new(parents.load(row));
            let jumpers = L::union(boards.jumps::<S, true>(boards.own));
            let capturing = jumpers.nonzero();
            self.quiet.push(boards.fields(), capturing ^ L::EVERY);
            self.hopping.push([boards.own, boards.other, boards.kings, jumpers], capturing);
        }
        self.step::<L, S>(sink);
        while !self.hopping.is_empty() {
            self.hop::<L, S>(sink);
        }
    }

    #[inline(always)]
    fn step<L: Lanes, S: Side>(&mut self, sink: &mut impl Sink<L>) {
        self.quiet.pad::<L>();
        for row in (0..self.quiet.len()).step_by(L::WIDTH) {
            let boards = Boards::<L>::new(self.quiet.load(row));
            let steps = boards.steps::<S, true>();
            step_pair::<L, S>(boards, Pair::new(steps, S::FORWARD), sink);
            step_pair::<L, S>(boards, Pair::new(steps, S::BACKWARD), sink);
        }
    }

    #[inline(always)]
    fn hop<L: Lanes, S: Side>(&mut self, sink: &mut impl Sink<L>) {
        self.hopping.pad::<L>();
        for row in (0..self.hopping.len()).step_by(L::WIDTH) {
            let [own, other, kings, jumpers] = self.hopping.load::<L>(row);
            let boards = Boards { own, other, kings };
            let jumps = boards.jumps::<S, true>(jumpers);
            hop_pair::<L, S>(boards, Pair::new(jumps, S::FORWARD), &mut self.still_hopping, sink);
            hop_pair::<L, S>(boards, Pair::new(jumps, S::BACKWARD), &mut self.still_hopping, sink);
        }
        self.hopping.clear();
        mem::swap(&mut self.hopping, &mut self.still_hopping);
    }
}

#[inline(always)]
fn step_pair<L: Lanes, S: Side>(boards: Boards<L>, mut pair: Pair<L>, sink: &mut impl Sink<L>) {
    while let Some(Peeled { from, next, .. }) = pair.peel() {
        sink.take::<S::Opponent>(boards.moved(from, next, L::zero()).handed_over::<S>(next), from);
    }
}

#[inline(always)]
fn hop_pair<L: Lanes, S: Side>(
    boards: Boards<L>,
    mut pair: Pair<L>,
    unfinished: &mut Columns<4>,
    sink: &mut impl Sink<L>,
) {
    while let Some(Peeled { from, next, beyond }) = pair.peel() {
        // A man is crowned only as it is handed over, so reaching the far row ends its move.
        let landed = boards.moved(from, beyond, next);
        let goes_on = L::union(landed.jumps::<S, true>(beyond));
        unfinished.push([landed.own, landed.other, landed.kings, beyond], goes_on.nonzero());
        sink.take::<S::Opponent>(landed.handed_over::<S>(beyond), beyond ^ goes_on);
    }
}

/// The pieces that have yet to go in each of two neighbouring directions.
struct Pair<L> {
    direction: usize,
    left: L,
    right: L,
}

/// One piece a lane, with the next two squares in its direction. All zero in a lane that is done.
struct Peeled<L> {
    from: L,
    next: L,
    beyond: L,
}

impl<L: Lanes> Pair<L> {
    #[inline(always)]
    fn new(pieces: [L; 4], direction: usize) -> Self {
        Self { direction, left: pieces[direction], right: pieces[direction + 1] }
    }

    /// A lane turns to the second direction as soon as it is done with the first.
    #[inline(always)]
    fn peel(&mut self) -> Option<Peeled<L>> {
        if !(self.left | self.right).any() {
            return None;
        }
        let (left, right) = (self.left.lowest(), self.right.lowest().where_zero(self.left));
        (self.left, self.right) = (self.left ^ left, self.right ^ right);
        let way = self.direction;
        Some(Peeled {
            from: left | right,
            next: stepped(left)[way] | stepped(right)[way + 1],
            beyond: jumped(left)[way] | jumped(right)[way + 1],
        })
    }
}
