//! The solver, its certificates and their checker.

#![cfg(all(feature = "solver", feature = "parallel", feature = "pdn"))]

mod checking;
mod draw_rules;
mod reading;
mod results;
mod stopping;

use crownhead::endgames::{Build, Databases};
use crownhead::solver::{Solution, Solver};
use crownhead::{Position, proof::Proof, search::Request};
use std::sync::{Arc, LazyLock};

/// White wins, in 61 plies.
const FIRST_POSITION: &str = "W:WK19,K23:B12,K28";
/// Its proof has closed sets, in which the kings go round for ever.
const A_DRAW: &str = "B:WK2,13:B26,K31";
/// More than any of these tests needs.
const AMPLE_NODES: u64 = 30_000_000;

static THREE_PIECES: LazyLock<Arc<Databases>> =
    LazyLock::new(|| Build::new(3).in_memory().unwrap().into());
static WIN: LazyLock<Proof> = LazyLock::new(|| proof_of(FIRST_POSITION));
static DRAW: LazyLock<Proof> = LazyLock::new(|| proof_of(A_DRAW));

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

fn solver(databases: &Arc<Databases>) -> Solver {
    let mut solver = Solver::new();
    solver.set_hash_mib(16).unwrap();
    solver.set_databases(Some(databases.clone())).unwrap();
    solver
}

fn solve(solver: &mut Solver, position: Position, nodes: u64) -> Solution {
    solver.solve(&Request::new(position).nodes(nodes)).unwrap()
}

fn proof_of(fen: &str) -> Proof {
    solve(&mut solver(&THREE_PIECES), position(fen), AMPLE_NODES).into_proof().unwrap()
}

/// A move that the dice pick, if there is one.
fn any_move(position: Position, dice: &mut u64) -> Option<crownhead::Move> {
    *dice = dice.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
    let mut moves: Vec<_> = position.legal_moves().iter().collect();
    moves.sort();
    moves.get((*dice >> 33) as usize % moves.len().max(1)).copied()
}
