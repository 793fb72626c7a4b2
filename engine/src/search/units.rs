//! The three measures of the tree: depth, ply and value.

use core::ops::{Add, Sub};

/// The plies that are still to be searched below a node.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Depth(pub(super) i32);

impl Depth {
    pub(super) const ZERO: Self = Self(0);
    pub(super) const ONE: Self = Self(1);
}

impl Add for Depth {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Depth {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

/// The plies from the root to a node.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ply(pub(super) usize);

impl Ply {
    pub(super) const ROOT: Self = Self(0);
    /// The longest line that the search follows, extensions and captures included.
    pub(super) const MAX: Self = Self(192);

    #[inline(always)]
    pub(super) fn next(self) -> Self {
        Self(self.0 + 1)
    }

    /// What a win of this size is worth at the root, when it comes at this ply.
    #[inline(always)]
    pub(super) fn discount(self, win: Value) -> Value {
        win - self.0 as Value
    }
}

/// A score for the side to move, in one of three bands.
///
/// | size | meaning |
/// |---|---|
/// | below `PROVEN` | an estimate, in the evaluation's unit: to the network a man is about 150 |
/// | a little more | a database win that is being pursued, with no conversion in sight |
/// | `KNOWN_WIN - n` | a database win, reached n plies from the root |
/// | `WIN - n` | the opponent cannot move n plies from the root |
pub(super) type Value = i32;

pub(super) const DRAW: Value = 0;
pub(super) const PROVEN: Value = 10_000;
pub(super) const KNOWN_WIN: Value = 15_000;
pub(super) const WIN: Value = 30_000;
pub(super) const INFINITE: Value = WIN + 1;

#[inline(always)]
pub(super) fn is_proven(value: Value) -> bool {
    value.abs() >= PROVEN
}
