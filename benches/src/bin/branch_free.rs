//! The functions whose branches the docs count, each under a name that a disassembler can find.
//! `.ci/checks/branch-free.sh` reads their machine code.

use crownhead::{Move, MoveList, Moves, Position, SquareSet};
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

#[inline(never)]
fn iter(position: Position) -> Moves {
    position.legal_moves().iter()
}

#[inline(never)]
fn next(moves: &mut Moves) -> Option<Move> {
    moves.next()
}

#[inline(never)]
fn successors(position: Position, buffer: &mut [Position; MoveList::MAX_LEN]) -> usize {
    position.successors(buffer)
}

fn main() {
    let position = black_box(Position::start());
    let child = next(black_box(&mut iter(position))).map(|mv| after(position, mv));
    println!("{:?} {:?} {} {child:?}", movers(position), jumpers(position), step_count(position));
    println!("{:?}", successors(position, black_box(&mut [position; MoveList::MAX_LEN])));
}
