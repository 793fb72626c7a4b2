//! One thread's state during a search, and what all threads share.

use super::evaluation::{Evaluation, Judge};
use super::path::{Node, Path};
use super::units::{Depth, Ply, Value};
use super::{ordering::Ordering, request::Request, table::Table, team::Team, timer::Timer};
use crate::Move;
use crate::cpu::Isa;
use crate::{eval::Cache, memory::AtomicU64};
use alloc::{vec, vec::Vec};
use core::ops::Range;
use core::sync::atomic::{AtomicBool, AtomicI32, Ordering::Relaxed};

/// A node on the principal variation: its window is open and its best line is kept.
pub(super) const PRINCIPAL: bool = true;
/// A node that only has to say on which side of a bound its value lies.
pub(super) const SCOUT: bool = false;

pub(super) struct Shared<'a> {
    pub(super) request: &'a Request,
    pub(super) table: &'a Table,
    pub(super) evaluation: &'a Evaluation,
    #[cfg(feature = "endgames")]
    pub(super) endings: super::endings::Endings<'a>,
    pub(super) timer: &'a Timer<'a>,
    pub(super) threads: u64,
    /// `None` on one thread.
    pub(super) team: Option<Team>,
    /// The depth of the deepest iteration that a thread of the team has finished.
    pub(super) deepest: AtomicI32,
    /// The nodes of all threads, up to each one's last poll.
    pub(super) nodes: AtomicU64,
    /// Set when any thread finds that the search is over.
    pub(super) finished: AtomicBool,
}

/// What one thread keeps from one search to the next.
pub(super) struct Memory {
    ordering: Ordering,
    evaluations: Cache,
}

impl Memory {
    pub(super) fn new() -> Self {
        Self { ordering: Ordering::new(), evaluations: Cache::new() }
    }
}

pub(super) struct Worker<'a> {
    pub(super) shared: &'a Shared<'a>,
    pub(super) table: &'a Table,
    pub(super) team: Option<&'a Team>,
    pub(super) ordering: &'a mut Ordering,
    judge: Judge<'a>,
    evaluations: &'a mut Cache,
    pub(super) path: Path,
    pub(super) root: Node,
    /// The best line from each ply of the principal variation, last move first.
    variations: Vec<Vec<Move>>,
    pub(super) nodes: u64,
    nodes_reported: u64,
    next_poll: u64,
    /// No limit stops this thread before it has visited so many nodes.
    pub(super) grace: u64,
    /// The depth of the iteration in hand.
    pub(super) iteration: Depth,
    /// The iteration is given up, and every value on the way back to the root is meaningless.
    pub(super) stopped: bool,
    /// A limit is reached, so there will be no other iteration.
    pub(super) finished: bool,
}

impl<'a> Worker<'a> {
    pub(super) fn new(shared: &'a Shared<'a>, memory: &'a mut Memory) -> Self {
        let (path, root) = Path::new(&shared.request.history, shared.request.position);
        Self {
            shared,
            table: shared.table,
            team: shared.team.as_ref(),
            ordering: &mut memory.ordering,
            evaluations: &mut memory.evaluations,
            judge: shared.evaluation.judge(),
            path,
            root,
            variations: vec![Vec::new(); Ply::MAX.0 + 1],
            nodes: 0,
            nodes_reported: 0,
            next_poll: 0,
            grace: 0,
            iteration: Depth::ZERO,
            stopped: false,
            finished: false,
        }
    }

    pub(super) fn begin_iteration(&mut self, depth: Depth) {
        (self.iteration, self.stopped) = (depth, false);
    }

    /// Counts a node, and says whether to search it. Once it says no, it does so all the way back to
    /// the root.
    #[inline(always)]
    pub(super) fn may_visit(&mut self) -> bool {
        self.nodes += 1;
        self.nodes < self.next_poll || self.may_go_on()
    }

    /// A probe of the databases may wait for a disk, so the clock is read after every few.
    #[cfg(feature = "endgames")]
    #[inline(always)]
    pub(super) fn hasten_poll(&mut self) {
        const NODES_A_PROBE: u64 = 256;
        self.next_poll = self.next_poll.saturating_sub(NODES_A_PROBE);
    }

    #[cold]
    fn may_go_on(&mut self) -> bool {
        if self.stopped {
            self.nodes -= 1;
        } else {
            self.poll();
        }
        !self.stopped
    }

    /// Lists a node's moves, and starts to fetch what is stored of the positions that they lead to.
    /// Hashing those that are never visited costs less than waiting for memory at those that are.
    #[inline(always)]
    pub(super) fn push_moves(&mut self, node: &Node, depth: Depth) -> Range<usize> {
        let (table, evaluations) = (self.table, &*self.evaluations);
        self.ordering.push_moves(
            node,
            #[cfg_attr(optimized, inline(always))]
            |mv| {
                let hash = node.child(mv).hash;
                evaluations.prefetch(hash);
                if depth > Depth::ONE {
                    table.prefetch(hash);
                }
            },
        )
    }

    /// Returns the node that a move leads to.
    #[inline(always)]
    pub(super) fn play(&mut self, node: &Node, mv: Move) -> Node {
        self.ordering.note_played(node, mv);
        node.child(mv)
    }

    /// Reports this thread's nodes and checks every limit.
    #[cold]
    pub(super) fn poll(&mut self) {
        let Shared { request, evaluation, timer, finished, .. } = self.shared;
        let fresh = self.nodes - core::mem::replace(&mut self.nodes_reported, self.nodes);
        let total = self.shared.nodes.fetch_add(fresh, Relaxed) + fresh;
        let most = request.limits.nodes().unwrap_or(u64::MAX);
        self.finished |= total >= most || finished.load(Relaxed) || timer.is_up();
        #[cfg(feature = "endgames")]
        {
            self.finished |= self.shared.endings.error.get().is_some();
        }
        self.stopped |= self.finished && self.nodes >= self.grace || self.is_overtaken();
        let share = most.saturating_sub(total) / self.shared.threads;
        let unwatched = if self.stopped { 0 } else { share.min(evaluation.poll_interval()) };
        self.next_poll = self.nodes + unwatched;
    }

    /// Whether another thread has finished the iteration in hand.
    pub(super) fn is_overtaken(&self) -> bool {
        Depth(self.shared.deepest.load(Relaxed)) >= self.iteration
    }

    #[inline(always)]
    pub(super) fn evaluate<I: Isa>(&mut self, isa: I, node: &Node) -> Value {
        if let Some(value) = self.evaluations.get(node.hash) {
            return value;
        }
        let value = self.judge.evaluate(isa, &node.position);
        self.evaluations.put(node.hash, value);
        value
    }

    #[inline(always)]
    pub(super) fn clear_variation(&mut self, ply: Ply) {
        self.variations[ply.0].clear();
    }

    /// Makes the best line at a ply this move, followed by the best line of the next ply.
    pub(super) fn extend_variation(&mut self, ply: Ply, mv: Move) {
        self.variations.swap(ply.0, ply.next().0);
        self.variations[ply.0].push(mv);
    }

    pub(super) fn variation(&self, ply: Ply) -> impl Iterator<Item = Move> {
        self.variations[ply.0].iter().rev().copied()
    }
}
