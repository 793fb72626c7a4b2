//! The functions that are promised to be branch-free, each under a name that a disassembler can
//! find. `.ci/checks/branch-free.sh` reads their machine code.

use crownhead::{Move, Moves, Position, SquareSet};
use std::hint::black_box;

#[inline(never)]
fn movers(position: Position) -> SquareSet {
    position.movers()
}

#[inline(never)]
fn jumpers(position: Position) -> SquareSet {
    position.jumpers()
}

#[inline(never)]
fn step_count(position: Position) -> usize {
    position.step_count()
}

#[inline(never)]
fn after(position: Position, mv: Move) -> Position {
    position.after(mv)
}

/// The masks as `legal_moves()` runs them, after it has asked whose turn it is and about kings.
#[inline(never)]
fn list(position: Position) -> Moves {
    position.legal_moves().iter()
}

/// This one loops, and shows that the check can see a branch.
#[inline(never)]
fn last_move(position: Position) -> Option<Move> {
    position.legal_moves().iter().last()
}

fn main() {
    let position = black_box(Position::start());
    println!("{:?}", list(position));
    let next = black_box(last_move(position)).map(|mv| after(position, mv));
    println!("{:?} {:?} {} {next:?}", movers(position), jumpers(position), step_count(position));
}
