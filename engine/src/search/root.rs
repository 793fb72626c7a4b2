//! The root: each line is searched in an aspiration window around its last value.

use super::node::reduction;
use super::team::Turns;
use super::tuning::{ASPIRATION_DEPTH, ASPIRATION_DIVISOR, ASPIRATION_WIDTH};
use super::units::{DRAW, Depth, INFINITE, Value, is_proven};
use super::worker::{PRINCIPAL, Worker};
use crate::Move;
use crate::cpu::{Isa, Kernel};
use alloc::{vec, vec::Vec};

#[derive(Clone)]
pub(super) struct RootMove {
    /// The move and the play expected after it.
    pub(super) moves: Vec<Move>,
    /// Its value when it was last the best of those left.
    pub(super) value: Value,
    /// The iteration that gave that value.
    pub(super) depth: Depth,
    /// The nodes spent on it in all iterations.
    pub(super) nodes: u64,
}

impl RootMove {
    pub(super) fn new(mv: Move) -> Self {
        Self { moves: vec![mv], value: DRAW, depth: Depth::ZERO, nodes: 0 }
    }
}

/// Brings the best of some root moves to their front.
///
/// If the search is stopped on the way, the front move is still the best as far as is known.
pub(super) struct FindBest<'a, 'b> {
    pub(super) worker: &'a mut Worker<'b>,
    pub(super) moves: &'a mut [RootMove],
    pub(super) depth: Depth,
}

impl Kernel for FindBest<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(mut self, isa: I) {
        let expected = self.moves[0].value;
        let open = self.depth < ASPIRATION_DEPTH || is_proven(expected);
        let narrow = ASPIRATION_WIDTH + expected.abs() / ASPIRATION_DIVISOR;
        let mut width = if open { 2 * INFINITE } else { narrow };
        let (mut alpha, mut beta) = (expected - width, expected + width);
        loop {
            (alpha, beta) = (alpha.max(-INFINITE), beta.min(INFINITE));
            let value = self.search_window(isa, alpha, beta);
            width *= 2;
            match value {
                _ if self.worker.stopped => return,
                _ if value <= alpha => alpha = value - width,
                _ if value >= beta => beta = value + width,
                _ => return,
            }
        }
    }
}

impl FindBest<'_, '_> {
    #[inline(always)]
    fn search_window<I: Isa>(&mut self, isa: I, mut alpha: Value, beta: Value) -> Value {
        let (worker, root, depth) = (&mut *self.worker, self.depth, self.depth - Depth::ONE);
        let (node, mut best) = (worker.root, -INFINITE);
        let order: Vec<Move> = self.moves.iter().map(|candidate| candidate.moves[0]).collect();
        let mut turns = Turns::new(worker.team, order.len(), root);
        while let Some(turn) = turns.next() {
            let (tried, mv, nodes_before) = (turn.rank, order[turn.rank], worker.nodes);
            let child = worker.play(&node, mv);
            if !turns.take(turn, child.hash) {
                continue;
            }
            let mut value = INFINITE;
            if tried > 0 {
                let late = if mv.is_capture() { 0 } else { tried };
                value = worker.scout(
                    isa,
                    &child,
                    depth,
                    reduction::<PRINCIPAL>(root, late, 0, 0),
                    alpha,
                );
            }
            if value > alpha {
                value = -worker.search::<I, PRINCIPAL>(isa, &child, depth, -beta, -alpha);
            }
            let place = self.moves.iter().take_while(|other| other.moves[0] != mv).count();
            let candidate = &mut self.moves[place];
            candidate.nodes += worker.nodes - nodes_before;
            if worker.stopped {
                break;
            }
            best = best.max(value);
            if value > alpha {
                (alpha, candidate.value, candidate.depth) = (value, value, root);
                // A move that beats the window has no new line, and its old one is still a guess.
                if value < beta {
                    candidate.moves.truncate(1);
                    candidate.moves.extend(worker.variation(child.ply));
                }
                self.moves[..=place].rotate_right(1);
                if value >= beta {
                    break;
                }
            }
        }
        best
    }
}
