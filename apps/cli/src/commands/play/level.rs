//! The engine as an opponent, from easy to full strength.

use anyhow::{Context, Result};
use crownhead::search::{Engine, Line, Report, Request};
use crownhead::{Game, Move};
use std::{fmt, str::FromStr, time::Duration};

/// For each level below full strength: how many plies it looks ahead, and the most that chance adds
/// to a move's score, where a man is 100. However good the evaluation is, a level is as likely as
/// not to give away what is small beside its noise.
const HANDICAPS: [(u32, i32); 7] =
    [(1, 1000), (2, 300), (3, 150), (4, 80), (6, 40), (8, 20), (12, 8)];

const FULL_STRENGTH: u8 = HANDICAPS.len() as u8 + 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Level(u8);

impl Default for Level {
    fn default() -> Self {
        Self(3)
    }
}

impl FromStr for Level {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = text.parse().ok().filter(|number| (1..=FULL_STRENGTH).contains(number));
        number.map(Self).with_context(|| format!("a level is a number from 1 to {FULL_STRENGTH}"))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Debug)]
pub(super) struct Opponent {
    pub(super) level: Level,
    strong: Engine,
    /// It shares neither memory nor databases with the strong one, so a hint teaches it nothing.
    weak: Engine,
    time: Duration,
    dice: fastrand::Rng,
}

impl Opponent {
    pub(super) fn new(level: Level, strong: Engine, time: Duration, dice: fastrand::Rng) -> Self {
        Self { level, strong, weak: Engine::new(), time, dice }
    }

    /// A search at full strength.
    pub(super) fn analyse(&mut self, game: &Game) -> Result<Report> {
        Ok(self.strong.search(&Request::from(game).time(self.time))?)
    }

    pub(super) fn choose(&mut self, game: &Game) -> Result<Move> {
        let Some(&(depth, noise)) = HANDICAPS.get(usize::from(self.level.0) - 1) else {
            return Ok(self.analyse(game)?.best_move());
        };
        let every_move = game.position().legal_moves().len();
        let report = self.weak.search(&Request::from(game).depth(depth).lines(every_move))?;
        // A win that it sees, it takes by the shortest way: dawdling would only bore the loser.
        let mut as_seen = |line: &Line| match line.score() {
            score if score.is_proven() => score.value(),
            score => score.value() + self.dice.i32(0..=noise),
        };
        let chosen = report.lines().iter().max_by_key(|line| as_seen(line));
        Ok(chosen.map_or(report.best_move(), |line| line.moves()[0]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crownhead::{Ballot, Color, Position};

    type Player<'a> = &'a mut dyn FnMut(&Game) -> Move;

    fn at_level(level: u8) -> impl FnMut(&Game) -> Move {
        let dice = fastrand::Rng::with_seed(level.into());
        let mut opponent = Opponent::new(Level(level), Engine::new(), Duration::ZERO, dice);
        move |game| opponent.choose(game).unwrap()
    }

    /// Counts the pieces after its move and the best reply, and chooses at random among equals.
    fn two_ply_counter() -> impl FnMut(&Game) -> Move {
        let material = |position: Position| {
            let board = position.board();
            let worth = |side| (2 * board.pieces(side).len() + board.kings(side).len()) as i32;
            worth(position.turn()) - worth(!position.turn())
        };
        let mut dice = fastrand::Rng::with_seed(0);
        move |game| {
            let worst = |next: Position| {
                next.legal_moves().iter().map(|reply| material(next.after(reply))).min()
            };
            let moves = game.position().legal_moves().iter();
            let rank = |&mv: &Move| (worst(game.position().after(mv)).unwrap_or(99), dice.u32(..));
            moves.max_by_key(rank).unwrap()
        }
    }

    /// The first player's wins, draws and losses, with each ballot played from both sides.
    fn contest(ballots: usize, one: Player<'_>, other: Player<'_>) -> [usize; 3] {
        let mut results = [0; 3];
        for ballot in Ballot::played().step_by(156 / ballots) {
            for side in Color::ALL {
                let mut game = ballot.game();
                while game.outcome().is_none() {
                    let mv = if game.position().turn() == side { one(&game) } else { other(&game) };
                    game.play(mv).unwrap();
                }
                let winner = game.outcome().unwrap().winner();
                results[winner.map_or(1, |winner| if winner == side { 0 } else { 2 })] += 1;
            }
        }
        results
    }

    #[test]
    fn level_one_loses_to_a_player_that_counts_pieces_two_plies_ahead() {
        let [wins, draws, losses] = contest(156, &mut at_level(1), &mut two_ply_counter());
        println!("level 1 against the counter: +{wins} ={draws} -{losses}");
        assert!(losses > 2 * wins && losses > 156);
    }

    #[test]
    fn each_of_the_lower_levels_beats_the_one_below() {
        for level in 2..=4 {
            let [wins, draws, losses] = contest(26, &mut at_level(level), &mut at_level(level - 1));
            println!("level {level} against level {}: +{wins} ={draws} -{losses}", level - 1);
            assert!(wins > losses);
        }
    }
}
