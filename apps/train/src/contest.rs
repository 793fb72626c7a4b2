//! The match that a candidate must win to become the best.

use crate::dice::{Purpose, dice};
use crate::player::{Player, is_shuffling};
use crate::{options::Options, progress};
use anyhow::{Result, anyhow};
use crownhead::{Ballot, Color, Game, eval::Weights};
use rand::seq::IteratorRandom;
use rayon::prelude::*;

/// The candidate's share of the points, over pairs of games that swap colours on one opening.
pub(crate) fn score(
    candidate: &Weights,
    best: &Weights,
    generation: u32,
    options: &Options,
) -> Result<f64> {
    let pairs = options.test_pairs.get();
    let bar = progress::bar("testing", pairs.into());
    let players =
        || Ok([Player::new(candidate, options.nodes)?, Player::new(best, options.nodes)?]);
    let play_pair = |players: &mut Result<[Player; 2]>, number: u32| {
        let [candidate, best] = players.as_mut().map_err(|error| anyhow!("{error:#}"))?;
        // A ballot and one blind move more: level openings would nearly all be drawn.
        let mut dice = dice(options.seed, Purpose::Contest, generation, number);
        let mut opening = Ballot::played().choose(&mut dice).map(Ballot::game).unwrap_or_default();
        if let Some(mv) = opening.position().legal_moves().iter().choose(&mut dice) {
            opening.play(mv)?;
        }
        let as_black = play(opening.clone(), [candidate, best])?;
        let as_white = 1.0 - play(opening, [best, candidate])?;
        bar.inc(1);
        Ok(as_black + as_white)
    };
    let points = (0..pairs).into_par_iter().map_init(players, play_pair).sum::<Result<f64>>()?;
    Ok(points / f64::from(2 * pairs))
}

/// Black's points.
fn play(mut game: Game, mut players: [&mut Player; 2]) -> Result<f64> {
    players.iter_mut().for_each(|player| player.new_game());
    loop {
        if let Some(outcome) = game.outcome() {
            return Ok(outcome.winner().map_or(0.5, |winner| f64::from(winner == Color::Black)));
        }
        let (mv, value) = players[game.position().turn() as usize].think(&game)?;
        if is_shuffling(&game, value) {
            return Ok(0.5);
        }
        game.play(mv)?;
    }
}
