//! The names of tags, and the values that mean something to the reader.

use std::borrow::Cow;

pub(super) const EVENT: &str = "Event";
pub(super) const FEN: &str = "FEN";
pub(super) const GAME_TYPE: &str = "GameType";
pub(super) const RESULT: &str = "Result";
/// No tag of the standard, but game sites name the game in it.
pub(super) const VARIANT: &str = "Variant";

/// This game's `GameType`, and the same in full: Black starts, on 8 by 8 squares that are numbered
/// from Black's right.
pub(super) const AMERICAN: [&str; 2] = ["21", "21,B,8,8,N1,0"];

/// The standard's tags, the commonest first, and a few that came with chess programs.
#[rustfmt::skip]
const KNOWN: &[&str] = &[
    EVENT, "Black", "White", RESULT, "Date", "Site", "Round", FEN, GAME_TYPE, "Setup", "PlyCount",
    "Termination", "Annotator", "Opening", "ResultFormat", "EventDate", "EventSponsor", "Section",
    "Stage", "Board", "Time", "UTCTime", "UTCDate", "TimeControl", "TimeControlBlack",
    "TimeControlWhite", "BlackTime", "WhiteTime", "BlackTitle", "WhiteTitle", "BlackRating",
    "WhiteRating", "BlackElo", "WhiteElo", "BlackFmjdId", "WhiteFmjdId", "BlackNA", "WhiteNA",
    "BlackType", "WhiteType", "Author", "Publication", "PublicationDate",
];

/// What sites call the other games of the family in a `Variant` tag.
#[rustfmt::skip]
const OTHER_VARIANTS: &[&str] = &[
    "antidraughts", "brazilian", "breakthrough", "canadian", "czech", "frisian", "frysk!", "german",
    "giveaway", "international", "italian", "losing", "polish", "pool", "portuguese", "russian",
    "spanish", "spantsiretti", "suicide", "thai", "turkish",
];

/// Why a tag cannot be set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TagError {
    /// The name is not a letter followed by letters, digits and `_`.
    #[error("a tag's name is a letter followed by letters, digits and '_'")]
    InvalidName,
    /// The tag is `FEN`, which follows from where the main line starts.
    #[error("the FEN tag follows from where the main line starts")]
    Fen,
    /// The tag is a `GameType` or a `Variant` of another game.
    #[error("the tag names another game: the GameType of American checkers is 21")]
    OtherVariant,
}

/// The name that starts a text, which is empty if there is none.
pub(super) fn leading_name(text: &str) -> &str {
    if !text.starts_with(|first: char| first.is_ascii_alphabetic()) {
        return "";
    }
    &text[..text.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_').count()]
}

/// The usual spelling of a known name.
pub(super) fn known(name: &str) -> Option<&'static str> {
    KNOWN.iter().copied().find(|known| known.eq_ignore_ascii_case(name))
}

/// A valid name as it is written: with a capital, as the standard demands.
pub(super) fn spelled(name: &str) -> Cow<'static, str> {
    let capitalised = || Cow::Owned(name[..1].to_ascii_uppercase() + &name[1..]);
    known(name).map_or_else(capitalised, Cow::Borrowed)
}

/// Whether a `GameType` or a `Variant` names this game.
pub(super) fn is_american(value: &str) -> bool {
    let kind = kind(value);
    let people = kind.trim_end_matches(" checkers").trim_end_matches(" draughts");
    matches!(people, "21" | "english" | "american")
}

/// Whether a `Variant` is known to name another game. The tag is also used for such things as the
/// style of the opening, so an unknown value is no such sign.
pub(super) fn names_other_variant(variant: &str) -> bool {
    let is_generic = |word: &&str| matches!(*word, "american" | "checkers" | "draughts" | "8x8");
    let kind = kind(variant);
    let words: Vec<&str> = kind.split_whitespace().filter(|word| !is_generic(word)).collect();
    matches!(words[..], [name] if OTHER_VARIANTS.contains(&name))
}

/// Whether a tag's value says nothing.
pub(super) fn is_open(value: &str) -> bool {
    matches!(value.trim(), "" | "?")
}

fn kind(game_type: &str) -> String {
    game_type.split(',').next().unwrap_or_default().trim().to_ascii_lowercase()
}

/// The other game that a `GameType` stands for, if it is not this one or left open.
pub(super) fn other_variant(game_type: &str) -> Option<&'static str> {
    Some(match kind(game_type).as_str() {
        kind if is_open(kind) || is_american(kind) => return None,
        "0" => "chess",
        "1" => "Chinese chess",
        "20" => "international draughts (10x10)",
        "22" => "Italian draughts",
        "23" => "pool checkers",
        "24" => "Spanish draughts",
        "25" => "Russian draughts",
        "26" => "Brazilian draughts",
        "27" => "Canadian draughts",
        "28" => "Portuguese draughts",
        "29" => "Czech draughts",
        "30" => "Turkish draughts",
        "31" => "Thai draughts",
        "40" => "Frisian draughts",
        "41" => "Spantsiretti draughts",
        "50" => "Othello",
        _ => "an unknown game",
    })
}
