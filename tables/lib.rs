//! The move generator that `build.rs` generates for American checkers. Read it in
//! `tables/generated.rs`. This file adds what only the engine needs of it.
//!
//! This crate is internal to `crownhead` and may change in any release.

#![no_std]

include!(concat!(env!("OUT_DIR"), "/american.rs"));
include!(concat!(env!("OUT_DIR"), "/support.rs"));

/// The source of the move generator, as it was compiled.
pub const SOURCE: &str = include_str!(concat!(env!("OUT_DIR"), "/american.rs"));

/// The name of each variant, with the source of its move generator.
#[cfg(feature = "sources")]
pub const SOURCES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/sources.rs"));

/// Whether pieces move as in American checkers. Code that is written by hand for those rules asserts
/// this, so that a change of rule stops the build.
pub const HAS_AMERICAN_MOVES: bool = !rules::OPTIONAL_CAPTURES
    && !rules::MEN_CAPTURE_BACKWARDS
    && rules::MEN_CAPTURE_KINGS
    && !rules::FLYING_KINGS
    && rules::CROWNING_ENDS_THE_MOVE
    && !rules::CAPTURE_PRIORITY
    && !rules::MERGE_EQUAL_CAPTURES;

/// One bitboard, or a vector of them: what the kernels' masks work on.
pub trait Bits: Copy + core::ops::BitAnd<Output = Self> {
    /// Rotated left by as many places as make a step or a jump. A bit that has no room on the board
    /// to go that way may be dropped.
    fn rotated(self, places: u32) -> Self;
    /// With only the squares of a mask.
    fn within(self, mask: u32) -> Self;
}

impl Bits for u32 {
    #[inline(always)]
    fn rotated(self, places: u32) -> Self {
        self.rotate_left(places)
    }

    #[inline(always)]
    fn within(self, mask: u32) -> Self {
        self & mask
    }
}

impl Position {
    /// A position that the caller knows to be valid: `own`, `other`, `kings` and `turn`.
    #[inline(always)]
    pub const fn from_fields([own, other, kings, turn]: [u32; 4]) -> Self {
        Self { own, other, kings, turn }
    }

    /// What [`from_fields`](Self::from_fields) takes.
    #[inline(always)]
    pub const fn fields(self) -> [u32; 4] {
        [self.own, self.other, self.kings, self.turn]
    }

    /// The mover's pieces that have an open step.
    #[inline(always)]
    pub fn movers(self) -> Bitboard {
        let (up, down) = self.facing(self.own);
        let [ul, ur, dl, dr] = step_origins(self.empty());
        up & (ul | ur) | down & (dl | dr)
    }

    /// The number of open steps.
    #[inline(always)]
    pub fn step_count(self) -> usize {
        count(self.step_edges())
    }
}

impl Move {
    /// A move that captures nothing: a step, or a capture before its first hop if `to` is `from`.
    #[inline(always)]
    pub const fn between(from: Bitboard, to: Bitboard) -> Self {
        Self::step(from, to)
    }

    /// The jumps that a king has from where the move ends, by direction.
    #[inline]
    pub fn onward(self) -> [Jump; 4] {
        JUMPS[bit(self.to)][KING]
    }

    /// The capture with one more hop, unless that leaves the board or jumps a square again.
    #[inline]
    pub fn with_hop(self, direction: usize) -> Option<Self> {
        let Jump { over, landing } = self.onward()[direction];
        let route = self.route | (direction as u32) << (2 * self.captured.count_ones());
        let longer = Self { to: landing, captured: self.captured | over, route, ..self };
        (over & !self.captured != 0).then_some(longer)
    }

    /// The direction of each hop.
    #[inline]
    pub fn directions(self) -> impl DoubleEndedIterator<Item = usize> + Clone {
        (0..self.captured.count_ones()).map(move |hop| (self.route >> (2 * hop)) as usize % 4)
    }
}
