//! A game's tags and notes, and the file that it is saved in.

use crate::files::{self, Games, STANDARD_STREAM};
use anyhow::{Context, Result, ensure};
use crownhead::pdn::{GameResult, Item, Line, Record};
use crownhead::{Color, DrawPolicy, Game, levels::Level};
use std::path::{Path, PathBuf};

const LEVEL_TAG: &str = "CrownheadLevel";
const HUMAN: &str = "Human";
const ENGINE: &str = "Crownhead";

#[derive(Debug)]
pub(super) struct SavedGame {
    /// The game as it stood when play began.
    record: Record,
    /// The files that hold this game and nothing else, the latest last. No other is overwritten.
    own_files: Vec<PathBuf>,
    /// The file that is saved after every move.
    kept_in: Option<PathBuf>,
    pub(super) resigned: Option<Color>,
}

impl SavedGame {
    pub(super) fn new(game: &Game) -> Self {
        Self::of(game.into())
    }

    pub(super) fn resume(path: &Path, number: u64) -> Result<Self> {
        let mut input = Games::open(path)?;
        let mut saved = Self::of(input.game(number)?);
        let mut rest = Vec::new();
        if number == 1 && input.next_game()?.is_none() {
            input.copy_skipped(&mut rest)?;
            saved.own_files.extend(rest.is_empty().then(|| path.into()));
        }
        Ok(saved)
    }

    fn of(record: Record) -> Self {
        Self { record, own_files: Vec::new(), kept_in: None, resigned: None }
    }

    /// The game to go on with.
    pub(super) fn game(&self) -> Game {
        self.record.main_line().to_game().with_draw_policy(DrawPolicy::Automatic)
    }

    /// The side that a person played against a program, if the tags tell.
    pub(super) fn human(&self) -> Option<Color> {
        let is_program = |side: Color| self.record.tag(&format!("{side}Type")) == Some("program");
        Color::ALL.into_iter().find(|&side| is_program(!side) && !is_program(side))
    }

    pub(super) fn level(&self) -> Option<Level> {
        self.record.tag(LEVEL_TAG)?.parse().ok()
    }

    /// Notes what is needed to resume. Names that came with the game stay.
    pub(super) fn set_players(&mut self, human: Color, level: Level) -> Result<()> {
        for (side, name, kind) in [(human, HUMAN, "human"), (!human, ENGINE, "program")] {
            if matches!(self.record.tag(&side.to_string()), None | Some(HUMAN | ENGINE)) {
                self.record.set_tag(&side.to_string(), name)?;
            }
            self.record.set_tag(&format!("{side}Type"), kind)?;
        }
        Ok(self.record.set_tag(LEVEL_TAG, &level.to_string())?)
    }

    /// Saves the game now, and again whenever it is [updated](Self::update).
    pub(super) fn keep_in(&mut self, path: &Path, game: &Game) -> Result<()> {
        self.kept_in = Some(self.save(Some(path), game)?);
        Ok(())
    }

    pub(super) fn update(&mut self, game: &Game) -> Result<()> {
        self.kept_in.clone().map_or(Ok(()), |path| self.save(Some(&path), game).map(drop))
    }

    /// Saves the game to a file, or else to its last one, and returns which.
    pub(super) fn save(&mut self, path: Option<&Path>, game: &Game) -> Result<PathBuf> {
        let path = path.or(self.own_files.last().map(PathBuf::as_path));
        let path = path.context("name a file, as in: save game.pdn")?.to_owned();
        ensure!(path != Path::new(STANDARD_STREAM), "the game is saved in a file: name one");
        let is_own = |own: &PathBuf| files::is_same(own, &path);
        let is_in_use = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        ensure!(
            !is_in_use || self.own_files.iter().any(is_own),
            "the file {} holds something else: choose another name",
            path.display()
        );
        files::write_whole(&path, &format!("{}\n", self.record_of(game)?))?;
        self.own_files.retain(|own| !is_own(own));
        self.own_files.push(path.clone());
        Ok(path)
    }

    /// The record with the game's moves in it. Notes stay on the moves that were not taken back.
    pub(super) fn record_of(&self, game: &Game) -> Result<Record> {
        let (old, mut record) = (self.record.main_line(), self.record.clone());
        // The game began at the last set-up, so all before that stays.
        let fixed = old.items().iter().rposition(|item| matches!(item, Item::Setup(_)));
        let (mut line, mut moves) = (Line::new(old.start()), game.moves().iter().peekable());
        for (place, item) in old.items().iter().enumerate() {
            let is_fixed = fixed.is_some_and(|fixed| place <= fixed);
            if matches!(item, Item::Move(mv) if !is_fixed && moves.next_if_eq(&mv).is_none()) {
                break;
            }
            line.push(item.clone())?;
        }
        moves.try_for_each(|&mv| line.push(Item::Move(mv)))?;

        let resignation = self.resigned.map(|loser| GameResult::Win(!loser));
        let result = game.outcome().map(GameResult::from).or(resignation);
        if result.is_some() || line != *old {
            record.set_result(result.unwrap_or_default());
        }
        record.set_main_line(line);
        Ok(record)
    }
}
