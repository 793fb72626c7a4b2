//! A node of the search tree: its depth, ply and value, and the path that led to it.

use crate::{Move, Position, game::draws};
use alloc::vec::Vec;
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

/// A position in the tree, with what the search needs to know of the way there.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) position: Position,
    pub(super) hash: u64,
    pub(super) ply: Ply,
    /// Plies since the last capture or move by a man.
    pub(super) quiet_plies: usize,
}

impl Node {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn child(&self, mv: Move) -> Self {
        let position = self.position.after(mv);
        let reversible = draws::is_reversible(self.position, mv);
        Self {
            position,
            hash: position.quick_hash(),
            ply: self.ply.next(),
            quiet_plies: (self.quiet_plies + 1) * usize::from(reversible),
        }
    }
}

/// The hashes of the game's last reversible stretch, then of the line being searched.
pub(super) struct Path {
    hashes: Vec<u64>,
    /// Where the root is in `hashes`.
    root: usize,
}

impl Path {
    /// The path to a root position, and that position as a node.
    pub(super) fn new(history: &[Position], position: Position) -> (Self, Node) {
        let recent = history.iter().rev().take(draws::PLIES);
        let root = recent.take_while(|&&p| draws::only_reversible_between(p, position)).count();
        let hash = position.quick_hash();
        let mut hashes: Vec<_> =
            history[history.len() - root..].iter().map(|p| p.quick_hash()).collect();
        hashes.resize(root + Ply::MAX.0 + 1, hash);
        (Self { hashes, root }, Node { position, hash, ply: Ply::ROOT, quiet_plies: root })
    }

    /// Puts a node on the path, and says whether the draw rules end the line there.
    ///
    /// A position of the game must occur for the third time. One that first arose inside the
    /// search is a draw the second time, since whoever brought it back can do so again.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn enter(&mut self, node: &Node) -> bool {
        let here = self.root + node.ply.0;
        self.hashes[here] = node.hash;
        if node.quiet_plies < 4 {
            return false;
        }
        let mut occurrences = 1;
        for back in (2..=node.quiet_plies / 2).map(|moves| 2 * moves) {
            if self.hashes[here - back] == node.hash {
                if back < node.ply.0 {
                    return true;
                }
                occurrences += 1;
            }
        }
        draws::draw(node.position, node.quiet_plies, occurrences).is_some()
    }
}
