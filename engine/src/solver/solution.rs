//! What the solver found.

use crate::{Move, endgames::Verdict, proof::Proof};
use std::time::Duration;

/// What is proved of a position, at the end of the work or on the way. Verdicts are for the side
/// to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub(super) at_least: Verdict,
    pub(super) at_most: Verdict,
    pub(super) best_move: Option<Move>,
    pub(super) nodes: u64,
    pub(super) elapsed: Duration,
    pub(super) out_of_room: bool,
    pub(super) proof: Option<Proof>,
}

impl Solution {
    /// The result, or `None` if it is unknown.
    pub fn verdict(&self) -> Option<Verdict> {
        (self.at_least == self.at_most).then_some(self.at_least)
    }

    /// The side to move can force this result or a better one. `Loss` says nothing.
    pub fn at_least(&self) -> Verdict {
        self.at_least
    }

    /// The opponent can hold the side to move to this result or a worse one. `Win` says nothing.
    pub fn at_most(&self) -> Verdict {
        self.at_most
    }

    /// A move that keeps what is proved for the side to move, or else the search's best try.
    /// It is `None` if there is no legal move.
    pub fn best_move(&self) -> Option<Move> {
        self.best_move
    }

    /// The positions that were visited in this call, on all threads.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The time that this call took. It is zero on a platform that has no clock and was given none.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// Whether the work ended because the hash table could hold no more of the proof.
    pub fn is_out_of_room(&self) -> bool {
        self.out_of_room
    }

    /// The checked certificate of the result or the bound, if anything is proved. A report of
    /// progress has none.
    pub fn proof(&self) -> Option<&Proof> {
        self.proof.as_ref()
    }

    /// The same, to keep.
    pub fn into_proof(self) -> Option<Proof> {
        self.proof
    }
}
