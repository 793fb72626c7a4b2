//! Depth-first proof-number search.
//!
//! The prover's cost is that of its cheapest move, and the opponent's the sum over all of its
//! moves. Search goes down the prover's cheapest and the opponent's dearest, and stays below a
//! position while its cost is inside a window. There are no disproof numbers: the opposite goal has
//! a search of its own.
//!
//! The search knows nothing of repetition, so no cost depends on a path. A position is proved only
//! by positions that were proved before it. Each ply multiplies a cost a little, so a circle grows
//! dearer each time round, until something else is tried.

use super::worker::{Worker, after_forced_captures};
use super::{cost::Cost, table::Key, tuning};
use crate::Position;

/// Recursion goes no deeper.
const MAX_PLY: usize = 400;
/// An estimate plays out this many choices of capture, one after another.
const CAPTURE_CHOICES: u32 = 3;

#[derive(Clone, Copy)]
struct Child {
    position: Position,
    key: Key,
    cost: Cost,
}

/// The costs between which a position is worth searching on.
#[derive(Clone, Copy)]
struct Window {
    low: f64,
    high: f64,
}

pub(super) struct Descent<'a, 'b> {
    worker: &'b mut Worker<'a>,
    /// The children of each position of the line, one list on top of another.
    stack: Vec<Child>,
    /// The search ends when the worker has visited so many nodes.
    until: u64,
}

impl<'a, 'b> Descent<'a, 'b> {
    pub(super) fn new(worker: &'b mut Worker<'a>) -> Self {
        Self { worker, stack: Vec::new(), until: 0 }
    }

    /// Searches for about so many nodes, or until the position is proved or refuted.
    pub(super) fn advance(&mut self, position: Position, nodes: u64) -> Cost {
        self.until = self.worker.nodes + nodes;
        let window = Window { low: 0.0, high: f64::INFINITY };
        self.worker.settled(position).unwrap_or_else(|| self.search(position, window, 0))
    }

    /// The cost of the position after a move, without a search. Once it is proved, it stays so.
    pub(super) fn estimate(&mut self, position: Position) -> Cost {
        self.estimate_within(after_forced_captures(position), CAPTURE_CHOICES)
    }

    fn estimate_within(&mut self, position: Position, choices: u32) -> Cost {
        self.worker.count_node();
        let known = self.worker.known(position);
        if choices == 0
            || position.jumpers().is_empty()
            || known.is_some_and(|cost| !cost.is_open())
        {
            return known.unwrap_or_else(|| self.worker.guess(position));
        }
        let start = self.expand(position, choices - 1);
        let cost = self.combine(position, start);
        self.stack.truncate(start);
        cost
    }

    /// Puts a position's children on the stack, up to one that decides it, and returns their start.
    fn expand(&mut self, position: Position, choices: u32) -> usize {
        let (start, goal) = (self.stack.len(), self.worker.goal);
        for mv in position.legal_moves() {
            let position = after_forced_captures(position.after(mv));
            let key = Key::new(position, goal);
            self.worker.shared.table.prefetch(key);
            self.stack.push(Child { position, key, cost: Cost::REFUTED });
        }
        for place in start..self.stack.len() {
            let cost = self.estimate_within(self.stack[place].position, choices);
            self.stack[place].cost = cost;
            if if position.turn == goal.prover { cost.is_proved() } else { cost == Cost::REFUTED } {
                self.stack.truncate(place + 1);
                break;
            }
        }
        start
    }

    /// A position's cost, from those of its children.
    fn combine(&self, position: Position, start: usize) -> Cost {
        let costs = self.stack[start..].iter().map(|child| child.cost.0);
        let (deciding, size) = if position.turn == self.worker.goal.prover {
            let cheapest = costs.fold(f64::INFINITY, f64::min);
            (cheapest, cheapest)
        } else {
            (costs.clone().fold(-1.0, f64::max), costs.map(|cost| cost.max(0.0)).sum())
        };
        match Cost(deciding) {
            Cost::REFUTED => Cost::REFUTED,
            // No circle passes through a capture, so heights begin afresh there.
            cost if cost.is_proved() && !position.jumpers().is_empty() => Cost::proved(0),
            cost if cost.is_proved() => Cost::proved(cost.height() + 1),
            _ => Cost::open(size * tuning::PLY_FACTOR),
        }
    }

    fn search(&mut self, position: Position, window: Window, ply: usize) -> Cost {
        let (began, shared) = (self.worker.nodes, self.worker.shared);
        let start = self.expand(position, CAPTURE_CHOICES);
        let cost = loop {
            let cost = self.combine(position, start);
            let is_inside = window.low < cost.0 && cost.0 < window.high;
            if !is_inside || self.worker.stopped || self.worker.nodes >= self.until {
                break cost;
            } else if ply == MAX_PLY {
                break Cost::open(cost.0 * tuning::PATIENCE);
            }
            let (place, own_window) = self.choose(position, start);
            let child = self.stack[place];
            // The child's window is as far from its cost as this position's is from its own.
            let shifted = |bound: f64| child.cost.0 + (bound - cost.0) / tuning::PLY_FACTOR;
            let window = Window {
                low: shifted(window.low).max(own_window.low),
                high: shifted(window.high).min(own_window.high),
            };
            let claim = shared.claims.as_ref().and_then(|claims| claims.claim(child.key.hash));
            let found = self.search(child.position, window, ply + 1);
            drop(claim);
            // Transpositions and other threads may have changed the others too.
            for child in self.stack[start..].iter_mut().filter(|child| child.cost.is_open()) {
                child.cost = shared.table.get(child.key).unwrap_or(child.cost);
            }
            self.stack[place].cost = found;
        };
        self.stack.truncate(start);
        shared.table.put(Key::new(position, self.worker.goal), cost, self.worker.nodes - began)
    }

    /// The child to search, and the window outside which a sibling deserves the turn.
    fn choose(&self, position: Position, start: usize) -> (usize, Window) {
        let cost = |place: usize| self.stack[place].cost.0;
        let by_cost = |a: &usize, b: &usize| cost(*a).total_cmp(&cost(*b));
        let places = start..self.stack.len();
        let others = |chosen| places.clone().filter(move |&place| place != chosen).map(cost);
        if position.turn == self.worker.goal.prover {
            let cheapest = places.clone().min_by(by_cost).unwrap_or(start);
            let rival = others(cheapest).fold(f64::INFINITY, f64::min);
            return (cheapest, Window { low: 0.0, high: rival * tuning::PATIENCE });
        }
        // All of the opponent's moves must be answered, so here the threads part.
        let mut chosen = places.clone().max_by(by_cost).unwrap_or(start);
        if let Some(claims) = &self.worker.shared.claims {
            let is_worthy = |&place: &usize| cost(place) * tuning::PERSISTENCE > cost(chosen);
            let is_free = |&place: &usize| !claims.is_claimed(self.stack[place].key.hash);
            chosen =
                places.clone().filter(is_worthy).filter(is_free).max_by(by_cost).unwrap_or(chosen);
        }
        let rival = others(chosen).fold(0.0, f64::max).min(cost(chosen));
        (chosen, Window { low: rival / tuning::PERSISTENCE, high: f64::INFINITY })
    }
}
