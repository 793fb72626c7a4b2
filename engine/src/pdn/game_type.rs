//! Which game a `GameType` or a `Variant` tag names, and how that game is written.

use super::tags::is_open;
use crate::{Color, FenError, Move, Notation, Position, Variant};

/// The standard's types: the number, the variant's name, its attributes, and the game in words.
/// A game is read if a [`Variant`] of that name is compiled in.
#[rustfmt::skip]
const TYPES: &[(&str, &str, &str, &str)] = &[
    ("21", "american", "B,8,8,N1,0", "American checkers"),
    ("22", "italian", "W,8,8,N2,1", "Italian draughts"),
    ("23", "pool", "B,8,8,N1,0", "pool checkers"),
    ("24", "spanish", "W,8,8,N1,1", "Spanish draughts"),
    ("25", "russian", "W,8,8,A0,0", "Russian draughts"),
    ("26", "brazilian", "W,8,8,A0,0", "Brazilian draughts"),
    ("28", "portuguese", "W,8,8,N1,1", "Portuguese draughts"),
    ("29", "czech", "W,8,8,A0,0", "Czech draughts"),
    ("31", "thai", "B,8,8,N2,0", "Thai draughts"),
];

/// The standard's types that are never read.
#[rustfmt::skip]
const OTHER_TYPES: &[(&str, &str)] = &[
    ("0", "chess"), ("1", "Chinese chess"), ("20", "international draughts (10x10)"),
    ("27", "Canadian draughts"), ("30", "Turkish draughts"), ("40", "Frisian draughts"),
    ("41", "Spantsiretti draughts"), ("50", "Othello"),
];

/// What sites call the other games of the family in a `Variant` tag.
#[rustfmt::skip]
const OTHER_NAMES: &[&str] = &[
    "antidraughts", "breakthrough", "canadian", "frisian", "frysk!", "german", "giveaway",
    "international", "jamaican", "losing", "polish", "spantsiretti", "suicide", "turkish",
];

const POOL: &str = "23";
/// The standard's second way to write Pool checkers: White moves first, and squares have letters.
const POOL_IN_LETTERS: &str = "23,W,8,8,A0,0";

/// A variant, and the way in which its games are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct GameType {
    pub(super) variant: Variant,
    /// The variant whose square names and first mover are used. Only Pool may borrow another's.
    pub(super) notation: Variant,
}

impl GameType {
    pub(super) fn of(variant: Variant) -> Self {
        Self { variant, notation: variant }
    }

    /// What the value of a `GameType` tag names. It is `None` if the value is left open.
    ///
    /// The error is the name of a game that is not read.
    pub(super) fn parse(value: &str) -> Option<Result<Self, &'static str>> {
        if is_american(value) {
            return Some(Ok(Self::default()));
        }
        let kind = Some(kind(value)).filter(|kind| !is_open(kind))?;
        let is_named = |number, name| kind == number || one_name(&kind) == Some(name);
        let Some(&(number, name, _, title)) = TYPES.iter().find(|row| is_named(row.0, row.1))
        else {
            let other = OTHER_TYPES.iter().find(|(number, _)| *number == kind);
            return Some(Err(other.map_or("an unknown game", |(_, title)| title)));
        };
        let Ok(variant) = name.parse() else { return Some(Err(title)) };
        let attributes = attributes(value);
        let attributes: Vec<&str> = attributes.split(',').skip(1).collect();
        Some(match attributes[..] {
            [_, width, height, ..] if (width, height) != ("8", "8") => {
                Err("a game on another board")
            }
            [_, _, _, "A1"] | [_, _, _, _, "1"] if number == POOL => Err("Jamaican draughts"),
            ["W", ..] => Ok(Self::of(variant).in_letters()),
            _ => Ok(Self::of(variant)),
        })
    }

    /// The same variant, written in letters if the standard has a way to say so.
    pub(super) fn in_letters(self) -> Self {
        match self.variant {
            #[cfg(feature = "variants")]
            Variant::Pool => Self { notation: Variant::Brazilian, ..self },
            _ => self,
        }
    }

    /// The game in words, as an error names it.
    pub(super) fn title(self) -> &'static str {
        self.row().3
    }

    /// The shortest value of a `GameType` tag that names it.
    pub(super) fn as_str(self) -> &'static str {
        if self.notation == self.variant { self.row().0 } else { POOL_IN_LETTERS }
    }

    /// The value with all its attributes.
    pub(super) fn in_full(self) -> String {
        let (number, _, attributes, _) = self.row();
        match self.notation == self.variant {
            true => format!("{number},{attributes}"),
            false => POOL_IN_LETTERS.into(),
        }
    }

    fn row(self) -> (&'static str, &'static str, &'static str, &'static str) {
        let row = TYPES.iter().find(|row| row.1 == self.variant.name());
        *row.expect("every variant has a GameType")
    }

    /// The side whose moves are numbered, and whose points come first in a result.
    pub(super) fn first_mover(self) -> Color {
        self.notation.first_mover()
    }

    /// Where a game with no `FEN` tag begins.
    pub(super) fn start(self) -> Position {
        self.notation.start().with_variant(self.variant)
    }

    pub(super) fn parse_fen(self, text: &str) -> Result<Position, FenError> {
        self.notation.parse_fen(text).map(|position| position.with_variant(self.variant))
    }

    pub(super) fn fen(self, position: Position) -> String {
        position.with_variant(self.notation).to_string()
    }

    /// One of a position's moves, as it is written.
    pub(super) fn written(self, position: Position, mv: Move) -> Notation {
        position.notation(mv).meant_in(self.notation)
    }
}

/// Whether a `GameType` or a `Variant` names American checkers.
pub(super) fn is_american(value: &str) -> bool {
    let kind = kind(value);
    let people = kind.trim_end_matches(" checkers").trim_end_matches(" draughts");
    matches!(people, "21" | "english" | "american")
}

/// What the value of a `Variant` tag names. The error stands for a game that is not read.
///
/// The tag is also used for such things as the style of the opening, so an unknown value is `None`.
pub(super) fn parse_variant(value: &str) -> Option<Result<Variant, ()>> {
    if is_american(value) {
        return Some(Ok(Variant::American));
    }
    let kind = kind(value);
    let name = one_name(&kind)?;
    let is_known = OTHER_NAMES.contains(&name) || TYPES.iter().any(|row| row.1 == name);
    is_known.then(|| name.parse().map_err(drop))
}

/// A `GameType` in capitals and without spaces.
pub(super) fn attributes(value: &str) -> String {
    value.to_ascii_uppercase().replace(' ', "")
}

fn kind(value: &str) -> String {
    value.split(',').next().unwrap_or_default().trim().to_ascii_lowercase()
}

/// The word that tells one game from another, such as `pool` in `american pool checkers`.
fn one_name(kind: &str) -> Option<&str> {
    let is_generic = |word: &&str| matches!(*word, "american" | "checkers" | "draughts" | "8x8");
    let mut words = kind.split_whitespace().filter(|word| !is_generic(word));
    words.next().filter(|_| words.next().is_none())
}
