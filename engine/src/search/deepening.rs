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
}

impl<'a> Deepening<'a> {
    pub(super) fn new(worker: Worker<'a>, candidates: &[Move]) -> Self {
        let lines = worker.shared.request.lines.min(candidates.len());
        Self { worker, moves: candidates.iter().copied().map(RootMove::new).collect(), lines }
    }

    /// The search of the calling thread, whose result is the one that counts.
    pub(super) fn lead(mut self, on_iteration: &mut dyn FnMut(&Report)) -> Report {
        self.iterate(1);
        self.worker.may_stop = true;
        let mut report = self.report(1);
        on_iteration(&report);
        let mut unrest = 0.0;
        for depth in 2..=self.worker.shared.request.depth {
            if self.is_finished(report.depth, unrest) {
                break;
            }
            let before = (self.moves[0].moves[0], self.moves[0].value);
            self.iterate(depth);
            if self.worker.stopped {
                break;
            }
            let fall = (before.1 - self.moves[0].value).clamp(0, UNIT / 8);
            unrest = unrest * 0.6
                + f64::from(before.0 != self.moves[0].moves[0])
                + f64::from(fall) / f64::from(UNIT / 8);
            report = self.report(depth);
            on_iteration(&report);
        }
        // An unfinished iteration may have found a better move, but it cannot rank several.
        let latest = self.report(report.depth);
        if self.lines == 1 { latest } else { Report { lines: report.lines, ..latest } }
    }

    /// The search of another thread, which helps only by filling the shared table. Every other
    /// helper keeps a ply ahead, so that the threads do not walk in step.
    pub(super) fn help(mut self, number: usize) {
        self.worker.may_stop = true;
        for depth in (1..MAX_DEPTH).map(|depth| depth + number as u32 % 2) {
            self.iterate(depth);
            if self.worker.stopped {
                break;
            }
        }
        self.worker.poll();
    }

    fn iterate(&mut self, depth: u32) {
        for line in 0..self.lines {
            let (worker, moves) = (&mut self.worker, &mut self.moves[line..]);
            cpu::run_narrow(FindBest { worker, moves, depth: depth as i32 });
            if self.worker.stopped {
                return;
            }
        }
        self.moves[..self.lines].sort_by_key(|candidate| Reverse(candidate.value));
    }

    /// `unrest` grows when the best move changes or its value falls.
    fn is_finished(&self, depth: u32, unrest: f64) -> bool {
        // Reductions can hide a shorter win, so a proof is searched to well past its length.
        let proven = |candidate: &RootMove| {
            let size = candidate.value.abs();
            size > KNOWN_WIN && depth as Value >= (WIN - size) * 3 / 2 + 2
        };
        let timer = &self.worker.shared.timer;
        let effort_on_rivals = 1.0 - self.moves[0].nodes as f64 / self.worker.nodes as f64;
        self.worker.stopped
            || self.moves[..self.lines].iter().all(proven)
            || self.moves.len() == 1 && depth >= ONLY_MOVE_DEPTH && timer.is_running()
            || timer.has_thought_enough((0.5 + 1.3 * effort_on_rivals) * (0.8 + 0.5 * unrest))
    }

    fn report(&mut self, depth: u32) -> Report {
        self.worker.poll();
        let mut lines: Vec<_> = self.moves[..self.lines].iter().map(RootMove::line).collect();
        if self.worker.shared.known_draw {
            lines[0].score = Score::Estimate(DRAW);
        }
        Report {
            lines,
            depth,
            nodes: self.worker.shared.nodes.load(Relaxed),
            elapsed: self.worker.shared.timer.elapsed(),
        }
    }
}
