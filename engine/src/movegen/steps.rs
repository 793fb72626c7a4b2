//! The steps of a set of pieces, from the per-square tables.

use crate::{Move, Position, Square};
use core::hint::select_unpredictable;
use crownhead_tables::STEPS;

/// The steps not yet handed out. Its only branch is the one that ends the iteration.
#[derive(Clone, Debug)]
pub(crate) struct Steps {
    position: Position,
    /// The pieces with a step left. The lowest is the one in hand.
    movers: u32,
    /// The empty squares that the piece in hand has not gone to yet.
    open: u32,
}

impl Steps {
    /// Each of `movers` must have a step.
    #[inline(always)]
    pub(crate) fn new(position: Position, movers: u32) -> Self {
        Self { position, movers, open: position.empty() }
    }
}

impl Iterator for Steps {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        if self.movers == 0 {
            return None;
        }
        let from = Square::lowest(self.movers);
        let targets = STEPS[from.index()][self.position.piece_index(from)] & self.open;
        let others = targets & targets.wrapping_sub(1);
        self.movers =
            select_unpredictable(others == 0, self.movers & (self.movers - 1), self.movers);
        self.open = select_unpredictable(others == 0, self.position.empty(), others);
        Some(Move::step(from, Square::lowest(targets)))
    }
}
