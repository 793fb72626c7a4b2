//! Iterative deepening: when to go one ply deeper, and what to report.

use super::report::{Line, Report};
use super::root::{FindBest, RootMove};
use super::timer::stakes;
use super::units::{Depth, KNOWN_WIN, WIN};
use super::{limits::MAX_DEPTH, score::Score, tuning, worker::Worker};
use crate::{Move, cpu};
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::sync::atomic::Ordering::Relaxed;

/// Whatever the limits, the first iteration gets this many nodes a line. That is ample for a position
/// of a game, but a set-up crowd of kings can have millions of captures to play out.
const GRACE_NODES: u64 = 1000;

/// Offers the other threads the root moves as an iteration left them, or takes over theirs if those
/// are deeper. It returns the depth of the moves that it leaves.
type Pool<'a> = &'a (dyn Fn(Depth, &mut Vec<RootMove>) -> Depth + Sync);

pub(super) struct Deepening<'a, 'b> {
    worker: Worker<'a>,
    pool: Pool<'b>,
    /// Best first.
    moves: Vec<RootMove>,
    lines: usize,
    /// The last finished iteration.
    depth: Depth,
}

impl<'a, 'b> Deepening<'a, 'b> {
    pub(super) fn new(worker: Worker<'a>, candidates: &[Move], pool: Pool<'b>) -> Self {
        let lines = worker.shared.request.lines.min(candidates.len());
        let moves = candidates.iter().copied().map(RootMove::new).collect();
        Self { worker, pool, moves, lines, depth: Depth::ZERO }
    }

    /// The search of the calling thread, which reports each iteration and decides when to end.
    ///
    /// `recall_helpers` ends the other threads and returns what each was about to choose.
    pub(super) fn lead(
        mut self,
        on_iteration: &mut dyn FnMut(&Report),
        recall_helpers: impl FnOnce() -> Vec<RootMove>,
    ) -> Report {
        self.worker.grace = GRACE_NODES * self.lines as u64;
        self.deepen();
        self.worker.grace = 0;
        let mut report = self.report(&[]);
        on_iteration(&report);
        let mut unrest = 0.0;
        while !self.is_finished(unrest) {
            let before = (self.moves[0].moves[0], self.moves[0].value);
            if !self.deepen() {
                break;
            }
            let fall = (before.1 - self.moves[0].value).clamp(0, tuning::UNREST_FALL);
            unrest = unrest * tuning::UNREST_DECAY
                + f64::from(before.0 != self.moves[0].moves[0])
                + f64::from(fall) / f64::from(tuning::UNREST_FALL);
            report = self.report(&report.lines);
            on_iteration(&report);
        }
        // A helper may have found a better move in an iteration that this thread did not finish.
        for choice in recall_helpers().into_iter().filter(|choice| choice.depth > self.depth) {
            if (choice.depth, choice.value) > (self.moves[0].depth, self.moves[0].value) {
                self.moves[0] = choice;
            }
        }
        // An unfinished iteration can improve on the best move, but it cannot rank several.
        let latest = self.report(&report.lines);
        if self.lines == 1 { latest } else { Report { lines: report.lines, ..latest } }
    }

    /// The search of another thread. It returns the best move as far as it knows.
    #[cfg(feature = "parallel")]
    pub(super) fn help(mut self) -> RootMove {
        while self.can_deepen() {
            self.deepen();
        }
        self.worker.poll();
        self.moves.swap_remove(0)
    }

    /// Goes a ply deeper, or as far as another thread has. False if a limit came first.
    fn deepen(&mut self) -> bool {
        let depth = self.depth + Depth::ONE;
        self.worker.begin_iteration(depth);
        let reached =
            if !self.worker.is_overtaken() && self.iterate(depth) { depth } else { self.depth };
        self.depth = (self.pool)(reached, &mut self.moves);
        self.depth >= depth
    }

    /// False if the iteration was given up.
    fn iterate(&mut self, depth: Depth) -> bool {
        for line in 0..self.lines {
            let (worker, moves) = (&mut self.worker, &mut self.moves[line..]);
            cpu::run_narrow(FindBest { worker, moves, depth });
            if self.worker.stopped {
                return false;
            }
        }
        self.moves[..self.lines].sort_by_key(|candidate| Reverse(candidate.value));
        true
    }

    fn can_deepen(&self) -> bool {
        let last = self.worker.shared.request.limits.depth().unwrap_or(MAX_DEPTH);
        self.depth < Depth(last as i32) && !self.worker.finished
    }

    /// `unrest` grows when the best move changes or its value falls.
    fn is_finished(&self, unrest: f64) -> bool {
        let proven = |candidate: &RootMove| {
            let size = candidate.value.abs();
            let ample = Depth((WIN - size) * tuning::PROOF_DEPTH_PERCENT / 100);
            size > KNOWN_WIN && self.depth >= ample + tuning::PROOF_EXTRA_DEPTH
        };
        let (request, timer) = (self.worker.shared.request, self.worker.shared.timer);
        let forced = self.moves.len() == 1 && !request.analysis;
        let effort: u64 = self.moves.iter().map(|candidate| candidate.nodes).sum();
        let effort_on_rivals = 1.0 - self.moves[0].nodes as f64 / effort as f64;
        let difficulty = (tuning::RIVALS_BASE + tuning::RIVALS_SLOPE * effort_on_rivals)
            * (tuning::UNREST_BASE + tuning::UNREST_SLOPE * unrest);
        !self.can_deepen()
            || self.moves[..self.lines].iter().all(proven)
            || forced && self.depth >= tuning::ONLY_MOVE_DEPTH && timer.is_running()
            || timer.has_thought_enough(stakes(&self.worker.root, self.moves[0].value), difficulty)
    }

    #[cfg_attr(not(feature = "endgames"), expect(unused_variables, reason = "for the databases"))]
    fn report(&mut self, earlier: &[Line]) -> Report {
        self.worker.poll();
        let Worker { shared, path, root, .. } = &mut self.worker;
        let line = |candidate: &RootMove| {
            let score =
                Score::from_value(candidate.value, |value| shared.evaluation.to_score(value));
            let proven_draw = path.enter(&root.child(candidate.moves[0]));
            let line = Line { proven_draw, ..Line::new(candidate.moves.clone(), score) };
            #[cfg(feature = "endgames")]
            let line = shared.endings.complete(line, earlier);
            line
        };
        let mut lines: Vec<_> = self.moves[..self.lines].iter().map(line).collect();
        // They are in order already, unless the first iteration was cut short.
        lines.sort_by_key(|line| Reverse(line.score));
        let (nodes, elapsed) = (shared.nodes.load(Relaxed), shared.timer.elapsed());
        Report { lines, depth: self.depth.0 as u32, nodes, elapsed }
    }
}
