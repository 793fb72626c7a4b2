//! The search and the evaluation, through the public interface.

#![cfg(all(feature = "parallel", feature = "endgames"))]

#[cfg(feature = "book")]
mod book;
mod endings;
mod evaluation;
#[cfg(feature = "levels")]
mod levels;
mod limits;
mod results;
#[cfg(all(feature = "review", feature = "pdn", feature = "serde"))]
mod review;

use crownhead::Position;
use crownhead::search::{Engine, Report, Request};

fn position(fen: &str) -> Position {
    fen.parse().unwrap_or_else(|error| panic!("{fen}: {error}"))
}

fn search(request: Request) -> Report {
    Engine::new().search(&request).unwrap()
}

/// Where each line of a report leads. It panics on an illegal move.
fn ends(start: Position, report: &Report) -> Vec<Position> {
    let lines = report.lines().iter().map(|line| line.moves().iter());
    lines.map(|moves| moves.fold(start, |position, &mv| position.try_after(mv).unwrap())).collect()
}
