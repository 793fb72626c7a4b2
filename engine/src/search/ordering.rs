//! Which move to try first: the table's, then a killer, then those with the best history.

use super::tuning::{self, HISTORY_LIMIT};
use super::units::{Depth, Ply};
use super::{path::Node, table::MoveHint};
use crate::Move;
use alloc::{vec, vec::Vec};
use core::ops::Range;

/// Above any other priority.
const TABLE_MOVE: i32 = 1 << 20;

/// A score for each move, by its first square and its last.
type History = [[i16; 32]; 32];

/// The move lists of the line being searched, and what earlier cut-offs have taught.
pub(super) struct Ordering {
    /// One list on top of another, so that no list has a capacity of its own.
    stack: Vec<(i32, Move)>,
    /// The move made at each ply, after two blanks that stand for the moves before the root.
    line: [usize; Ply::MAX.0 + 3],
    killers: [MoveHint; Ply::MAX.0 + 1],
    /// By side to move: a table on its own, then one for each square that the opponent's last
    /// move ended on, then one for each square that the mover's own last move ended on.
    histories: Vec<History>,
}

const TABLES_A_SIDE: usize = 1 + 32 + 32;

impl Ordering {
    pub(super) fn new() -> Self {
        Self {
            stack: Vec::new(),
            line: [0; Ply::MAX.0 + 3],
            killers: [MoveHint::NONE; Ply::MAX.0 + 1],
            histories: vec![[[0; 32]; 32]; 2 * TABLES_A_SIDE],
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn tables(&self, node: &Node) -> [usize; 3] {
        let side = node.position.turn as usize * TABLES_A_SIDE;
        [side, side + 1 + self.line[node.ply.0 + 1], side + 33 + self.line[node.ply.0]]
    }

    /// Lists a node's moves on top of the stack, and returns their places.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn push_moves(&mut self, node: &Node, best: MoveHint) -> Range<usize> {
        let start = self.stack.len();
        let [a, b, c] = self.tables(node);
        let tables = [&self.histories[a], &self.histories[b], &self.histories[c]];
        let killer = self.killers[node.ply.0];
        for mv in node.position.legal_moves() {
            let history = |table: &History| i32::from(table[mv.from.index()][mv.to.index()]);
            let taken = mv.captured.count_ones() + (mv.captured & node.position.kings != 0) as u32;
            let priority = history(tables[0])
                + history(tables[1])
                + history(tables[2])
                + tuning::CAPTURE_PRIORITY * taken as i32
                + tuning::KILLER_PRIORITY * i32::from(MoveHint::of(mv) == killer)
                + TABLE_MOVE * i32::from(MoveHint::of(mv) == best);
            self.stack.push((priority, mv));
        }
        start..self.stack.len()
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn pop_moves(&mut self, list: Range<usize>) {
        self.stack.truncate(list.start);
    }

    /// Brings the most promising of the untried moves to their front, and returns it with its
    /// priority. Most lists are cut off after a move or two, so sorting them would be waste.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn pick(&mut self, untried: Range<usize>) -> (i32, Move) {
        let moves = &mut self.stack[untried];
        let ranks = moves.iter().zip(0..).map(|(entry, place)| i64::from(entry.0) << 32 | place);
        moves.swap(0, ranks.fold(i64::MIN, i64::max) as u32 as usize);
        moves[0]
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn note_played(&mut self, node: &Node, mv: Move) {
        self.line[node.ply.0 + 2] = mv.to.index();
    }

    /// Learns from a cut-off by the last of the `tried` moves.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn reward(&mut self, node: &Node, tried: Range<usize>, depth: Depth) {
        let bonus = (tuning::BONUS_A_PLY * depth.0 - tuning::BONUS_OFFSET).min(tuning::BONUS_LIMIT);
        let tables = self.tables(node);
        let last = tried.end - 1;
        self.killers[node.ply.0] = MoveHint::of(self.stack[last].1);
        for place in tried {
            let (mv, change) = (self.stack[place].1, if place == last { bonus } else { -bonus });
            for table in tables {
                // The larger a score, the less it grows, which keeps it within the limit.
                let score = &mut self.histories[table][mv.from.index()][mv.to.index()];
                *score += (change - i32::from(*score) * bonus / HISTORY_LIMIT) as i16;
            }
        }
    }
}
