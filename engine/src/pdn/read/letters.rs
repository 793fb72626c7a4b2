//! Moves whose squares are written with letters, such as `a3-b4`.

use super::moves::{after_separator, move_number, number};
use super::token::Kind;
use crate::{IllegalMove, Notation, Position, Square, Variant};

/// Whether a text starts with the letter of a column.
pub(super) fn may_begin(text: &str, variant: Variant) -> bool {
    column(text, variant).is_some()
}

/// A move such as `a3-b4`, `c3xe5xg7`, `a3b4` or `ab4`, and what follows it.
pub(super) fn lex(text: &str, variant: Variant) -> Option<(Kind, &str)> {
    if let Some((from, rest)) = square(text, variant) {
        return path(from, rest, variant).map(|(path, rest)| (Kind::AlgebraicMove(path), rest));
    }
    let (column, rest) = column(text, variant).filter(|_| variant.rules().has_letters)?;
    // With a space after it, the letter is more likely a word or the label of a note.
    let rest = Some(rest).filter(|rest| !rest.starts_with(char::is_whitespace))?;
    let in_column = Square::all().find(|square| square.column() == column)?;
    path(in_column, rest, variant).map(|(path, rest)| (Kind::ShortMove(path), rest))
}

/// Whether a text starts with a move in letters, in a variant that is usually written so.
pub(super) fn is_usual_move(text: &str, variant: Variant) -> bool {
    variant.rules().has_letters && lex(text, variant).is_some()
}

/// A move number with no dot before such a move, and what follows it.
pub(super) fn lex_dotless_number(text: &str, variant: Variant) -> Option<(Kind, &str)> {
    let (value, rest) = number(text)?;
    is_usual_move(rest.trim_start(), variant).then_some((move_number(value == 1), rest))
}

fn path(from: Square, mut rest: &str, variant: Variant) -> Option<(Notation, &str)> {
    let mut notation = Notation::starting(from);
    while let Some((square, after)) = square(after_separator(rest).unwrap_or(rest), variant) {
        notation.push(square).ok()?;
        rest = after;
    }
    (notation.len() > 1).then_some((notation, rest))
}

fn square(text: &str, variant: Variant) -> Option<(Square, &str)> {
    let (column, rest) = column(text, variant)?;
    let [rank @ b'1'..=b'8', ..] = rest.as_bytes() else { return None };
    Some((Square::at(rank - b'1', column)?, &rest[1..]))
}

fn column(text: &str, variant: Variant) -> Option<(u8, &str)> {
    let mut characters = text.chars();
    let letter = match characters.next()? {
        letter @ 'a'..='h' => letter,
        _ if !variant.rules().has_letters => return None,
        letter @ 'A'..='H' => letter.to_ascii_lowercase(),
        // These Cyrillic letters look the same as the Latin ones.
        '\u{430}' | '\u{410}' => 'a',
        '\u{441}' | '\u{421}' => 'c',
        '\u{435}' | '\u{415}' => 'e',
        _ => return None,
    };
    let column = letter as u8 - b'a';
    Some((if variant.is_mirrored() { 7 - column } else { column }, characters.as_str()))
}

/// The squares of a token in letters, on a variant's board. `is_turned` puts `a1` on White's side.
pub(super) fn placed(written: Notation, variant: Variant, is_turned: bool) -> Notation {
    let placed = if is_turned { written.flipped() } else { written };
    Notation::along(variant, placed.ends().0, placed.squares().skip(1), false)
}

/// Each notation that a [short move](Kind::ShortMove) may stand for in a position.
pub(super) fn completions(short: Notation, position: Position) -> Vec<Notation> {
    let placed = placed(short, position.variant(), true);
    let column = placed.ends().0.column();
    let pieces = position.board().pieces(position.turn());
    pieces
        .iter()
        .filter(|from| from.column() == column)
        .map(|from| {
            let is_capture = !position.jumpers().is_empty();
            Notation::along(position.variant(), from, placed.squares().skip(1), is_capture)
        })
        .filter(|full| matches!(full.to_move(position), Ok(_) | Err(IllegalMove::Ambiguous(_))))
        .collect()
}

/// A message with each American number of a square turned into its letter and rank.
pub(super) fn in_letters(message: &str, is_turned: bool) -> String {
    let mut lettered = String::new();
    let mut rest = message;
    while let Some(start) = rest.find(|next: char| next.is_ascii_digit())
        && let Some((value, after)) = number(&rest[start..])
        && let Ok(square) = Notation::square(value.into())
    {
        let square = if is_turned { square.flipped() } else { square };
        lettered.push_str(&rest[..start]);
        lettered.extend([b'a' + square.column(), b'1' + square.row()].map(char::from));
        rest = after;
    }
    lettered + rest
}
