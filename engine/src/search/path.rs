//! The positions that led to a node, and the draws that follow from them.

use super::value::MAX_PLY;
use crate::{Game, Move, Position};

/// A position in the tree, with what the search needs to know of the way there.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) position: Position,
    pub(super) hash: u64,
    /// Plies from the root.
    pub(super) ply: usize,
    /// Plies since the last capture or move by a man.
    pub(super) quiet_plies: usize,
}

impl Node {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn child(&self, mv: Move) -> Self {
        let position = self.position.after(mv);
        let reversible = !mv.is_capture() & (self.position.kings & mv.from.mask() != 0);
        Self {
            position,
            hash: position.quick_hash(),
            ply: self.ply + 1,
            quiet_plies: (self.quiet_plies + 1) * usize::from(reversible),
        }
    }
}

/// The hashes of the game's last reversible stretch, then of the line being searched.
#[derive(Clone)]
pub(super) struct Path {
    hashes: Vec<u64>,
    /// Where the root is in `hashes`.
    root: usize,
}

impl Path {
    /// The path to a root position, and that position as a node.
    pub(super) fn new(history: &[Position], position: Position) -> (Self, Node) {
        // Only kings' steps leave the men and the number of pieces as they were.
        let fixed = |p: &Position| (!p.empty() & !p.kings, p.empty().count_ones());
        let stretch = history.iter().rev().take_while(|earlier| fixed(earlier) == fixed(&position));
        let root = stretch.count().min(Game::DRAW_PLIES);
        let hash = position.quick_hash();
        let mut hashes: Vec<_> =
            history[history.len() - root..].iter().map(|p| p.quick_hash()).collect();
        hashes.resize(root + MAX_PLY + 1, hash);
        (Self { hashes, root }, Node { position, hash, ply: 0, quiet_plies: root })
    }

    /// Puts a node on the path, and says whether the draw rules end the line there.
    ///
    /// A position of the game must occur for the third time. One that first arose inside the
    /// search is a draw the second time, since whoever brought it back can do so again.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn enter(&mut self, node: &Node) -> bool {
        let here = self.root + node.ply;
        self.hashes[here] = node.hash;
        if node.quiet_plies < 4 {
            return false;
        }
        if node.quiet_plies >= Game::DRAW_PLIES {
            return !node.position.legal_moves().is_empty();
        }
        let mut seen = false;
        for back in (2..=node.quiet_plies / 2).map(|moves| 2 * moves) {
            if self.hashes[here - back] == node.hash {
                if seen || back < node.ply {
                    return true;
                }
                seen = true;
            }
        }
        false
    }
}
