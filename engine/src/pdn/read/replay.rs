//! Making the moves of a scanned game, to turn its parts into a record.

use super::error::{Cause, Fault, excerpt};
use super::scan::Parts;
use super::tag;
use super::token::{Kind, Token};
use crate::pdn::tags::{FEN, RESULT};
use crate::pdn::{GameResult, Item, Line, Record, record, text};
use crate::{Color, FenError, IllegalMove, Move, Notation, Position, Routes};

/// The record of a game whose parts have no fault.
pub(super) fn record(text: &str, parts: &Parts) -> Result<Record, Fault> {
    let mut replay = Replay { text, is_turned: None };
    let mut start = Position::start();
    let mut tags = Vec::with_capacity(parts.tags.len() + 1);
    for &token in &parts.tags {
        let value = tag::unescaped(token.tag_value(text).unwrap_or_default());
        let (name, mut value) = record::tag(tag::name(token.written(text)), &value);
        if name == FEN && !matches!(value.trim(), "" | "?") {
            start =
                setup(&value, &parts.body).map_err(|error| fault(token, Cause::of_fen(error)))?;
            // With no move to show whose turn it is, a `?` has to stay.
            if !value.starts_with('?') || first_move(&parts.body).is_some() {
                value = start.to_string();
            }
        }
        tags.push((name, value));
    }
    let lines = parts.preamble.iter().map(|range| text::single_line(text[range.clone()].trim()));
    let preamble = lines.filter(|line| !line.is_empty()).collect();
    let mut record = Record { preamble, tags, main_line: replay.line(start, &parts.body)? };
    settle_result(&mut record, parts.result);
    Ok(record)
}

/// Moves the result that ended a game into its tag. If the tag says otherwise, both are kept.
fn settle_result(record: &mut Record, ending: GameResult) {
    if ending == GameResult::Unknown && !record.tags.is_empty() {
        return;
    }
    match record.tag(RESULT).map_or(Some(GameResult::Unknown), GameResult::parse) {
        Some(GameResult::Unknown) => record.set_result(ending),
        Some(tagged) if tagged == ending => {}
        _ => record.main_line.push_valid(Item::Comment(ending.as_str().into())),
    }
}

/// A FEN's position. If it leaves the side to move open, the first of the moves after it tells.
fn setup(fen: &str, moves: &[Token]) -> Result<Position, FenError> {
    let Some(pieces) = fen.trim_start().strip_prefix('?') else { return fen.parse() };
    let position: Position = format!("B{pieces}").parse()?;
    let is_whites = match first_move(moves).map(|token| token.kind) {
        Some(Kind::Move(notation)) => position.other & notation.ends().0.mask() != 0,
        _ => false,
    };
    Ok(if is_whites { Position::new(position.board(), Color::White)? } else { position })
}

/// The first of a line's own tokens, and the tokens of its variation if it opens one.
fn split_first(tokens: &[Token]) -> Option<(Token, &[Token], &[Token])> {
    let (&token, rest) = tokens.split_first()?;
    let length = if let Kind::Open(length) = token.kind { length as usize } else { 0 };
    let (inner, rest) = rest.split_at(length);
    Some((token, inner, rest))
}

/// A line's next move and what follows it, unless a set-up comes first.
fn next_move(mut tokens: &[Token]) -> Option<(Token, &[Token])> {
    loop {
        let (token, _, rest) =
            split_first(tokens).filter(|(token, ..)| token.kind != Kind::Setup)?;
        if token.kind.is_move() {
            return Some((token, rest));
        }
        tokens = rest;
    }
}

fn first_move(tokens: &[Token]) -> Option<Token> {
    next_move(tokens).map(|(token, _)| token)
}

fn fault(token: Token, cause: Cause) -> Fault {
    Fault { offset: token.start, cause }
}

struct Replay<'a> {
    text: &'a str,
    /// Whether `a1` is on White's side. Files differ, so the first move in letters decides.
    is_turned: Option<bool>,
}

