//! Spreading a turn's work over the threads.

use super::closure::{Closure, Finding, Id};
use super::worker::{Shared, Worker};
use super::{
    cost::Cost, defence::Defence, descent::Descent, goal::Goal, lookahead, table::Key, tuning,
};
use crate::{Position, eval::Cache, threads::Threads};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// What one thread keeps from one turn to the next.
pub(super) struct Memory {
    pub(super) evaluations: Cache,
    lookahead: lookahead::Memory,
}

impl Memory {
    pub(super) fn new() -> Self {
        Self { evaluations: Cache::new(), lookahead: lookahead::Memory::new() }
    }
}

/// The threads of one call.
pub(super) struct Crew<'a> {
    pub(super) shared: &'a Shared<'a>,
    pub(super) threads: &'a Threads,
    /// One for each thread.
    pub(super) memories: &'a mut [Memory],
}

impl Crew<'_> {
    /// Has every thread do the same work.
    fn each<R: Send>(
        &mut self,
        goal: Goal,
        work: impl Fn(&mut Worker, &mut lookahead::Memory) -> R + Sync,
    ) -> Vec<R> {
        let shared = self.shared;
        self.threads.map(
            self.memories.iter_mut().collect(),
            || (),
            |(), memory: &mut Memory| {
                work(&mut Worker::new(shared, goal, &mut memory.evaluations), &mut memory.lookahead)
            },
        )
    }

    /// Descends from the root for about so many nodes a thread.
    pub(super) fn descend(&mut self, root: Position, goal: Goal, nodes: u64) {
        self.each(goal, |worker, _| Descent::new(worker).advance(root, nodes));
    }

    /// Works on a closure for about so many nodes a thread. The table is told how it ends.
    pub(super) fn close(&mut self, root: Position, closure: &mut Closure, nodes: u64) {
        let (shared, threads) = (self.shared, self.memories.len());
        let until = shared.nodes.load(Relaxed) + nodes * threads as u64;
        while shared.nodes.load(Relaxed) < until && !shared.must_stop() {
            // Members that are examined together cannot use each other's answers, and the first
            // take long.
            let most =
                (closure.members.len() / tuning::MEMBERS_A_BATCH).clamp(1, tuning::MEMBERS_A_BATCH);
            let batch = closure.take_waiting(most * threads);
            if closure.is_refuted() {
                shared.table.put(Key::new(root, closure.goal), Cost::REFUTED, u64::MAX);
                return;
            } else if batch.is_empty() {
                return closure.publish(shared.table);
            }
            for (id, finding) in self.examine(closure, &batch) {
                match finding {
                    Some(finding) => closure.record(id, finding),
                    None => closure.put_back(id),
                }
            }
        }
    }

    fn examine(&mut self, closure: &Closure, batch: &[Id]) -> Vec<(Id, Option<Finding>)> {
        let next = AtomicUsize::new(0);
        let findings = self.each(closure.goal, |worker, memory| {
            let mut defence = Defence::new(worker, memory, closure);
            let taken = std::iter::from_fn(|| batch.get(next.fetch_add(1, Relaxed)));
            Vec::from_iter(taken.map(|&id| (id, defence.examine(&closure.members[id as usize]))))
        });
        findings.into_iter().flatten().collect()
    }
}
