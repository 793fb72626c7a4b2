//! `set gamehist FEN MOVES`: the king moves that led to the position.

use crate::history::{open_game, recent_history};
use anyhow::{Context, Result};
use crownhead::Game;

/// Engines copy a command into 256 bytes. The longest FEN leaves room for this many moves.
const MAX_PLIES: usize = 23;

/// The whole command for a game.
pub fn write_history(game: &Game) -> String {
    let (start, moves) = recent_history(game, MAX_PLIES);
    moves.iter().fold(format!("set gamehist {start}"), |text, mv| format!("{text} {mv}"))
}

/// The game that the words after `set gamehist` describe.
pub fn read_history(text: &str) -> Result<Game> {
    let mut words = text.split_whitespace();
    let start = words.next().unwrap_or_default().parse().context("cannot read the FEN")?;
    let mut game = open_game(start);
    for word in words {
        game.play(game.parse_move(word).with_context(|| format!("cannot play {word}"))?)?;
    }
    Ok(game)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_history_fits_256_bytes() {
        let kings: Vec<String> = (21..33).map(|number| format!("K{number}")).collect();
        let longest = format!("set gamehist B:W{0}:B{0}", kings.join(","));
        assert!(longest.len() + MAX_PLIES * " 10-14".len() < 256);
    }

    #[test]
    fn a_long_history_loses_its_oldest_moves() {
        let game =
            read_history(&format!("B:WK32:BK1{}", " 1-5 32-28 5-1 28-32".repeat(15))).unwrap();
        let sent = read_history(write_history(&game).trim_start_matches("set gamehist")).unwrap();
        assert_eq!(sent.positions(), &game.positions()[60 - MAX_PLIES..]);
    }
}
