//! One thread's state, what all threads share, and the judging of a single position.

use super::table::{Key, Table};
use super::{cost::Cost, goal::Goal, tuning};
use crate::endgames::{DatabaseError, Databases, Verdict};
use crate::eval::{Cache, Evaluate, Evaluator, Weights};
use crate::{Position, cpu, memory::AtomicU64, search::Claims};
use std::sync::{OnceLock, atomic::Ordering::Relaxed};

/// The nodes between two looks at the limits.
const POLL_INTERVAL: u64 = 1024;

pub(super) struct Shared<'a> {
    pub(super) table: &'a Table,
    pub(super) databases: &'a Databases,
    pub(super) weights: &'a Weights,
    /// `None` on one thread.
    pub(super) claims: Option<Claims>,
    pub(super) is_time_up: &'a (dyn Fn() -> bool + Sync),
    pub(super) most_nodes: u64,
    /// The nodes of all threads, up to each one's last poll.
    pub(super) nodes: AtomicU64,
    /// The first error that any thread met.
    pub(super) error: OnceLock<DatabaseError>,
}

impl Shared<'_> {
    pub(super) fn must_stop(&self) -> bool {
        self.nodes.load(Relaxed) >= self.most_nodes
            || self.table.is_full()
            || self.error.get().is_some()
            || (self.is_time_up)()
    }
}

pub(super) struct Worker<'a> {
    pub(super) shared: &'a Shared<'a>,
    pub(super) goal: Goal,
    evaluator: Evaluator<'a>,
    evaluations: &'a mut Cache,
    pub(super) nodes: u64,
    nodes_reported: u64,
    /// A limit is reached.
    pub(super) stopped: bool,
}

impl<'a> Worker<'a> {
    pub(super) fn new(shared: &'a Shared<'a>, goal: Goal, evaluations: &'a mut Cache) -> Self {
        let evaluator = shared.weights.evaluator();
        Self { shared, goal, evaluator, evaluations, nodes: 0, nodes_reported: 0, stopped: false }
    }

    #[inline]
    pub(super) fn count_node(&mut self) {
        self.nodes += 1;
        if self.nodes - self.nodes_reported >= POLL_INTERVAL {
            self.poll();
        }
    }

    #[cold]
    fn poll(&mut self) {
        let fresh = self.nodes - std::mem::replace(&mut self.nodes_reported, self.nodes);
        self.shared.nodes.fetch_add(fresh, Relaxed);
        self.stopped = self.shared.must_stop();
    }

    /// Whether the goal is met, if the game is over or a database has the position.
    #[inline]
    pub(super) fn settled(&self, position: Position) -> Option<Cost> {
        let Shared { databases, error, .. } = self.shared;
        let verdict = if pieces(position) as usize <= databases.max_pieces() {
            databases.verdict(position).map_err(|cause| error.set(cause)).ok().flatten()
        } else {
            None
        };
        let verdict =
            verdict.or_else(|| position.legal_moves().is_empty().then_some(Verdict::Loss))?;
        Some(if self.goal.is_met(position, verdict) { Cost::proved(0) } else { Cost::REFUTED })
    }

    /// The same, or else what the table has.
    #[inline]
    pub(super) fn known(&self, position: Position) -> Option<Cost> {
        self.settled(position).or_else(|| self.shared.table.get(Key::new(position, self.goal)))
    }

    /// The network's output, for the prover.
    #[inline]
    pub(super) fn evaluate(&mut self, position: Position) -> i32 {
        let hash = position.quick_hash();
        let value = self.evaluations.get(hash).unwrap_or_else(|| {
            let value = cpu::run_narrow(Evaluate(&mut self.evaluator, position));
            self.evaluations.put(hash, value);
            value
        });
        if position.turn == self.goal.prover { value } else { -value }
    }

    /// The cost of a position that has not been searched. It grows with the pieces that must still
    /// fall and with the opponent's freedom, and above all as the evaluation falls.
    pub(super) fn guess(&mut self, position: Position) -> Cost {
        let ample = if self.goal.must_win { tuning::AMPLE_TO_WIN } else { tuning::AMPLE_TO_HOLD };
        let lead = self.evaluate(position) - ample;
        let slope = if lead < 0 { tuning::SHORTFALL_SLOPE } else { tuning::SURPLUS_SLOPE };
        let surplus_pieces = (pieces(position) - self.shared.databases.max_pieces() as i32).max(1);
        let theirs = position.with_turn(!self.goal.prover);
        let logarithm = tuning::BASE_COST - slope * lead
            + tuning::PIECE_COST * surplus_pieces
            + tuning::STEP_COST * theirs.step_count() as i32
            + tuning::TURN_COST * i32::from(position.turn != self.goal.prover);
        // Near enough to two to that power, and the same on every platform.
        Cost::open(f64::from_bits(1f64.to_bits() + ((logarithm.max(0) as u64) << (52 - 8))))
    }
}

impl Drop for Worker<'_> {
    fn drop(&mut self) {
        self.shared.nodes.fetch_add(self.nodes - self.nodes_reported, Relaxed);
    }
}

#[inline]
pub(super) fn pieces(position: Position) -> i32 {
    position.empty().count_zeros() as i32
}

/// The position after all the captures in which there is no choice.
#[inline]
pub(super) fn after_forced_captures(mut position: Position) -> Position {
    while !position.jumpers().is_empty() {
        let mut captures = position.legal_moves().iter();
        match (captures.next(), captures.next()) {
            (Some(only), None) => position = position.after(only),
            _ => break,
        }
    }
    position
}
