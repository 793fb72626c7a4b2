//! Iterative deepening: when to go one ply deeper, and what to report.

use super::root::{FindBest, RootMove};
use super::value::{DRAW, KNOWN_WIN, Value, WIN};
use super::{MAX_DEPTH, Report, Score, worker::Worker};
use crate::{Move, cpu, eval::UNIT};
use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;

/// Against the clock, the only legal move gets this depth, for the sake of a score and a line.
const ONLY_MOVE_DEPTH: u32 = 6;

pub(super) struct Deepening<'a> {
    worker: Worker<'a>,
    /// Best first.
    moves: Vec<RootMove>,
    lines: usize,
    /// The last finished iteration.
    depth: u32,
}

impl<'a> Deepening<'a> {
    pub(super) fn new(worker: Worker<'a>, candidates: &[Move]) -> Self {
        let lines = worker.shared.request.lines.min(candidates.len());
        let moves = candidates.iter().copied().map(RootMove::new).collect();
        Self { worker, moves, lines, depth: 0 }
    }

    /// The search of the calling thread, which reports each iteration and decides when to end.
    ///
    /// `recall_helpers` ends the other threads and returns what each was about to choose.
    pub(super) fn lead(
        mut self,
        on_iteration: &mut dyn FnMut(&Report),
        recall_helpers: impl FnOnce() -> Vec<RootMove>,
    ) -> Report {
        self.deepen();
        let mut report = self.report();
        on_iteration(&report);
        let mut unrest = 0.0;
        while !self.is_finished(unrest) {
            let before = (self.moves[0].moves[0], self.moves[0].value);
            if !self.deepen() {
                break;
            }
            let fall = (before.1 - self.moves[0].value).clamp(0, UNIT / 8);
            unrest = unrest * 0.6
                + f64::from(before.0 != self.moves[0].moves[0])
                + f64::from(fall) / f64::from(UNIT / 8);
            report = self.report();
            on_iteration(&report);
        }
        // A helper may have found a better move in an iteration that this thread did not finish.
        for choice in recall_helpers().into_iter().filter(|choice| choice.depth as u32 > self.depth)
        {
            if (choice.depth, choice.value) > (self.moves[0].depth, self.moves[0].value) {
                self.moves[0] = choice;
            }
        }
        // An unfinished iteration can improve on the best move, but it cannot rank several.
        let latest = self.report();
        if self.lines == 1 { latest } else { Report { lines: report.lines, ..latest } }
    }

    /// The search of another thread. It returns the best move as far as it knows.
    pub(super) fn help(mut self) -> RootMove {
        while self.depth < self.worker.shared.request.limits.depth().unwrap_or(MAX_DEPTH)
            && !self.worker.finished
        {
            self.deepen();
        }
        self.worker.poll();
        self.moves.swap_remove(0)
    }

    /// Goes a ply deeper, or as far as another thread has. False if a limit came first.
    fn deepen(&mut self) -> bool {
        let depth = self.depth + 1;
        let team = self.worker.team;
        let overtaken = || team.filter(|team| team.depth() >= depth);
        if overtaken().is_none() && self.iterate(depth) {
            self.depth = depth;
            team.inspect(|team| team.publish(depth, &self.moves));
        } else if let Some(team) = overtaken() {
            self.depth = team.catch_up(&mut self.moves);
        }
        self.depth >= depth
    }

    /// False if the iteration was given up.
    fn iterate(&mut self, depth: u32) -> bool {
        self.worker.begin_iteration(depth);
        for line in 0..self.lines {
            let (worker, moves) = (&mut self.worker, &mut self.moves[line..]);
            cpu::run_narrow(FindBest { worker, moves, depth: depth as i32 });
            if self.worker.stopped {
                return false;
            }
        }
        self.moves[..self.lines].sort_by_key(|candidate| Reverse(candidate.value));
        true
    }

    /// `unrest` grows when the best move changes or its value falls.
    fn is_finished(&self, unrest: f64) -> bool {
        let depth = self.depth;
        // Reductions can hide a shorter win, so a proof is searched to well past its length.
        let proven = |candidate: &RootMove| {
            let size = candidate.value.abs();
            size > KNOWN_WIN && depth as Value >= (WIN - size) * 3 / 2 + 2
        };
        let timer = &self.worker.shared.timer;
        let effort: u64 = self.moves.iter().map(|candidate| candidate.nodes).sum();
        let effort_on_rivals = 1.0 - self.moves[0].nodes as f64 / effort as f64;
        self.worker.finished
            || depth >= self.worker.shared.request.limits.depth().unwrap_or(MAX_DEPTH)
            || self.moves[..self.lines].iter().all(proven)
            || self.moves.len() == 1
                && !self.worker.shared.request.analysis
                && depth >= ONLY_MOVE_DEPTH
                && timer.is_running()
            || timer.has_thought_enough((0.5 + 1.3 * effort_on_rivals) * (0.8 + 0.5 * unrest))
    }

    fn report(&mut self) -> Report {
        self.worker.poll();
        let mut lines: Vec<_> = self.moves[..self.lines].iter().map(RootMove::line).collect();
        if self.worker.shared.known_draw {
            lines[0].score = Score::Estimate(DRAW);
        }
        Report {
            lines,
            depth: self.depth,
            nodes: self.worker.shared.nodes.load(Relaxed),
            elapsed: self.worker.shared.timer.elapsed(),
        }
    }
}
