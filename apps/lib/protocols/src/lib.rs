//! The two protocols that checkers engines speak, for both ends of each.
//!
//! This crate is internal to Crownhead's programs, and any release may change it.

pub mod checkerboard;
pub mod hub;
mod level;
mod searcher;

pub use level::{GameClock, Level};
pub use searcher::{Searcher, open_weights};

use crownhead::{Game, Move, Position};

/// What an engine needs to see repetitions: the oldest position that can still occur again, and
/// the moves since, of which at most `max_plies` are given.
fn recent_history(game: &Game, max_plies: usize) -> (Position, &[Move]) {
    let first = game.moves().len() - game.reversible_plies().min(max_plies);
    (game.positions()[first], &game.moves()[first..])
}

/// A game that goes on past a draw, since it is for the other program to end it.
pub fn open_game(start: Position) -> Game {
    Game::new(start).with_draw_policy(crownhead::DrawPolicy::OnClaim)
}
