//! Gathering the tokens of one game.

mod bounds;
mod parts;

pub(super) use parts::Parts;

use super::error::{Cause, Fault, excerpt};
use super::lexer::Lexer;
use super::tag;
use super::token::{Kind, Token};
use crate::pdn::tags::{self, FEN, GAME_TYPE};
use crate::pdn::{GameResult, MAX_NESTING};
use core::ops::ControlFlow::{self, Break, Continue};
use parts::{Opening, Scanner};

/// The glyph for an only move, which books mark with a star.
const ONLY_MOVE: u32 = 7;

impl Parts {
    /// Becomes the parts of the game that a lexer is at. The vectors' memory is used again.
    pub(super) fn scan(&mut self, lexer: Lexer<'_>) {
        self.preamble.clear();
        self.tags.clear();
        self.body.clear();
        (self.result, self.fault, self.has_moves) = (GameResult::Unknown, None, false);
        let mut scanner =
            Scanner { parts: self, lexer, open: Vec::new(), plies: 0, has_fen: false };
        let is_game = scanner.preamble();
        if is_game {
            scanner.game();
        }
        (self.end, self.is_game) = (scanner.lexer.at, is_game);
    }
}

impl Scanner<'_> {
    fn game(&mut self) {
        loop {
            self.plain_moves();
            let before = self.lexer.at;
            let token = self.lexer.next();
            if self.begins_next_game(token) {
                self.lexer.at = before;
                break;
            } else if self.take(token).is_break() {
                break;
            }
        }
        if let Some(opening) = self.open.first() {
            self.fail(opening.offset, Cause::UnclosedVariation);
        }
    }

    /// Takes a run of moves that need no thought, which is most of most games.
    fn plain_moves(&mut self) {
        let (mut lexer, before) = (self.lexer, self.parts.body.len());
        self.parts.body.extend(core::iter::from_fn(|| lexer.next_plain_move()));
        let count = self.parts.body.len() - before;
        (self.lexer, self.plies) = (lexer, self.plies + count);
        self.parts.has_moves |= count > 0;
    }

    fn take(&mut self, token: Token) -> ControlFlow<()> {
        match token.kind {
            Kind::End => return Break(()),
            Kind::Result(result) => return self.result(result, token),
            Kind::Tag { .. } | Kind::UnclosedTag => self.tag(token),
            Kind::Comment | Kind::LineComment => self.parts.body.push(token),
            Kind::Junk => self.unexpected(token),
            Kind::Open(_) => self.open_variation(token),
            Kind::Close => self.close_variation(token),
            Kind::UnclosedComment => {
                self.parts.has_moves = true;
                self.plies += 2;
                self.fail(token.start, Cause::UnclosedComment);
            }
            Kind::ForeignMove(square) => {
                self.name_variant(token.start, Cause::LargerBoard(square.into()));
                self.movetext(token);
            }
            Kind::Setup => {
                self.plies = 0;
                self.movetext(token);
            }
            _ => self.movetext(token),
        }
        Continue(())
    }

    fn movetext(&mut self, token: Token) {
        self.parts.has_moves = true;
        self.plies += usize::from(token.kind.is_move());
        if !token.kind.is_number() {
            self.parts.body.push(token);
        }
    }

    fn tag(&mut self, token: Token) {
        let written = token.written(self.lexer.text);
        let name = tag::name(written);
        self.has_fen |= name.eq_ignore_ascii_case(FEN);
        self.parts.tags.push(token);
        let Some(value) = token.tag_value(self.lexer.text) else {
            return self.fail(token.start, Cause::UnclosedTag);
        };
        if name.eq_ignore_ascii_case(GAME_TYPE)
            && let Some(name) = tags::other_variant(value)
        {
            self.name_variant(
                token.start,
                Cause::OtherGameType { game_type: excerpt(value), name },
            );
        }
    }

    fn open_variation(&mut self, token: Token) {
        self.parts.has_moves = true;
        if self.open.len() == MAX_NESTING {
            return self.fail(token.start, Cause::TooDeep);
        }
        let plies = core::mem::take(&mut self.plies);
        self.open.push(Opening { offset: token.start, place: self.parts.body.len(), plies });
        self.parts.body.push(token);
    }

    fn close_variation(&mut self, token: Token) {
        let Some(Opening { place, plies, .. }) = self.open.pop() else {
            return self.unexpected(token);
        };
        self.parts.body[place].kind = Kind::Open((self.parts.body.len() - place - 1) as u32);
        self.plies = plies;
    }

    fn result(&mut self, result: GameResult, token: Token) -> ControlFlow<()> {
        if result == GameResult::Unknown && self.marks_only_move(token) {
            self.parts.body.push(Token { kind: Kind::Glyph(ONLY_MOVE), ..token });
            return Continue(());
        }
        let ends_variation = |next: Kind| next == Kind::Close || next.is_comment();
        if !self.open.is_empty() && ends_variation(self.lexer.peek().kind) {
            self.parts.body.push(token);
            return Continue(());
        }
        self.parts.result = result;
        self.closing_comments();
        Break(())
    }

    fn unexpected(&mut self, token: Token) {
        if self.parts.fault.is_none() {
            self.fail(token.start, Cause::UnexpectedText(excerpt(token.written(self.lexer.text))));
        }
    }

    fn fail(&mut self, offset: usize, cause: Cause) {
        self.parts.fault.get_or_insert(Fault { offset, cause });
    }

    /// That a game is of another variant explains its other faults, so it is said in their place.
    fn name_variant(&mut self, offset: usize, cause: Cause) {
        let names_variant = |fault: &mut Fault| {
            matches!(fault.cause, Cause::OtherGameType { .. } | Cause::LargerBoard(_))
        };
        self.parts.fault.take_if(|fault| !names_variant(fault));
        self.fail(offset, cause);
    }
}
