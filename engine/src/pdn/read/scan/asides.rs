//! Words among the moves that books and people put there on purpose.

use super::parts::{Opening, Scanner};
use crate::pdn::GameResult;
use crate::pdn::read::token::{Gap, Kind, Token};
use crate::pdn::read::words;
use core::ops::ControlFlow::{self, Break, Continue};

impl Scanner<'_> {
    /// Takes the words that begin at some junk, unless they may be a slip of the pen.
    pub(super) fn aside(&mut self, junk: Token) -> Option<ControlFlow<()>> {
        if self.open.is_empty() {
            self.after_move(junk)
        } else {
            self.in_brackets(junk).map(Continue)
        }
    }

    /// Round brackets with a word in them hold a note, not a variation.
    fn in_brackets(&mut self, junk: Token) -> Option<()> {
        if junk.start < self.unclosed_until {
            return None;
        }
        let length = words::through_bracket(&self.lexer.text[junk.start..]);
        let end = junk.start + length.unwrap_or_else(|searched| searched);
        if length.is_err() {
            // More input may close it, which a look at that place makes the reader wait for.
            self.lexer.moved_to(end).peek();
            self.unclosed_until = end;
            return None;
        }
        let Opening { offset, place, plies } = self.open.pop()?;
        let text = &self.lexer.text[offset..end];
        let result = self.open.is_empty().then(|| GameResult::announced(text)).flatten();
        self.parts.body.truncate(place);
        self.parts.body.push(Token { kind: Kind::Words(result), start: offset, end, ..junk });
        (self.lexer.at, self.plies) = (end, plies);
        Some(())
    }

    /// Words may be glued to a move, lead up to the result, or stand in its place.
    fn after_move(&mut self, junk: Token) -> Option<ControlFlow<()>> {
        let words = words::leading(&self.lexer.text[junk.start..]).filter(|_| self.plies > 0)?;
        let end = junk.start + words.len();
        let mut ahead = self.lexer.moved_to(end);
        let mut next = ahead.next();
        while next.kind.is_comment() && next.gap <= Gap::Space {
            next = ahead.next();
        }
        let has_result = matches!(next.kind, Kind::Result(_)) && next.gap < Gap::BlankLine;
        let is_last = next.kind == Kind::End
            || next.kind.is_tag()
            || next.gap >= Gap::LineBreak && next.kind != Kind::Number;
        let result = GameResult::announced(words).filter(|_| has_result || is_last);
        if result.is_none() && !has_result && !self.is_glued_to_move(junk) {
            return None;
        }
        self.parts.body.push(Token { kind: Kind::Words(result), end, ..junk });
        self.lexer.at = end;
        if result.is_none() || has_result {
            return Some(Continue(()));
        }
        self.closing_comments();
        Some(Break(()))
    }
}
