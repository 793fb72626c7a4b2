//! Principal variation search of one node.

use super::path::Node;
use super::table::{Bound, Entry, MoveHint};
use super::team::Turns;
use super::tuning;
use super::units::{DRAW, Depth, INFINITE, PROVEN, Ply, Value, WIN};
use super::worker::{PRINCIPAL, SCOUT, Worker};
use crate::{Move, Position, cpu::Isa, game::draws};

/// The move to try first, and how much deeper than the others to search it.
#[derive(Clone, Copy)]
struct FirstMove {
    hint: MoveHint,
    extension: Depth,
}

impl Worker<'_> {
    /// The value of a node if it lies inside the window, and otherwise a bound on it.
    #[inline(always)]
    pub(super) fn search<I: Isa, const KIND: bool>(
        &mut self,
        isa: I,
        node: &Node,
        depth: Depth,
        alpha: Value,
        beta: Value,
    ) -> Value {
        if !self.may_visit() {
            return DRAW;
        }
        if KIND == PRINCIPAL {
            self.clear_variation(node.ply);
        }
        if self.path.enter(node) {
            return DRAW;
        }
        if depth <= Depth::ZERO || node.ply >= Ply::MAX {
            return self.quiesce::<I, KIND>(isa, node, alpha, beta);
        }
        self.table.prefetch(node.hash);
        isa.call(
            #[inline(always)]
            move || self.search_inner::<I, KIND>(isa, node, depth, alpha, beta),
        )
    }

    #[inline(always)]
    fn search_inner<I: Isa, const KIND: bool>(
        &mut self,
        isa: I,
        node: &Node,
        mut depth: Depth,
        alpha: Value,
        beta: Value,
    ) -> Value {
        // No line from here can beat a win that is already in hand nearer the root.
        if node.ply.next().discount(WIN) <= alpha {
            return alpha;
        }
        let quiet = node.position.jumpers().is_empty();
        if !quiet && let Some(only) = only_move(node.position) {
            // It costs no depth, so a sacrifice is followed to its point. Nor is it worth a look in
            // the table, which is slow to read: the position after it is there.
            let child = self.play(node, only);
            let value = -self.search::<I, KIND>(isa, &child, depth, -beta, -alpha);
            if KIND == PRINCIPAL {
                self.extend_variation(node.ply, only);
            }
            return value;
        }
        if quiet && let Some(value) = self.settled(node) {
            return value;
        }

        let stored = self.table.get(node.hash, node.ply);
        // The table knows nothing of the 40-move count, so it is not believed near the limit.
        let trusted = node.quiet_plies == 0 || node.quiet_plies + (depth.0 as usize) < draws::PLIES;
        if KIND == SCOUT
            && trusted
            && let Some(entry) = stored
            && entry.depth >= depth
            && entry.settles(alpha, beta)
        {
            return entry.value;
        }
        if KIND == SCOUT
            && quiet
            && let Some(value) = self.foregone_value(isa, node, depth, beta)
        {
            return value;
        }

        let hint = stored.map_or(MoveHint::NONE, |entry| entry.best);
        // A node that no earlier iteration thought worth a move is probably not important.
        if hint == MoveHint::NONE && quiet && depth >= tuning::UNHINTED_DEPTH {
            depth = depth - Depth::ONE;
        }
        let is_singular = match stored {
            Some(entry) if quiet => self.is_singular(isa, node, depth, entry),
            _ => false,
        };
        let first = FirstMove { hint, extension: Depth(is_singular.into()) };
        let (value, best) = self.search_moves::<I, KIND>(isa, node, first, depth, alpha, beta);
        if !self.stopped {
            let bound = match value {
                _ if value >= beta => Bound::AtLeast,
                _ if value <= alpha => Bound::AtMost,
                _ => Bound::Exact,
            };
            self.table.put(node.hash, node.ply, Entry { value, best, depth, bound });
        }
        value
    }

    /// The best value among a node's moves, and the move if it is above `alpha`.
    #[inline(always)]
    fn search_moves<I: Isa, const KIND: bool>(
        &mut self,
        isa: I,
        node: &Node,
        first: FirstMove,
        depth: Depth,
        mut alpha: Value,
        beta: Value,
    ) -> (Value, MoveHint) {
        let list = self.push_moves(node, depth);
        let usual_depth = depth - Depth((list.len() > 1).into());
        let (mut best, mut best_move) = (-INFINITE, MoveHint::NONE);
        let mut turns = Turns::new(self.team, list.len(), depth);
        while let Some(turn) = turns.next() {
            let (tried, place) = (turn.rank, list.start + turn.rank);
            let unranked = if turn.is_first { list.end } else { place + 1 };
            let (priority, mv) = self.ordering.pick(place..unranked, first.hint);
            let child = self.play(node, mv);
            if !turns.take(turn, child.hash) {
                continue;
            }
            let next_depth = usual_depth + if tried == 0 { first.extension } else { Depth::ZERO };
            let mut value = INFINITE;
            if KIND == SCOUT || tried > 0 {
                let late = if mv.is_capture() { 0 } else { tried };
                // Most steps that offer a capture only lose a piece. The forced reply costs no
                // depth, so even a reduced search goes far enough to see the point of the others.
                let offers = late > 0
                    && depth >= tuning::OFFER_DEPTH
                    && !child.position.jumpers().is_empty();
                let is_judged = late > 0 && depth >= tuning::LATE_DEPTH && alpha.abs() < PROVEN / 2;
                let shortfall = if is_judged {
                    alpha + self.quiesce::<I, SCOUT>(isa, &child, -INFINITE, INFINITE)
                } else {
                    0
                };
                let reduction = reduction::<KIND>(depth, late, priority, shortfall);
                value =
                    self.scout(isa, &child, next_depth, reduction + Depth(offers.into()), alpha);
            }
            if KIND == PRINCIPAL && value > alpha {
                value = -self.search::<I, PRINCIPAL>(isa, &child, next_depth, -beta, -alpha);
            }
            if self.stopped {
                break;
            }
            best = best.max(value);
            if value > alpha {
                (alpha, best_move) = (value, MoveHint::of(mv));
                if KIND == PRINCIPAL {
                    self.extend_variation(node.ply, mv);
                }
                if value >= beta {
                    if !mv.is_capture() {
                        self.ordering.reward(node, list.start..place + 1, depth);
                    }
                    break;
                }
            }
        }
        self.ordering.pop_moves(list);
        (best, best_move)
    }

    /// Tests whether the move to `child` beats `alpha`. A reduced search that says so is checked
    /// at full depth.
    #[inline(always)]
    pub(super) fn scout<I: Isa>(
        &mut self,
        isa: I,
        child: &Node,
        depth: Depth,
        mut reduction: Depth,
        alpha: Value,
    ) -> Value {
        loop {
            let value = -self.search::<I, SCOUT>(isa, child, depth - reduction, -alpha - 1, -alpha);
            if value <= alpha || reduction == Depth::ZERO {
                return value;
            }
            reduction = Depth::ZERO;
        }
    }
}

