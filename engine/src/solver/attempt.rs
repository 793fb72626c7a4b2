//! The work on one position, which lasts from one call to the next.

use super::{closure::Closure, goal::Goal, shares::Shares, table::Table};
use crate::{Color, HashSizeError, Position};

pub(super) struct Attempt {
    pub(super) root: Position,
    pub(super) table: Table,
    /// Black's and White's.
    pub(super) closures: [Closure; 2],
    /// The bytes that the closures may hold between them.
    pub(super) room: usize,
    pub(super) shares: Shares,
}

impl Attempt {
    /// Half of the memory goes to the table.
    pub(super) fn new(root: Position, kib: usize) -> Result<Self, HashSizeError> {
        let table = Table::of_kib(kib / 2).map_err(|_| HashSizeError::OutOfMemory(kib >> 10))?;
        let closures =
            [Color::Black, Color::White].map(|side| Closure::new(Goal::hold(side), root));
        // Part of the other half is kept back for the next time that a list doubles.
        Ok(Self { root, table, closures, room: (kib / 3) << 10, shares: Shares::default() })
    }
}

pub(super) fn have_outgrown(closures: &[Closure; 2], room: usize) -> bool {
    closures[0].bytes().saturating_add(closures[1].bytes()) > room
}
