//! One game of a PDN file.

use super::tags::{self, AMERICAN, FEN, GAME_TYPE, RESULT, VARIANT};
use super::{GameResult, Line, TagError, text};
use crate::Position;
use std::borrow::Cow;

/// A game as PDN records it: tags, and a main line with its comments and variations.
///
/// `Display` writes PDN 3.0, which reads back as an equal record if it is within
/// [`MAX_GAME_BYTES`](super::MAX_GAME_BYTES). It ends with a line break, so `writeln!` leaves the
/// usual blank line between games.
///
/// ```
/// use crownhead::{Ballot, pdn::Record};
///
/// let game = Ballot::new(4).unwrap().game();
/// let mut record = Record::from(&game);
/// record.set_tag("Event", "The \"Open\"")?;
/// assert_eq!(
///     record.to_string(),
///     "[Event \"The \\\"Open\\\"\"]\n[Result \"*\"]\n\n1. 9-13 22-17 2. 13x22 *\n"
/// );
/// assert_eq!(record.to_string().parse::<Record>()?, record);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Record {
    pub(super) preamble: Vec<String>,
    /// Never empty, so that where a written game begins is never in doubt.
    pub(super) tags: Vec<(Cow<'static, str>, String)>,
    pub(super) main_line: Line,
}

/// The tags that come first, in this order, when they are set.
const ROSTER: [&str; 7] = ["Event", "Site", "Date", "Round", "Black", "White", RESULT];

impl Record {
    /// A game with an unknown result, and a `FEN` tag unless it begins at the usual start.
    pub fn new(main_line: Line) -> Self {
        let usual = Line::new(Position::start());
        let mut record = Self { preamble: Vec::new(), tags: Vec::new(), main_line: usual };
        record.set_result(GameResult::Unknown);
        record.set_main_line(main_line);
        record
    }

    /// The lines of prose, and of `%` comments, that stood above the game.
    pub fn preamble(&self) -> impl Iterator<Item = &str> + Clone {
        self.preamble.iter().map(String::as_str)
    }

    /// The name and value of each tag, in order.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> + Clone {
        self.tags.iter().map(|(name, value)| (&**name, &**value))
    }

    /// The value of the first tag with a name, in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.place_of(name).map(|place| &*self.tags[place].1)
    }

    /// Gives the first tag with a name a new value, or adds the tag.
    ///
    /// Any text can be a value. Its line breaks become spaces, and its control characters become
    /// pictures of themselves. A `Result` or a `GameType` is respelled as the standard has it.
    ///
    /// # Errors
    ///
    /// If the name is not one that PDN allows, or the tag would contradict the moves.
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<(), TagError> {
        if name.is_empty() || tags::leading_name(name) != name {
            return Err(TagError::InvalidName);
        }
        let (name, value) = tag(name, value);
        match &*name {
            FEN => return Err(TagError::Fen),
            GAME_TYPE if tags::other_variant(&value).is_some() => {
                return Err(TagError::OtherVariant);
            }
            VARIANT if tags::names_other_variant(&value) => return Err(TagError::OtherVariant),
            _ => self.put(name, value),
        }
        Ok(())
    }

    /// What the `Result` tag says. It is `Unknown` if the tag is missing or spells no result.
    pub fn result(&self) -> GameResult {
        self.tag(RESULT).and_then(GameResult::parse).unwrap_or_default()
    }

    /// Sets the `Result` tag.
    pub fn set_result(&mut self, result: GameResult) {
        self.put(RESULT.into(), result.as_str().into());
    }

    /// The moves that were played, with their comments and variations.
    pub fn main_line(&self) -> &Line {
        &self.main_line
    }

    /// Replaces the main line, and the `FEN` tag if the new line starts elsewhere.
    pub fn set_main_line(&mut self, line: Line) {
        // A FEN that leaves the side to move open could be misread with other moves after it.
        let is_open = self.tag(FEN).is_some_and(|fen| fen.starts_with('?'));
        if is_open || line.start() != self.main_line.start() {
            self.put(FEN.into(), line.start().to_string());
        }
        self.main_line = line;
    }

    /// Who played the game and where, as far as its tags tell. It may be empty.
    ///
    /// ```
    /// let record: crownhead::pdn::Record = r#"[Event "Open"] [Black "A"] 11-15 1-0"#.parse()?;
    /// assert_eq!(record.title(), "A v ?, Open, 1-0");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn title(&self) -> String {
        let known = |name| self.tag(name).filter(|value| !tags::is_open(value));
        let players = match (known("Black"), known("White")) {
            (None, None) => None,
            (black, white) => Some(format!("{} v {}", black.unwrap_or("?"), white.unwrap_or("?"))),
        };
        let result = (self.result() != GameResult::Unknown).then(|| self.result().to_string());
        let parts = [players, known("Event").map(Into::into), result];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ").replace('\t', " ")
    }

    pub(super) fn remove_tag(&mut self, name: &str) {
        self.tags.retain(|(own, _)| !own.eq_ignore_ascii_case(name));
    }

    fn place_of(&self, name: &str) -> Option<usize> {
        self.tags.iter().position(|(own, _)| own.eq_ignore_ascii_case(name))
    }

    pub(super) fn put(&mut self, name: Cow<'static, str>, value: String) {
        if let Some(place) = self.place_of(&name) {
            self.tags[place].1 = value;
            return;
        }
        let rank = |name: &str| ROSTER.iter().position(|&own| own == name).unwrap_or(ROSTER.len());
        let place = self.tags.iter().rposition(|(own, _)| rank(own) <= rank(&name));
        self.tags.insert(place.map_or(0, |place| place + 1), (name, value));
    }
}

/// A tag as it is kept. The standard allows this game neither `2-0` nor `1-1`, and lets a
/// `GameType` name no notation but the one that is written.
pub(super) fn tag(name: &str, value: &str) -> (Cow<'static, str>, String) {
    let name = tags::spelled(name);
    let standard = match &*name {
        RESULT if !tags::is_open(value) => {
            let announced = || GameResult::announced(value).filter(|&r| r != GameResult::Unknown);
            GameResult::parse(value).or_else(announced).map(GameResult::as_str)
        }
        GAME_TYPE if !AMERICAN.contains(&value) && tags::is_american(value) => Some(AMERICAN[0]),
        _ => None,
    };
    (name, text::single_line(standard.unwrap_or(value)))
}
