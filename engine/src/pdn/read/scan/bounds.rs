//! Where a game begins and ends, which loosely written files leave to judgement.

use super::parts::Scanner;
use crate::Position;
use crate::pdn::GameResult;
use crate::pdn::read::token::{Gap, Kind, Token};
use crate::pdn::read::{prose, tag};
use crate::pdn::tags::{EVENT, FEN};

/// How many of a game's tags are searched for a repeated name.
const TAGS_COMPARED: usize = 64;

impl Scanner<'_> {
    /// Passes over what stands above a game, and says whether a game follows.
    pub(super) fn preamble(&mut self) -> bool {
        loop {
            let before = self.lexer;
            let token = before.peek();
            self.lexer.at = token.end;
            match token.kind {
                Kind::End => return false,
                Kind::Comment => self.parts.body.push(token),
                Kind::LineComment => self.parts.preamble.push(token.start + 1..token.end),
                Kind::Result(result) if !prose::goes_on(self.lexer) => {
                    if !self.parts.body.is_empty() {
                        self.lexer = before;
                        return true;
                    } else if result != GameResult::Unknown {
                        self.parts.preamble.push(token.start..token.end);
                    }
                }
                kind => {
                    self.lexer.at = token.start;
                    let game = if kind.is_tag() { Some(0) } else { prose::game_start(self.lexer) };
                    self.lexer.at += game.unwrap_or_else(|| self.lexer.rest_of_line().len());
                    if self.lexer.at > token.start {
                        self.parts.preamble.push(token.start..self.lexer.at);
                    }
                    if game.is_some() {
                        return true;
                    }
                }
            }
        }
    }

    pub(super) fn begins_next_game(&self, token: Token) -> bool {
        match token.kind {
            Kind::UnclosedTag if self.parts.has_moves => token.gap >= Gap::LineBreak,
            kind if kind.is_tag() => self.parts.has_moves || self.repeats_a_tag(token),
            Kind::FirstNumber if self.open.is_empty() || token.gap >= Gap::LineBreak => {
                // Some write the number again before the reply.
                self.plies > 1 || self.plies == 1 && self.is_at_an_opening_move()
            }
            Kind::Junk if token.gap == Gap::BlankLine && self.plies > 0 && self.open.is_empty() => {
                let mut heading = self.lexer;
                heading.at = token.start;
                self.parts.fault.is_none() && prose::is_heading(heading)
            }
            _ => false,
        }
    }

    /// Whether a tag belongs to the next game, when this one has neither moves nor a result.
    fn repeats_a_tag(&self, token: Token) -> bool {
        let name_of = |token: &Token| tag::name(token.written(self.lexer.text));
        let name = name_of(&token);
        let is_namesake = |other: &Token| name_of(other).eq_ignore_ascii_case(name);
        let is_repeated = || self.parts.tags.iter().take(TAGS_COMPARED).any(is_namesake);
        if name.eq_ignore_ascii_case(FEN) {
            self.has_fen
        } else if token.gap == Gap::BlankLine {
            is_repeated()
        } else {
            name.eq_ignore_ascii_case(EVENT)
                && !self.parts.tags.last().is_some_and(is_namesake)
                && is_repeated()
        }
    }

    fn is_at_an_opening_move(&self) -> bool {
        match self.lexer.peek().kind {
            Kind::Move(notation) => notation.to_move(Position::start()).is_ok(),
            _ => false,
        }
    }

    /// Whether a star is glued to a move in a game that goes on.
    pub(super) fn marks_only_move(&self, star: Token) -> bool {
        let is_glued = |last: &Token| {
            last.end == star.start && (last.kind.is_move() || last.kind == Kind::Mark)
        };
        self.parts.body.last().is_some_and(is_glued) && {
            let next = self.lexer.peek();
            let is_whites_turn = self.plies % 2 == 1 && self.open.is_empty() && !self.has_fen;
            let is_over = next.kind.is_tag()
                || matches!(next.kind, Kind::End | Kind::FirstNumber | Kind::Junk)
                || next.gap == Gap::BlankLine
                || is_whites_turn && self.is_at_an_opening_move();
            !is_over
        }
    }

    /// Takes the comments after the result, unless they lead into the moves of the next game.
    pub(super) fn closing_comments(&mut self) {
        let (mut kept, mut lexer) = (self.parts.body.len(), self.lexer);
        let mut is_results_line = true;
        // A blank line settles it, with no need to wait for more input.
        while !lexer.rest().starts_with("\n\n") {
            let token = lexer.peek();
            if token.gap == Gap::BlankLine || token.kind.is_tag() || token.kind == Kind::End {
                break;
            }
            if is_results_line && token.gap == Gap::LineBreak {
                (kept, self.lexer, is_results_line) = (self.parts.body.len(), lexer, false);
            }
            if token.kind != Kind::Comment && !(is_results_line && token.kind.is_comment()) {
                return self.parts.body.truncate(kept);
            }
            self.parts.body.push(token);
            lexer.at = token.end;
        }
        self.lexer = lexer;
    }
}
