//! Who can step, who can jump and how many steps there are, for either side and without a branch.

use super::Bitboards;
use crate::{Position, SquareSet};
use crownhead_tables::{jump_origins, step_origins};

impl Position {
    /// The mover's pieces that have an empty square to step to. Branch-free.
    ///
    /// Their steps are legal only if there are no [`jumpers`](Self::jumpers).
    #[cfg_attr(optimized, inline(always))]
    pub fn movers(self) -> SquareSet {
        SquareSet(u32::union(self.steps_by_direction()))
    }

    /// The mover's pieces that can capture, one of which must. Branch-free.
    #[cfg_attr(optimized, inline(always))]
    pub fn jumpers(self) -> SquareSet {
        SquareSet(u32::union(self.jumps_by_direction()))
    }

    /// How many steps the [`movers`](Self::movers) have, capture or no capture. Branch-free.
    #[cfg_attr(optimized, inline(always))]
    pub fn step_count(self) -> usize {
        count(self.steps_by_direction())
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn steps_by_direction(self) -> [u32; 4] {
        self.able(step_origins(self.empty()), self.own, self.kings)
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn jumps_by_direction(self) -> [u32; 4] {
        self.able(jump_origins(self.other, self.empty()), self.own, self.kings)
    }

    /// For each direction, those of the mover's `pieces` on its `origins` that may go that way.
    #[cfg_attr(optimized, inline(always))]
    fn able(self, origins: [u32; 4], pieces: u32, kings: u32) -> [u32; 4] {
        let white = self.turn.white_mask();
        let (up, down) = (pieces & (kings | !white), pieces & (kings | white));
        [origins[0] & up, origins[1] & up, origins[2] & down, origins[3] & down]
    }
}

/// Two wide counts in place of four narrow ones: a default x86-64 build has no `popcnt`.
#[cfg_attr(optimized, inline(always))]
pub(super) fn count([a, b, c, d]: [u32; 4]) -> usize {
    let pair = |low, high| (u64::from(low) | u64::from(high) << 32).count_ones();
    (pair(a, b) + pair(c, d)) as usize
}
