//! The move and jump tables that `build.rs` generates. Read them in `tables/generated.rs`.
//!
//! This crate is internal to `crownhead` and may change in any release.
//!
//! - **Directions** are 0 up and left, 1 up and right, 2 down and left, 3 down and right, with
//!   Black's home row at the bottom. Directions `d` and `3 - d` are opposite.
//! - **Pieces** are 0 black man, 1 white man, 2 black king, 3 white king.

#![no_std]

use core::ops::BitAnd;

include!(concat!(env!("OUT_DIR"), "/generated.rs"));

/// The generated source, as it was compiled.
pub const SOURCE: &str = include_str!(concat!(env!("OUT_DIR"), "/generated.rs"));

/// One bitboard, or a vector of them: what the generated mask functions work on.
pub trait Bits: Copy + BitAnd<Output = Self> {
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

/// One hop of a capture. Both masks are empty where there is no such hop.
#[derive(Clone, Copy, Debug)]
pub struct Jump {
    /// The square of the piece that is captured.
    pub over: u32,
    /// The square beyond it.
    pub landing: u32,
}

const NO_JUMP: Jump = jump(0, 0);

const fn jump(over: u32, landing: u32) -> Jump {
    Jump { over, landing }
}

#[derive(Clone, Copy)]
struct ByPiece<T> {
    black_man: T,
    white_man: T,
    king: T,
}

impl<T: Copy> ByPiece<T> {
    /// Kings appear twice, so that the index is two bits put together without a branch.
    const fn indexed(self) -> [T; 4] {
        [self.black_man, self.white_man, self.king, self.king]
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_committed_copy_is_fresh() {
        assert!(
            super::SOURCE == include_str!("generated.rs"),
            "tables/generated.rs is stale. Renew it with:\n\n    \
             cargo run --quiet -- tables --source > tables/generated.rs\n"
        );
    }
}
