//! Where one step takes a group of like pieces, worked out once for a whole slice.

use crate::endgames::rank::{KING_SQUARES, MAN_SQUARES, placements, rank};
use crate::endgames::{material::Force, table::Table};
use crate::{Color, Piece, Square, SquareSet};
use crownhead_tables::STEPS;

/// One colour's pieces, and the table of the positions in which it moves.
pub(super) struct Army<'a> {
    pub(super) color: Color,
    pub(super) men: Steps,
    pub(super) kings: Steps,
    pub(super) table: &'a Table,
}

impl<'a> Army<'a> {
    pub(super) fn new(color: Color, table: &'a Table) -> Self {
        let Force { kings, men } = table.layout.material.mover;
        let (men, kings) =
            (Steps::new(Piece::man(color), men), Steps::new(Piece::king(color), kings));
        Self { color, men, kings, table }
    }
}

/// Every placement of a group, and the placements one step from it on an otherwise empty board.
pub(super) struct Steps {
    /// The bitboard of each rank.
    pub(super) placements: Vec<u32>,
    /// Where each rank's list begins in `next`, and lastly where the last one ends.
    starts: Vec<usize>,
    next: Vec<u32>,
}

impl Steps {
    /// A step that crowns a man leaves the group, and is not listed.
    fn new(piece: Piece, count: u8) -> Self {
        let (squares, closed) = match piece.is_king() {
            true => (KING_SQUARES, 0),
            false => (MAN_SQUARES, piece.color.crowning_row()),
        };
        let placements = placements(piece.color, squares, count);
        let (mut starts, mut next) = (vec![0], Vec::new());
        for &group in &placements {
            for from in SquareSet(group) {
                let targets = SquareSet(STEPS[from.index()][piece.index()] & !(group | closed));
                let moved = |to: Square| rank(piece.color, group ^ from.mask() ^ to.mask());
                next.extend(targets.iter().map(moved));
            }
            starts.push(next.len());
        }
        Self { placements, starts, next }
    }

    /// The ranks one step on. For kings they are also the ranks one step back.
    #[inline(always)]
    pub(super) fn from(&self, rank: u32) -> &[u32] {
        &self.next[self.starts[rank as usize]..self.starts[rank as usize + 1]]
    }

    /// The ranks, grouped by how many rows the pieces have advanced in all.
    pub(super) fn by_advance(&self, color: Color) -> Vec<Vec<u32>> {
        let rows = |square: Square| match color {
            Color::Black => usize::from(square.row()),
            Color::White => usize::from(square.flipped().row()),
        };
        let mut groups = Vec::new();
        for (&group, rank) in self.placements.iter().zip(0..) {
            let advance: usize = SquareSet(group).iter().map(rows).sum();
            groups.resize(groups.len().max(advance + 1), Vec::new());
            groups[advance].push(rank);
        }
        groups
    }
}
