//! This engine, searching on the match's own thread.

use super::{Choice, Fault, Player};
use crate::Side;
use crownhead::Game;
use crownhead_protocols::{Level, Searcher, hub};
use std::time::Duration;

pub(super) struct Own {
    searcher: Searcher,
    /// Whether the time for a move is a limit, and not an average.
    exact: bool,
}

impl Own {
    pub(super) fn new(side: &Side) -> anyhow::Result<Self> {
        let mut own = Self { searcher: Searcher::default(), exact: true };
        for (name, value) in &side.options {
            match name.as_str() {
                "exact" => own.exact = value.parse()?,
                _ => own.searcher.set(name, value)?,
            }
        }
        if let Some(weights) = &side.weights {
            own.searcher.engine.set_weights(weights.clone());
        }
        Ok(own)
    }
}

impl Player for Own {
    fn new_game(&mut self) -> Result<(), Fault> {
        self.searcher.engine.new_game();
        Ok(())
    }

    fn choose(&mut self, game: &Game, level: Level, _: Duration) -> Result<Choice, Fault> {
        let level = if self.exact { level } else { level.averaged() };
        let report = self.searcher.search(&level.play(game), |_| ())?;
        Ok(Choice {
            mv: report.best_move(),
            score: Some(hub::hundredths(report.score())),
            lead: Some(hub::hundredths(report.score()).unsigned_abs()),
            depth: Some(report.depth()),
            nodes: report.nodes(),
        })
    }
}
