//! Words where PDN has none: after a game's last move, and in round brackets.

use super::lexer::begins_game;
use crate::Notation;

/// The words, without a digit among them, that start a text. They stay on its first line.
pub(super) fn leading(text: &str) -> Option<&str> {
    let is_wordy = |c: char| c.is_alphabetic() || Notation::is_dash(c) || " .,;:'’!".contains(c);
    let (words, rest) = text.split_at(text.find(|c| !is_wordy(c)).unwrap_or(text.len()));
    let is_whole = words.ends_with(' ')
        || rest.chars().next().is_none_or(|next| next.is_whitespace() || "({[*".contains(next));
    // A lone `x` is what is left of a capture.
    let first = words.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty())?;
    (is_whole && !first.eq_ignore_ascii_case("x")).then(|| words.trim_end())
}

/// The length of a text up to and with the `)` that closes a bracket opened before it.
///
/// The error is how far the search went: to the end of the text, or to where a game begins.
pub(super) fn through_bracket(text: &str) -> Result<usize, usize> {
    let (mut depth, mut in_comment) = (0usize, false);
    for (place, byte) in text.bytes().enumerate() {
        match byte {
            b'\n' if begins_game(&text[place + 1..]) => return Err(place),
            b'{' | b'}' => in_comment = byte == b'{',
            _ if in_comment => {}
            b'(' => depth += 1,
            b')' if depth == 0 => return Ok(place + 1),
            b')' => depth -= 1,
            _ => {}
        }
    }
    Err(text.len())
}
