//! What a review has found.

use super::Judgement;

/// The judgements of a game's moves. A review works from the last move to the first, so one that
/// is under way, or was stopped, has those of the later moves.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Review {
    /// Last move first.
    pub(super) judgements: Vec<Judgement>,
    pub(super) plies: usize,
}

impl Review {
    /// The moves that have been judged, in the order of play.
    pub fn judgements(
        &self,
    ) -> impl DoubleEndedIterator<Item = &Judgement> + ExactSizeIterator + Clone {
        self.judgements.iter().rev()
    }

    /// The length of the whole game. A finished review has as many judgements.
    pub fn plies(&self) -> usize {
        self.plies
    }
}