/// The legal move, if there is one and no other.
#[inline(always)]
fn only_move(position: Position) -> Option<Move> {
    let mut moves = position.legal_moves().iter();
    moves.next().filter(|_| moves.next().is_none())
}

/// The plies taken off a step that comes after `tried` others: more for a late one at a deep
/// node or one whose evaluation falls short of alpha, and fewer for one with a good history.
#[inline(always)]
pub(super) fn reduction<const KIND: bool>(
    depth: Depth,
    tried: usize,
    priority: i32,
    shortfall: Value,
) -> Depth {
    if tried == 0 || depth < tuning::LATE_DEPTH {
        return Depth::ZERO;
    }
    let growth = log2_in_quarters(depth.0 as u32) * log2_in_quarters(tried as u32 + 1);
    let sixteenths = tuning::LATE_BASE
        + growth / tuning::LATE_GROWTH_DIVISOR
        + (shortfall / tuning::LATE_SHORTFALL_DIVISOR).clamp(0, tuning::LATE_SHORTFALL_LIMIT)
        - priority / tuning::LATE_PRIORITY_DIVISOR
        - if KIND == PRINCIPAL { tuning::LATE_PRINCIPAL_RELIEF } else { 0 };
    Depth((sixteenths / 16).clamp(0, depth.0 - 2))
}

/// Roughly four times the base-2 logarithm. Integers keep the search the same on every platform.
#[inline(always)]
fn log2_in_quarters(number: u32) -> i32 {
    let whole = number.ilog2();
    (4 * whole + ((4 * number) >> whole) - 4) as i32
}
