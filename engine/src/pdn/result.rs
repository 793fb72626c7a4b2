//! A game's result, as PDN states it.

use crate::{Color, Notation, Outcome};
use core::fmt;

/// What the `Result` tag says. Black moves first, so `1-0` means that Black won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum GameResult {
    /// `1-0` for Black and `0-1` for White; also read as `2-0` and `0-2`.
    Win(Color),
    /// `1/2-1/2`; also read as `½-½`, `1/2` and `1-1`.
    Draw,
    /// `0-0`: both sides lost.
    DoubleForfeit,
    /// `*`: the game is unfinished, or its result is not known.
    #[default]
    Unknown,
}

impl GameResult {
    /// The result that a text spells, whatever its spaces and the length of its dash.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let (black, white) = text.split_once(Notation::is_dash).unwrap_or((text, ""));
        match (black.trim(), white.trim()) {
            ("1" | "2", "0") => Some(Self::Win(Color::Black)),
            ("0", "1" | "2") => Some(Self::Win(Color::White)),
            ("1/2" | "½", "1/2" | "½" | "") | ("1", "1") => Some(Self::Draw),
            ("0", "0") => Some(Self::DoubleForfeit),
            ("*" | "?" | "", "") => Some(Self::Unknown),
            _ => None,
        }
    }

    pub(super) fn as_str(self) -> &'static str {
        match self {
            Self::Win(Color::Black) => "1-0",
            Self::Win(Color::White) => "0-1",
            Self::Draw => "1/2-1/2",
            Self::DoubleForfeit => "0-0",
            Self::Unknown => "*",
        }
    }
}

impl From<Outcome> for GameResult {
    fn from(outcome: Outcome) -> Self {
        outcome.winner().map_or(Self::Draw, Self::Win)
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
