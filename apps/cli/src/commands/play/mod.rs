//! `crownhead play`

mod level;
mod screen;
mod sheet;
mod sitting;

use crate::engine::EngineOptions;
use crate::options::{self, Fen};
use crate::output::Output;
use anyhow::{Context, Result};
use crownhead::{Ballot, Color, Game};
use crownhead_match::seconds;
use level::{Level, Opponent};
use screen::Screen;
use sheet::Sheet;
use sitting::Sitting;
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
        let mut dice = self.seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
        let ballot = match self.ballot {
            Some(Opening::Ballot(ballot)) => Some(ballot),
            Some(Opening::Random) => dice.choice(Ballot::played().collect::<Vec<_>>()),
            None => None,
        };
        let mut sheet = match &self.resume {
            Some(path) => Sheet::resume(path, self.game)?,
            None => Sheet::new(&ballot.map_or(Game::new(self.fen.position()?), Ballot::game)),
        };
        let game = sheet.game();
        let human = self.color.or(sheet.human()).unwrap_or(game.position().turn());
        let level = self.level.or(sheet.level()).unwrap_or_default();
        sheet.set_players(human, level)?;

        let opponent = Opponent::new(level, self.engine.open()?, self.time, dice);
        let mut screen = Screen::new(output, human);
        if let Some(path) = &self.save {
            sheet.keep_in(path, &game)?;
        }
        screen
            .say(&format!("You play {human} against level {level}. Type help for the commands."))?;
        if let Some(ballot) = ballot {
            screen.say(&format!("Ballot {}: {ballot}", ballot.number()))?;
        }
        Sitting::new(game, human, opponent, sheet, screen).run()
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
