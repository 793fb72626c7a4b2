//! Where the games of a match begin.

use anyhow::{Result, bail, ensure};
use crownhead::{Ballot, DrawPolicy, Game, Variant};
use std::collections::HashSet;

/// One or more unfinished games, no two of which have reached the same position.
#[derive(Clone, Debug)]
pub struct Openings(Vec<Game>);

impl Openings {
    /// The 156 three-move ballots that tournaments play.
    pub fn ballots() -> Self {
        Self(Ballot::played().map(Ballot::game).collect())
    }

    /// The 2,400 11-man ballots that are played.
    pub fn eleven_man() -> Self {
        Self(Ballot::eleven_man().into_iter().map(Game::new).collect())
    }

    /// These games. A position that comes again is left out, as it would only repeat a pair.
    pub fn new(games: impl IntoIterator<Item = Game>) -> Result<Self> {
        let (mut openings, mut seen) = (Vec::new(), HashSet::new());
        for (game, number) in games.into_iter().zip(1..) {
            let variant = game.position().variant();
            ensure!(
                variant == Variant::American,
                "a match is for American checkers only, and opening {number} is {}",
                variant.title()
            );
            let game = game.with_draw_policy(DrawPolicy::Automatic);
            if let Some(outcome) = game.outcome() {
                bail!("opening {number}, {}, is over ({outcome})", game.position());
            }
            openings.extend(seen.insert(game.position()).then_some(game));
        }
        ensure!(!openings.is_empty(), "there is no opening");
        Ok(Self(openings))
    }

    /// The openings in an order that depends only on their positions and the seed, in any release.
    /// Lists tend to be sorted, and a match that ends early should still see a fair sample.
    #[must_use]
    pub fn shuffled(mut self, seed: u64) -> Self {
        // Keys are random already, and multiplying by an odd number permutes them.
        let factor = seed.wrapping_mul(0x9e37_79b9_7f4a_7c16) | 1;
        self.0.sort_by_cached_key(|game| game.position().key().wrapping_mul(factor));
        self
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The opening of the game with this number, from 1.
    pub(crate) fn for_game(&self, number: u64) -> &Game {
        &self.0[((number - 1) / 2 % self.0.len() as u64) as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_gives_one_order() {
        let first = |seed| Ballot::of(Openings::ballots().shuffled(seed).for_game(2)).unwrap();
        assert_eq!([0, 1, 2].map(|seed| first(seed).number()), [74, 169, 129]);
    }
}
