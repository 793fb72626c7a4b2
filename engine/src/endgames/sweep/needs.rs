//! Which tables the solving of a pair reads, and so how much memory it takes.

use super::atlas::Atlas;
use crate::endgames::material::Material;
use crate::endgames::matrix::Block;
use std::collections::{HashMap, HashSet};

impl Atlas {
    /// The blocks of as many pieces that the solving of a block and its twin reads: those that
    /// men's steps lead to and, where they come from a file, those that complete them.
    fn neighbours(&self, block: Block) -> HashSet<Block> {
        let mut blocks = HashSet::new();
        for exit in block.with_swapped().flat_map(|block| self.after_steps(block).split_off(1)) {
            blocks.insert(exit);
            if exit.material().men() < block.material().men() {
                blocks.extend(self.after_steps(exit));
            }
        }
        blocks
    }

    /// For each of those of some blocks, the place of the last that reads it.
    pub(super) fn last_uses(&self, order: &[Block]) -> HashMap<Block, usize> {
        let uses =
            |(step, &block)| self.neighbours(block).into_iter().map(move |used| (used, step));
        order.iter().enumerate().flat_map(uses).collect()
    }

    /// The memory that a block takes while it is solved, besides its table: as much again for what
    /// is still open, and the list of its steps.
    pub(super) fn scratch_bytes(&self, block: Block) -> u64 {
        let steps = 4 * u64::from(block.mover.force.pieces()) * self.len(block.mover) as u64;
        self.bytes(block.swapped()) + steps * size_of::<u32>() as u64
    }

    /// The most that one block of a pair reads and writes. With less, the same tables would have to
    /// be restored several times for each block.
    pub(super) fn working_set(&self, pair: Material) -> u64 {
        let bytes = |block: Block| {
            let mut tables = self.neighbours(block);
            tables.retain(|table| table.material().men() < pair.men());
            tables.extend(block.with_swapped());
            let captured: Vec<_> =
                tables.iter().flat_map(|&table| self.after_captures(table)).collect();
            tables.extend(captured.into_iter().chain(self.neighbours(block)));
            let scratch = block.with_swapped().map(|block| self.scratch_bytes(block));
            tables.into_iter().map(|table| self.bytes(table)).chain(scratch).sum()
        };
        self.order(pair).into_iter().map(bytes).max().unwrap_or(0)
    }

    /// The memory that all the tables of a slice take.
    pub(super) fn slice_bytes(&self, material: Material) -> u64 {
        self.blocks(material).map(|block| self.bytes(block)).sum()
    }
}
