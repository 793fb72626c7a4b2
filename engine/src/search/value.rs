//! Scores inside the tree: plain integers, for the side to move, in three bands.
//!
//! | size | meaning |
//! |---|---|
//! | below `PROVEN` | an estimate, in the network's unit: a man is about 150 |
//! | `KNOWN_WIN - n` | a database win, reached n plies from the root |
//! | `WIN - n` | the opponent cannot move n plies from the root |

pub(super) type Value = i32;

pub(super) const DRAW: Value = 0;
pub(super) const PROVEN: Value = 10_000;
pub(super) const KNOWN_WIN: Value = 15_000;
pub(super) const WIN: Value = 30_000;
pub(super) const INFINITE: Value = WIN + 1;

/// The longest line that the search follows, extensions and captures included.
pub(super) const MAX_PLY: usize = 192;

#[inline(always)]
pub(super) fn loss_at(ply: usize) -> Value {
    ply as Value - WIN
}

#[inline(always)]
pub(super) fn is_proven(value: Value) -> bool {
    value.abs() >= PROVEN
}

/// Moves the point that a proven value's plies are counted from `plies` further down the tree.
#[inline(always)]
pub(super) fn rebased(value: Value, plies: Value) -> Value {
    if is_proven(value) { value + value.signum() * plies } else { value }
}
