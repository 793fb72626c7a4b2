//! The checker. It uses nothing of the solver's: only legal moves and the databases' verdicts.
//!
//! A side that follows the steps always comes to another step, or to an ending that the databases
//! say is good enough. A step has a legal move, so the side never loses at one. In a win
//! the ranks fall, so it cannot stay among the steps for ever either.

use super::certificate::{Proof, Step};
use super::error::ProofError;
use crate::endgames::{Databases, Material, Verdict};
use crate::{Color, Position};

impl Proof {
    /// Verifies the claim, with the move generator and these databases alone.
    ///
    /// # Errors
    ///
    /// The first fault in the proof, or a database that it needs and that is lacking or damaged.
    pub fn check(&self, databases: &Databases) -> Result<(), ProofError> {
        let mover = self.position.turn();
        let claims = |side: Color| self.promise_to(side) > Verdict::Loss;
        if claims(mover) {
            self.rank_at(self.position, databases)?;
        }
        if claims(!mover) && !self.is_left_to(databases, self.position)? {
            self.highest_rank_after(self.position, databases)?;
        }
        self.steps.iter().try_for_each(|step| self.check_step(step, databases))
    }

    fn check_step(&self, step: &Step, databases: &Databases) -> Result<(), ProofError> {
        let Step { position, mv, rank } = *step;
        if !position.legal_moves().contains(mv) {
            return Err(ProofError::IllegalMove { position, mv });
        }
        let theirs = position.after(mv);
        let is_last = rank <= 1 && self.is_left_to(databases, theirs)?;
        let highest = if is_last { 0 } else { self.highest_rank_after(theirs, databases)? };
        let due = match self.promise_to(position.turn()) {
            Verdict::Win => u64::from(highest) + 1,
            Verdict::Draw | Verdict::Loss => 0,
        };
        if u64::from(rank) != due {
            return Err(ProofError::WrongRank { position, rank, due });
        }
        Ok(())
    }

    /// Whether the databases keep the promise to the side that has just moved.
    fn is_left_to(&self, databases: &Databases, theirs: Position) -> Result<bool, ProofError> {
        let promised = self.promise_to(!theirs.turn());
        Ok(databases.verdict(theirs)?.is_some_and(|found| !found >= promised))
    }

    /// Checks that every move of the opponent's is provided for. With no move it has lost.
    fn highest_rank_after(
        &self,
        theirs: Position,
        databases: &Databases,
    ) -> Result<u32, ProofError> {
        let mut highest = 0;
        for reply in theirs.legal_moves() {
            highest = highest.max(self.rank_at(theirs.after(reply), databases)?);
        }
        Ok(highest)
    }

    /// Checks that the side to move has a step, or else an ending that keeps the promise to it.
    fn rank_at(&self, position: Position, databases: &Databases) -> Result<u32, ProofError> {
        if let Some(step) = self.step_at(position) {
            return Ok(step.rank);
        }
        let promised = self.promise_to(position.turn());
        match databases.verdict(position)? {
            Some(found) if found >= promised => Ok(0),
            Some(found) => Err(ProofError::WrongEnding { position, found, promised }),
            None if Material::of(position).pieces() > self.database_pieces => {
                Err(ProofError::NoMove(position))
            }
            None => Err(ProofError::NoDatabase { position, slice: lacking(position, databases) }),
        }
    }
}

/// A slice that the databases lack, given a position that they cannot judge. It need not be the
/// position's own, since they play out captures.
fn lacking(position: Position, databases: &Databases) -> Material {
    let has_capture = |position: Position| !position.jumpers().is_empty();
    let is_to_blame = |&next: &Position| {
        (has_capture(position) || has_capture(next)) && matches!(databases.verdict(next), Ok(None))
    };
    match position.legal_moves().iter().map(|mv| position.after(mv)).find(is_to_blame) {
        Some(next) => lacking(next, databases),
        None => Material::of(position),
    }
}
