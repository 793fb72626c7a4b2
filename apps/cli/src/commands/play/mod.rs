//! `crownhead play`

mod game_loop;
mod saved_game;
mod screen;

use crate::engine::EngineOptions;
use crate::options::{self, Fen};
use crate::output::Output;
use anyhow::{Context, Result};
use crownhead::levels::{Level, Opponent};
use crownhead::{Ballot, Color, Game, pdn::Record, search::Limits};
use crownhead_host::seconds;
use game_loop::GameLoop;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};
use saved_game::SavedGame;
use screen::Screen;
use std::hash::{BuildHasher, RandomState};
use std::{path::PathBuf, time::Duration};

#[derive(Debug, clap::Args)]
pub(crate) struct Arguments {
    /// Your side: black, which moves first, or white [default: the side to move]
    #[arg(long, visible_alias = "colour", value_parser = color)]
    color: Option<Color>,
    /// From 1, which a beginner can beat, to 8, full strength [default: 3]
    #[arg(long, value_name = "N")]
    level: Option<Level>,
    #[command(flatten)]
    fen: Fen,
    /// Open with a three-move ballot: 1 to 174, or random
    #[arg(long, value_name = "N", value_parser = ballot, conflicts_with = "fen")]
    ballot: Option<Opening>,
    /// Go on with a game from this PDN file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "ballot"])]
    #[arg(value_parser = options::named_file())]
    resume: Option<PathBuf>,
    /// The game's number in that file
    #[arg(long, value_name = "N", default_value_t = 1, requires = "resume")]
    #[arg(value_parser = options::positive())]
    game: u64,
    /// Save the game to this PDN file after every move
    #[arg(long, value_name = "FILE", value_parser = options::named_file())]
    save: Option<PathBuf>,
    /// Save plainer PDN, which CheckerBoard and pydraughts read whole
    #[arg(long)]
    portable: bool,
    /// The time for a hint, and for a move at level 8
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = seconds)]
    time: Duration,
    /// Make the same choices as in another game with this seed [default: a new one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten, next_help_heading = "The engine of hints and of level 8")]
    engine: EngineOptions,
}

#[derive(Clone, Copy, Debug)]
enum Opening {
    Ballot(Ballot),
    Random,
}

impl Arguments {
    pub(crate) fn run(self, output: &mut Output) -> Result<()> {
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let ballot = match self.ballot {
            Some(Opening::Ballot(ballot)) => Some(ballot),
            Some(Opening::Random) => {
                Ballot::played().choose(&mut Xoshiro256PlusPlus::seed_from_u64(seed))
            }
            None => None,
        };
        let mut saved = match &self.resume {
            Some(path) => SavedGame::resume(path, self.game)?,
            None => SavedGame::new(Record::from(
                &ballot.map_or(Game::new(self.fen.position()?), Ballot::game),
            )),
        };
        saved.is_portable = self.portable;
        let game = saved.game();
        let human = self.color.or(saved.human()).unwrap_or(game.position().turn());
        let level = self.level.or(saved.level()).unwrap_or_default();
        saved.set_players(human, level)?;

        let (opponent, engine) = (Opponent::new(level, seed), self.engine.open()?);
        let mut screen = Screen::new(output, human);
        if let Some(path) = &self.save {
            saved.keep_in(path, &game)?.into_iter().try_for_each(|notice| screen.say(&notice))?;
        }
        screen
            .say(&format!("You play {human} against level {level}. Type help for the commands."))?;
        if let Some(ballot) = ballot {
            screen.say(&format!("Ballot {}: {ballot}", ballot.number()))?;
        }
        let limits = Limits::default().with_time(self.time);
        let control = crownhead_host::interrupt::catch();
        GameLoop { game, human, opponent, engine, limits, control, saved, screen }.run()
    }
}

fn color(text: &str) -> Result<Color> {
    match text.to_lowercase().as_str() {
        "black" | "red" | "b" | "r" => Ok(Color::Black),
        "white" | "w" => Ok(Color::White),
        _ => anyhow::bail!("expected black or white"),
    }
}

fn ballot(text: &str) -> Result<Opening> {
    let numbered = || text.parse().ok().and_then(Ballot::new).map(Opening::Ballot);
    let random = text.eq_ignore_ascii_case("random").then_some(Opening::Random);
    random.or_else(numbered).context("expected a number from 1 to 174, or random")
}
