//! Taking one move at a time off every lane.

use crate::{cpu::Lanes, movegen::Side};
use crownhead_tables::{jumped, stepped};

/// The pieces that have yet to go in each of two neighbouring directions.
pub(super) struct Pair<L> {
    direction: usize,
    left: L,
    right: L,
}

/// One piece a lane, with the next two squares in its direction. All zero in a lane that is done.
pub(crate) struct Peeled<L> {
    pub(crate) from: L,
    pub(crate) next: L,
    pub(crate) beyond: L,
}

impl<L: Lanes> Pair<L> {
    #[inline(always)]
    pub(super) fn new(pieces: [L; 4], direction: usize) -> Self {
        Self { direction, left: pieces[direction], right: pieces[direction + 1] }
    }

    /// A lane turns to the second direction as soon as it is done with the first.
    #[inline(always)]
    pub(super) fn peel(&mut self) -> Option<Peeled<L>> {
        if !(self.left | self.right).any() {
            return None;
        }
        let (left, right) = (self.left.lowest(), self.right.where_zero(self.left).lowest());
        (self.left, self.right) = (self.left ^ left, self.right ^ right);
        Some(Peeled::new(left, right, self.direction))
    }
}

impl<L: Lanes> Peeled<L> {
    /// The next hop of a man that has at most one way on, given the board's jump origins.
    #[inline(always)]
    pub(crate) fn onward<S: Side>(at: L, origins: [L; 4]) -> Self {
        Self::new(at & origins[S::FORWARD], at & origins[S::FORWARD + 1], S::FORWARD)
    }

    /// In each lane, at most one of `left` and `right` has a piece.
    #[inline(always)]
    fn new(left: L, right: L, direction: usize) -> Self {
        Self {
            from: left | right,
            next: stepped(left)[direction] | stepped(right)[direction + 1],
            beyond: jumped(left)[direction] | jumped(right)[direction + 1],
        }
    }
}
