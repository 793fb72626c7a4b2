//! Who can step, who can jump and how many moves there are, for all pieces at once.

use crate::{Color, Position, SquareSet};
use core::hint::select_unpredictable;
use crownhead_tables::{jump_origins, jumped, step_origins};

impl Position {
    /// The mover's pieces that have an empty square to step to. Branch-free.
    ///
    /// Their steps are legal only if there are no [`jumpers`](Self::jumpers).
    #[inline(always)]
    pub fn movers(self) -> SquareSet {
        SquareSet(union(self.steps_by_direction()))
    }

    /// The mover's pieces that can capture, one of which must. Branch-free.
    #[inline(always)]
    pub fn jumpers(self) -> SquareSet {
        SquareSet(union(self.jumps_by_direction()))
    }

    /// How many steps the [`movers`](Self::movers) have, capture or no capture. Branch-free.
    #[inline(always)]
    pub fn step_count(self) -> usize {
        count(self.steps_by_direction())
    }

    /// How many legal moves there are, unless the routes of a capture have to be followed.
    #[inline(always)]
    pub(super) fn count_by_masks(self) -> Option<usize> {
        match (self.own & self.kings, self.turn) {
            (0, Color::Black) => self.count_men::<0>(),
            (0, Color::White) => self.count_men::<2>(),
            _ => self.count_single_hops(),
        }
    }

    /// For a mover with only men, which go in directions `LEFT` and `LEFT + 1`. Each first hop is
    /// one route, unless a man can go both ways at its second hop or at its third and last.
    #[inline(always)]
    fn count_men<const LEFT: usize>(self) -> Option<usize> {
        let forward = |origins: [u32; 4]| (origins[LEFT], origins[LEFT + 1]);
        let (left, right) = forward(jump_origins(self.other, self.empty()));
        let landings = |men: u32| jumped(men & left)[LEFT] | jumped(men & right)[LEFT + 1];
        let second = landings(self.own);
        let steps = forward(step_origins(self.empty()));
        let (a, b) = select_unpredictable(second == 0, steps, (left, right));
        let forks = (second | landings(second)) & left & right;
        (forks == 0).then(|| count([a & self.own, b & self.own, 0, 0]))
    }

    /// For any mover, if no capture has a second hop.
    #[inline(always)]
    fn count_single_hops(self) -> Option<usize> {
        let (steps, jumps) = (self.steps_by_direction(), self.jumps_by_direction());
        let [a, b, c, d] = jumps;
        let landings = jumped(a)[0] | jumped(b)[1] | jumped(c)[2] | jumped(d)[3];

        // Taking every jumper for a king, if one of them is, can only raise a false alarm.
        let as_king = 0u32.wrapping_sub((union(jumps) & self.kings != 0).into());
        let onward = self.able(jump_origins(self.other, self.empty()), landings, as_king);

        let may_step = 0u32.wrapping_sub((union(jumps) == 0).into());
        let legal = |way: usize| jumps[way] | steps[way] & may_step;
        (union(onward) == 0).then(|| count([legal(0), legal(1), legal(2), legal(3)]))
    }

    #[inline(always)]
    pub(crate) fn steps_by_direction(self) -> [u32; 4] {
        self.able(step_origins(self.empty()), self.own, self.kings)
    }

    #[inline(always)]
    pub(crate) fn jumps_by_direction(self) -> [u32; 4] {
        self.able(jump_origins(self.other, self.empty()), self.own, self.kings)
    }

    /// For each direction, those of the mover's `pieces` on its `origins` that may go that way.
    #[inline(always)]
    fn able(self, origins: [u32; 4], pieces: u32, kings: u32) -> [u32; 4] {
        let white = self.turn.white_mask();
        let (up, down) = (pieces & (kings | !white), pieces & (kings | white));
        [origins[0] & up, origins[1] & up, origins[2] & down, origins[3] & down]
    }
}

#[inline(always)]
fn union([a, b, c, d]: [u32; 4]) -> u32 {
    a | b | c | d
}

/// Two wide counts in place of four narrow ones: a default x86-64 build has no `popcnt`.
#[inline(always)]
fn count([a, b, c, d]: [u32; 4]) -> usize {
    let pair = |low, high| (u64::from(low) | u64::from(high) << 32).count_ones();
    (pair(a, b) + pair(c, d)) as usize
}
