//! Pictures of a position, for a terminal or as SVG.

mod board_svg;
pub(crate) mod svg;
mod terminal;

pub(crate) use terminal::wants_color;

use crownhead::pdn::{GameResult, Record};
use crownhead::{Color, Game, Move, Outcome, Position, Square};
use serde_json::{Value, json};

/// A position as it is to be shown.
#[derive(Clone, Debug)]
pub(crate) struct Diagram {
    position: Position,
    /// The position before the last move, and that move.
    last: Option<(Position, Move)>,
    outcome: Option<Outcome>,
    /// The side whose home row is at the bottom.
    bottom: Color,
    /// Whose game it is, or nothing.
    pub(crate) title: String,
}

impl Diagram {
    /// The current position of a game.
    pub(crate) fn new(game: &Game, bottom: Color) -> Self {
        let position = game.position();
        let last = game.positions().iter().copied().zip(game.moves().iter().copied()).next_back();
        Self { position, last, outcome: game.outcome(), bottom, title: String::new() }
    }

    pub(crate) fn to_json(&self) -> Value {
        let last_move = self.last.map(|(_, mv)| mv.to_string());
        json!({
            "fen": self.position,
            "last_move": last_move,
            "outcome": self.outcome,
            "caption": self.caption(),
        })
    }

    fn caption(&self) -> String {
        let to_move = || format!("{} to move", self.position.turn());
        let state = self.outcome.map_or_else(to_move, |outcome| outcome.to_string());
        match self.last {
            Some((before, mv)) => format!("{} played {mv}. {state}.", before.turn()),
            None => format!("{state}."),
        }
    }

    /// A square's column and row in the picture, from its top left corner.
    fn place(&self, square: Square) -> (u8, u8) {
        let seen = if self.bottom == Color::Black { square } else { square.flipped() };
        (seen.column(), 7 - seen.row())
    }

    fn is_on_path(&self, square: Square) -> bool {
        self.last.is_some_and(|(_, mv)| mv.path().any(|passed| passed == square))
    }

    fn was_captured(&self, square: Square) -> bool {
        self.last.is_some_and(|(_, mv)| mv.captured().contains(square))
    }
}

/// Who played a game and where, as far as its tags tell, such as `A v B, Open, 1-0`.
pub(crate) fn title(record: &Record) -> String {
    let known = |name| record.tag(name).filter(|value| !matches!(value.trim(), "" | "?"));
    let players = match (known("Black"), known("White")) {
        (None, None) => None,
        (black, white) => Some(format!("{} v {}", black.unwrap_or("?"), white.unwrap_or("?"))),
    };
    let result = Some(record.result()).filter(|&result| result != GameResult::Unknown);
    let parts = [players, known("Event").map(Into::into), result.map(|result| result.to_string())];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ").replace('\t', " ")
}
