//! Winning a won ending whose distances are not known.
//!
//! A *conversion*, a capture or a move by a man, cannot be undone, so a side that keeps converting
//! and keeps its win must end the game. The search therefore looks for the nearest conversion that
//! the winner can force, among the moves that the databases say keep the win. While none is in
//! sight, the evaluation leads the way, but not to a position that the game has had.

use super::path::Node;
use super::units::{KNOWN_WIN, PROVEN, Ply, Value};
use crate::{Color, Position, game::draws};

/// What a won position is worth before its conversion, give or take the [`SPREAD`].
const KEPT_WIN: Value = (PROVEN + KNOWN_WIN) / 2;
const SPREAD: Value = 2_000;

pub(super) struct Pursuit {
    pub(super) winner: Color,
    /// The hashes of the game's last positions, in order of size.
    seen: Vec<u64>,
}

impl Pursuit {
    pub(super) fn new(winner: Color, history: &[Position]) -> Self {
        let recent = history.iter().rev().take(draws::PLIES);
        let mut seen: Vec<_> = recent.map(|position| position.quick_hash()).collect();
        seen.sort_unstable();
        Self { winner, seen }
    }

    /// The value of a won position if the game has had it: less than that of any new one.
    pub(super) fn revisit(&self, node: &Node) -> Option<Value> {
        let value =
            self.for_mover(node, node.ply.discount(KEPT_WIN - SPREAD - Ply::MAX.0 as Value));
        self.seen.binary_search(&node.hash).is_ok().then_some(value)
    }

    /// The value of a won position at the horizon, given the evaluation's.
    pub(super) fn value(&self, node: &Node, estimate: Value) -> Value {
        self.for_mover(node, node.ply.discount(KEPT_WIN)) + estimate.clamp(-SPREAD, SPREAD)
    }

    fn for_mover(&self, node: &Node, winners: Value) -> Value {
        if node.position.turn() == self.winner { winners } else { -winners }
    }
}
