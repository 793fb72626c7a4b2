//! Games against itself, varied by deliberate departures from the best move.

use crate::labels::{self, Knowledge};
use crate::player::{Player, is_shuffling};
use crate::{options::Dice, sample::Sample};
use anyhow::Result;
use crownhead::endgames::{Databases, Value, Verdict};
use crownhead::{Board, Color, Game, Move, Position, eval::Weights};
use rand::RngExt;
use rand::seq::IteratorRandom;
use std::sync::Arc;

/// The share of games that start with men missing, which teaches what a man is worth.
const AT_ODDS: f64 = 0.1;
const MOST_MEN_REMOVED: usize = 4;
/// Plies at the start that are chosen blindly, as a three-move ballot is.
const BALLOT_PLIES: usize = 3;
/// The opening lasts this long. In it, and after it, this share of moves is a second choice.
const OPENING_PLIES: usize = 14;
const SECOND_CHOICE_IN_OPENING: f64 = 0.2;
const SECOND_CHOICE_LATER: f64 = 0.03;
/// The share of moves chosen blindly. A search meets lopsided positions that good games never do.
const BLUNDER: f64 = 0.005;

/// The share of games that go on once the databases have their result.
const ENDINGS_PLAYED: f64 = 0.35;
/// The databases know every value of an ending, so its moves only have to be plausible and varied.
const ENDING_NODES: u64 = 100;
const SECOND_CHOICE_IN_ENDING: f64 = 0.15;
/// The most plies played in an ending, and the most after which a draw is still played on.
const ENDING_PLIES: usize = 40;
const DRAWN_ENDING_PLIES: usize = 10;

pub(crate) struct SelfPlay<'a> {
    player: Player,
    ending_player: Player,
    databases: &'a Databases,
}

impl<'a> SelfPlay<'a> {
    pub(crate) fn new(
        weights: &Weights,
        nodes: u64,
        databases: &'a Arc<Databases>,
    ) -> Result<Self> {
        let player = Player::new(weights, nodes)?.with_databases(databases)?;
        Ok(Self { player, ending_player: Player::new(weights, ENDING_NODES)?, databases })
    }

    /// Plays a game and adds its labelled positions to `samples`.
    pub(crate) fn play(&mut self, dice: &mut Dice, samples: &mut Vec<Sample>) -> Result<()> {
        let (mut game, mut record) = (Game::new(first_position(dice)?), Vec::new());
        let last_value = loop {
            let position = game.position();
            let moves = position.legal_moves();
            let Some(first) = moves.get(0) else { break -1.0 };
            if let Some(exact) = self.exact(position)? {
                if dice.random_bool(ENDINGS_PLAYED) {
                    self.play_ending(game, dice, samples)?;
                }
                break labels::of_exact(exact);
            }
            if game.outcome().is_some() {
                break 0.0;
            }
            let (mut mv, mut knowledge) = (first, Knowledge::Forced);
            if moves.len() > 1 {
                let (best, value) = self.player.think(&game)?;
                if is_shuffling(&game, value) {
                    break value / 2.0;
                }
                let opening = game.moves().len() < OPENING_PLIES;
                let share = if opening { SECOND_CHOICE_IN_OPENING } else { SECOND_CHOICE_LATER };
                mv = vary(&mut self.player, &game, best, share, dice)?;
                knowledge =
                    if mv == best { Knowledge::Searched(value) } else { Knowledge::Settled(value) };
            }
            record.push((position, knowledge));
            game.play(mv)?;
        };
        labels::label(&record, last_value, samples);
        Ok(())
    }

    /// A draw is known from its verdict, which is far quicker to read than a distance.
    fn exact(&self, position: Position) -> Result<Option<Value>> {
        Ok(match self.databases.verdict(position)? {
            Some(Verdict::Draw) => Some(Value::Draw),
            Some(_) => self.databases.value(position)?,
            None => None,
        })
    }

    /// Plays on without the databases, so that the positions are those that the engine would reach.
    fn play_ending(
        &mut self,
        mut game: Game,
        dice: &mut Dice,
        samples: &mut Vec<Sample>,
    ) -> Result<()> {
        for ply in 0..ENDING_PLIES {
            let position = game.position();
            if game.outcome().is_some() {
                break;
            }
            if position.jumpers().is_empty() {
                let Some(exact) = self.exact(position)? else { break };
                samples.push(Sample::new(position, labels::of_exact(exact)));
                if exact.plies().is_none() && ply >= DRAWN_ENDING_PLIES {
                    break;
                }
            }
            let (best, _) = self.ending_player.think(&game)?;
            game.play(vary(&mut self.ending_player, &game, best, SECOND_CHOICE_IN_ENDING, dice)?)?;
        }
        Ok(())
    }
}

/// The start, sometimes with a few men taken off.
fn first_position(dice: &mut Dice) -> Result<Position> {
    let mut board = Board::start();
    if dice.random_bool(AT_ODDS) {
        let count = dice.random_range(1..=MOST_MEN_REMOVED);
        board
            .occupied()
            .iter()
            .sample(dice, count)
            .into_iter()
            .for_each(|square| board.set(square, None));
    }
    Ok(Position::new(board, Color::Black)?)
}

/// Mostly the best move; for a share of moves the best of a random few others; rarely any at all.
fn vary(player: &mut Player, game: &Game, best: Move, share: f64, dice: &mut Dice) -> Result<Move> {
    let moves = game.position().legal_moves();
    if game.moves().len() < BALLOT_PLIES || dice.random_bool(BLUNDER) {
        return Ok(moves.iter().choose(dice).unwrap_or(best));
    }
    if moves.len() == 1 || !dice.random_bool(share) {
        return Ok(best);
    }
    player.pick(game, moves.iter().filter(|&mv| mv != best).sample(dice, 3))
}
