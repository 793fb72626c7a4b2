//! Whole slices in memory, two bytes a position, for building and checking.

use super::error::{DatabaseError, Problem};
use super::index::Layout;
use super::material::{ByMaterial, Material};
use super::value::Score;
use crate::Position;
use std::sync::atomic::{AtomicI16, Ordering::Relaxed};

/// The scores of one slice.
///
/// Threads fill different parts of it at once. None reads a part before the threads that filled it
/// have been joined, so no access needs an ordering of its own.
pub(super) struct Table {
    pub(super) layout: Layout,
    scores: Vec<AtomicI16>,
}

impl Table {
    /// A table of nothing but gaps.
    pub(super) fn new(material: Material) -> Result<Self, DatabaseError> {
        let layout = Layout::new(material);
        let len = usize::try_from(layout.len).unwrap_or(usize::MAX);
        let mut scores = Vec::new();
        if scores.try_reserve_exact(len).is_err() {
            return Err(Problem::OutOfMemory { material, bytes: Self::bytes(material) }.into());
        }
        scores.resize_with(len, || AtomicI16::new(Score::GAP.0));
        Ok(Self { layout, scores })
    }

    /// The memory that a slice's table takes.
    pub(super) fn bytes(material: Material) -> u64 {
        Layout::new(material).len * size_of::<AtomicI16>() as u64
    }

    #[inline(always)]
    pub(super) fn get(&self, index: u64) -> Score {
        Score(self.scores[index as usize].load(Relaxed))
    }

    #[inline(always)]
    pub(super) fn set(&self, index: u64, score: Score) {
        self.scores[index as usize].store(score.0, Relaxed);
    }

    /// The scores from an index on.
    #[inline(always)]
    pub(super) fn from(&self, index: u64) -> impl Iterator<Item = Score> {
        self.scores[index as usize..].iter().map(|score| Score(score.load(Relaxed)))
    }
}

/// The slices in memory.
pub(super) type Tables = ByMaterial<Table>;

impl Tables {
    /// The score of a position whose slice is in memory, or whose mover has no piece left.
    #[inline(always)]
    pub(super) fn score(&self, position: Position) -> Score {
        if position.own == 0 {
            return Score::LOST;
        }
        let table = self.get(Material::of(position)).expect("a needed slice is in memory");
        table.get(table.layout.index(position))
    }

    /// The score that a position must have, given those after its legal moves.
    #[inline(always)]
    pub(super) fn score_by_moves(&self, position: Position) -> Score {
        let mut best = Score::LOST;
        for mv in position.legal_moves() {
            best = best.max(self.score(position.after(mv)).backed_up());
        }
        best
    }
}
