//! The positions that can occur again in each game, and the draws that follow from them.

use super::rows::State;
use crate::{Outcome, cpu::Lanes, game::draws};

/// Adds the position before a step to those seen once and those seen again, which are sets of hashes.
/// The last value is zero where the position after the step cannot be there for the third time, which
/// spares nearly every game a look at its history.
#[inline(always)]
pub(super) fn sift<L: Lanes>([once, again]: [L; 2], before: [L; 2], after: [L; 2]) -> ([L; 2], L) {
    const { assert!(draws::OCCURRENCES == 3) };
    let again = again | once & hashed(before);
    ([once | hashed(before), again], again & hashed(after))
}

#[inline(always)]
fn hashed<L: Lanes>([own, other]: [L; 2]) -> L {
    let hash = (own.times(L::splat(0x9e37_79b1)) ^ other).times(L::splat(0x7feb_352d));
    L::splat(1).rotated_by(hash.shifted_right(27))
}

/// Only kings move between these positions, so each side's squares tell them apart.
#[derive(Clone)]
pub(super) struct Histories {
    games: usize,
    /// By count of reversible plies and then by game, which keeps the low counts in the cache.
    sides: Vec<[u32; 2]>,
}

impl Histories {
    pub(super) fn new(games: usize) -> Self {
        Self { games, sides: vec![[0; 2]; games * draws::PLIES] }
    }

    /// Notes the squares of the mover and of the opponent after so many reversible plies.
    #[inline]
    pub(super) fn note(&mut self, game: usize, plies: usize, sides: [u32; 2]) {
        self.sides[plies * self.games + game] = sides;
    }

    pub(super) fn copy(&mut self, from: usize, to: usize, plies: usize) {
        (0..plies).for_each(|ply| self.note(to, ply, self.sides[ply * self.games + from]));
    }

    /// The draw that ends a game in this state, if one does.
    #[inline]
    pub(super) fn draw(&self, game: usize, state: State<u32>) -> Option<Outcome> {
        let (plies, now) = (state.reversible_plies as usize, state.sides());
        let is_same = |moves: &usize| self.sides[(plies - 2 * moves) * self.games + game] == now;
        let occurrences = 1 + (2..plies / 2 + 1).filter(is_same).count();
        // Turning the row into a position is the dear part.
        let is_due = occurrences >= draws::OCCURRENCES || plies >= draws::PLIES;
        is_due.then(|| draws::DrawRules::AMERICAN.draw(state.position(), plies, occurrences))?
    }
}
