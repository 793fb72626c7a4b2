//! What a game's tags say: where it starts, and how its moves are written.

use super::error::{Cause, Fault, excerpt};
use super::scan::Parts;
use super::token::{Kind, Token, first_move};
use super::warning::Doubts;
use super::{fen, tag};
use crate::pdn::tags::{self, AMERICAN, FEN, GAME_TYPE, RESULT, VARIANT};
use crate::pdn::{GameResult, record, text};
use crate::{Color, FenError, Position};
use std::borrow::Cow;

pub(super) struct Header {
    pub(super) tags: Vec<(Cow<'static, str>, String)>,
    pub(super) start: Position,
    /// Whether the `GameType` puts `a1` on White's side, if it says.
    pub(super) is_turned: Option<bool>,
}

impl Header {
    pub(super) fn read(text: &str, parts: &Parts, doubts: &mut Doubts) -> Result<Self, Fault> {
        let tags = Vec::with_capacity(parts.tags.len() + 1);
        let mut header = Self { tags, start: Position::start(), is_turned: None };
        let mut has_start = false;
        for &token in &parts.tags {
            let written = tag::unescaped(token.tag_value(text).unwrap_or_default());
            let (name, mut value) = record::tag(tag::name(token.written(text)), &written);
            let mut earlier = header.tags.iter().take(tag::MOST_COMPARED);
            if earlier.any(|(other, _)| other.eq_ignore_ascii_case(&name)) {
                let words = format!("the tag {} is given again: the first counts", excerpt(&name));
                doubts.add(token.start, words);
                // Only the same position twice gets this far.
                if name == FEN {
                    continue;
                }
            }
            match &*name {
                _ if tags::is_open(&value) => {}
                FEN => {
                    value = text::single_line(&fen::unwrapped(&written));
                    (header.start, has_start) = (setup(&value, token, &parts.body, doubts)?, true);
                    // With no move to show whose turn it is, a `?` has to stay.
                    if !value.starts_with('?') || first_move(&parts.body).is_some() {
                        value = header.start.to_string();
                    }
                }
                GAME_TYPE => header.game_type(token, &written, &mut value, doubts),
                RESULT => doubt_result(token, &written, &value, doubts),
                VARIANT if !tags::is_american(&value) => doubts.add(
                    token.start,
                    format!("the Variant '{}' is read as American checkers", excerpt(&value)),
                ),
                _ => {}
            }
            header.tags.push((name, value));
        }
        if parts.is_american && !has_start {
            header.let_white_start(&parts.body, doubts);
        }
        Ok(header)
    }

    fn game_type(&mut self, token: Token, written: &str, value: &mut String, doubts: &mut Doubts) {
        let attributes = written.to_ascii_uppercase().replace(' ', "");
        // The digit after the `A` is the corner of `a1`, as the side that starts sees it.
        self.is_turned = match attributes.split(',').collect::<Vec<_>>()[..] {
            [_, starter, _, _, corner @ ("A0" | "A3"), ..] => {
                Some((starter == "W") == (corner == "A0"))
            }
            _ => None,
        };
        let reason = if tags::other_variant(written).is_some() {
            *value = AMERICAN[0].into();
            "the Variant tag names American checkers"
        } else if attributes.contains(',') && !AMERICAN[1].starts_with(&attributes) {
            "here Black is the side on squares 1 to 12 of an 8x8 board"
        } else {
            return;
        };
        doubts.add(token.start, format!("GameType {} becomes 21: {reason}", excerpt(written)));
    }

    /// Some sites let White begin a game of American checkers.
    fn let_white_start(&mut self, body: &[Token], doubts: &mut Doubts) {
        let Some(token) = first_move(body).filter(|&token| is_whites(token, self.start)) else {
            return;
        };
        let words = "White moves first, so a FEN tag is added; 1-0 still means that Black won";
        doubts.add(token.start, words);
        self.start = self.start.with_turn(Color::White);
        self.tags.retain(|(name, _)| name != FEN);
        self.tags.push((FEN.into(), self.start.to_string()));
    }
}

fn doubt_result(token: Token, written: &str, kept: &str, doubts: &mut Doubts) {
    let words = match (GameResult::parse(written), GameResult::parse(kept)) {
        (Some(result), _) if result.is_spelled_by(written) => return,
        (_, Some(result)) => format!("is taken for {result}"),
        (_, None) => "is no result that is known".into(),
    };
    doubts.add(token.start, format!("the Result '{}' {words}", excerpt(written)));
}

/// A FEN's position. If it leaves the side to move open, the first of the moves after it tells.
pub(super) fn setup(
    fen: &str,
    token: Token,
    moves: &[Token],
    doubts: &mut Doubts,
) -> Result<Position, Fault> {
    let refusal = |error: FenError| Fault::at(token, Cause::of_fen(error));
    if fen.matches(':').count() > 2 {
        doubts.add(token.start, "the FEN's move counters are skipped");
    }
    let Some(pieces) = fen.trim_start().strip_prefix('?') else {
        return fen.parse().map_err(refusal);
    };
    let position: Position = format!("B{pieces}").parse().map_err(refusal)?;
    let is_whites = first_move(moves).is_some_and(|token| is_whites(token, position));
    let turn = if is_whites { Color::White } else { Color::Black };
    doubts.add(token.start, format!("the FEN has no side to move: it is taken to be {turn}"));
    Ok(position.with_turn(turn))
}

/// Whether a move starts where White has a piece.
fn is_whites(token: Token, position: Position) -> bool {
    let white = position.board().pieces(Color::White);
    matches!(token.kind, Kind::Move(notation) if white.contains(notation.ends().0))
}
