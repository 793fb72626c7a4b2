//! Telling a title or prose from a game that has no tags.

use super::lexer::Lexer;
use super::token::{Gap, Kind};
use core::cell::Cell;

/// So many moves at the end of a line are a game, whatever words come before them.
const MOVES_OF_A_GAME: usize = 6;

/// Where a game begins in the rest of a line, as an offset from the lexer's place.
pub(super) fn game_start(mut lexer: Lexer<'_>) -> Option<usize> {
    let start = lexer;
    let first = lexer.next().kind;
    let is_plain = match lexer.peek().kind {
        _ if matches!(first, Kind::Setup | Kind::UnclosedComment) => true,
        Kind::Result(_) | Kind::Comment => opens(first),
        second => opens(first) && second.is_move(),
    };
    if is_plain { Some(0) } else { search(start.rest_of_line(), opens(first)) }
}

/// Whether lines of words, with no move among them, run from here to another game or to the end.
pub(super) fn is_heading(mut lexer: Lexer<'_>) -> bool {
    loop {
        let token = lexer.peek();
        lexer.at = token.start;
        if token.kind.is_tag() || matches!(token.kind, Kind::FirstNumber | Kind::End) {
            return true;
        }
        let line = lexer.rest_of_line();
        let is_unfinished = Cell::new(false);
        let mut words = Lexer::new(line, &is_unfinished);
        let mut kinds = core::iter::repeat_with(|| words.next().kind);
        let last = kinds.find(|kind| kind.is_move() || matches!(kind, Kind::Result(_) | Kind::End));
        if last != Some(Kind::End) || !line.chars().take(2).all(char::is_alphabetic) {
            return false;
        }
        lexer.at += line.len();
    }
}

/// Whether what looked like a result is only the start of a line of words, or of a row of stars.
pub(super) fn goes_on(lexer: Lexer<'_>) -> bool {
    let next = lexer.peek();
    lexer.rest().starts_with('*') || next.kind == Kind::Junk && next.gap <= Gap::Space
}

fn opens(kind: Kind) -> bool {
    kind.is_move() || kind.is_number()
}

/// Weighs a line that has words in it, or that begins oddly.
fn search(line: &str, opens_like_a_game: bool) -> Option<usize> {
    let is_unfinished = Cell::new(false);
    let mut lexer = Lexer::new(line, &is_unfinished);
    // The run is the tokens since the last word.
    let (mut run_start, mut run_moves, mut moves) = (Some(0), 0, 0);
    loop {
        let token = lexer.next();
        let enough = match token.kind {
            Kind::End | Kind::UnclosedComment if run_start != Some(0) => MOVES_OF_A_GAME,
            Kind::Result(_) if run_start != Some(0) => 2,
            Kind::End | Kind::UnclosedComment | Kind::Result(_) => 1,
            _ => usize::MAX,
        };
        if run_moves >= enough || token.kind == Kind::End {
            return run_start.filter(|_| run_moves >= enough);
        }
        if token.kind == Kind::Junk || token.kind == Kind::Close && run_start != Some(0) {
            (run_start, run_moves) = (None, 0);
        } else if opens(token.kind) {
            run_start.get_or_insert(token.start);
            run_moves += usize::from(token.kind.is_move());
            moves += usize::from(token.kind.is_move());
        }
        // A game with a slip of the pen in it must be reported, not passed over.
        if opens_like_a_game && moves >= 2 {
            return Some(0);
        }
    }
}