impl Replay<'_> {
    /// The scanner has limited how deep this recurses.
    fn line(&mut self, start: Position, mut tokens: &[Token]) -> Result<Line, Fault> {
        let mut line = Line::with_capacity(start, tokens.len().min(256));
        while let Some((token, inner, rest)) = split_first(tokens) {
            tokens = rest;
            let Some(notation) = self.notation(token, line.end()) else {
                line.push_valid(self.note(&line, token, inner, rest)?);
                continue;
            };
            match notation.only_fit(line.end()) {
                Some(mv) => line.push_legal(mv),
                None => {
                    line.push_valid(Item::Move(self.settle(token, notation, line.end(), rest)?))
                }
            }
        }
        Ok(line)
    }

    /// The item that a token other than a move adds to a line.
    fn note(
        &mut self,
        line: &Line,
        token: Token,
        inner: &[Token],
        rest: &[Token],
    ) -> Result<Item, Fault> {
        let written = token.written(self.text);
        let enclosed = || &written[1..written.len() - 1];
        Ok(match token.kind {
            Kind::Mark if line.ends_with_move() => Item::Mark(written.into()),
            Kind::Glyph(glyph) => Item::Glyph(glyph),
            Kind::Comment => Item::Comment(text::comment(enclosed())),
            Kind::LineComment => Item::Comment(text::comment(&written[1..])),
            Kind::Setup => {
                let inside = enclosed().trim();
                let fen = inside.strip_prefix(FEN).unwrap_or(inside).trim().trim_matches('"');
                Item::Setup(setup(fen, rest).map_err(|error| fault(token, Cause::of_fen(error)))?)
            }
            Kind::Open(_) => {
                let first = first_move(inner).and_then(|token| self.notation(token, line.end()));
                let goes_on = first.is_some_and(|mv| line.end().own & mv.ends().0.mask() != 0);
                let start = if goes_on { line.end() } else { line.before_last() };
                Item::Variation(self.line(start, inner)?.into())
            }
            // A variation's result, or a mark with no move: PDN 3.0 has no other place for them.
            _ => Item::Comment(text::comment(written)),
        })
    }

    #[inline(always)]
    fn notation(&mut self, token: Token, position: Position) -> Option<Notation> {
        match token.kind {
            Kind::Move(notation) => Some(notation),
            Kind::AlgebraicMove(notation) => Some(self.oriented(notation, position)),
            _ => None,
        }
    }

    fn oriented(&mut self, notation: Notation, position: Position) -> Notation {
        let fits = |notation: Notation| position.legal_moves().iter().any(|mv| notation.fits(mv));
        let turned = notation.flipped();
        let is_turned = *self.is_turned.get_or_insert_with(|| !fits(notation) && fits(turned));
        if is_turned { turned } else { notation }
    }

    /// The move that a token means when it does not fit exactly one: the next moves may tell.
    #[cold]
    fn settle(
        &mut self,
        token: Token,
        notation: Notation,
        position: Position,
        rest: &[Token],
    ) -> Result<Move, Fault> {
        let reason = match notation.to_move(position) {
            Ok(mv) => return Ok(mv),
            Err(reason) => reason,
        };
        let written = excerpt(token.written(self.text));
        let IllegalMove::Ambiguous(routes) = reason else {
            let sign = match (token.kind, reason) {
                (Kind::AlgebraicMove(_), _) => "its moves are in letters, as in Russian draughts",
                (_, IllegalMove::OpponentsPiece(_)) if position == Position::start() => {
                    "White moves first, as in Italian draughts"
                }
                _ => return Err(fault(token, Cause::Move { written, reason })),
            };
            return Err(fault(token, Cause::ForeignMove { written, reason, sign }));
        };
        let (mut fitting, mut furthest) = (Vec::new(), token);
        for route in distinct(routes, notation) {
            match self.obstacle(position.after(route), rest) {
                None => fitting.push(route),
                Some(obstacle) if obstacle.start > furthest.start => furthest = obstacle,
                Some(_) => {}
            }
        }
        let obstacle = excerpt(furthest.written(self.text));
        match fitting[..] {
            [route] => Ok(route),
            [] => Err(fault(token, Cause::NoRouteFits { written, routes, obstacle })),
            _ => Err(fault(token, Cause::Move { written, reason })),
        }
    }

    /// The move of a line that no choice of routes gets past, if there is one.
    ///
    /// An ambiguous capture takes two pieces or more, so this recurses at most a dozen times.
    fn obstacle(&mut self, mut position: Position, mut tokens: &[Token]) -> Option<Token> {
        loop {
            let (token, rest) = next_move(tokens)?;
            tokens = rest;
            let notation = self.notation(token, position)?;
            match notation.to_move(position) {
                Ok(mv) => position = position.after(mv),
                Err(IllegalMove::Ambiguous(routes)) => {
                    let mut furthest = token;
                    for route in distinct(routes, notation) {
                        let obstacle = self.obstacle(position.after(route), rest)?;
                        furthest = core::cmp::max_by_key(furthest, obstacle, |token| token.start);
                    }
                    return Some(furthest);
                }
                Err(_) => return Some(token),
            }
        }
    }
}

/// One of the routes that a notation fits for each set of pieces that they take.
fn distinct(routes: Routes, notation: Notation) -> Vec<Move> {
    let mut distinct: Vec<Move> = Vec::new();
    for route in routes.iter().filter(|&route| notation.fits(route)) {
        if distinct.iter().all(|other| other.captured() != route.captured()) {
            distinct.push(route);
        }
    }
    distinct
}
