//! A short alpha-beta search for the defender. It only advises: nothing here can make a proof wrong.
//!
//! It differs from the engine's in what it wants. A draw in the databases is as good as a win, an
//! exchange is welcome, and a lead is worth little. It also knows which members have fallen.

use super::closure::{Closure, LOST, State, Value};
use super::tuning;
use super::worker::{Worker, pieces};
use crate::Position;

const SAFE: Value = -LOST;
const INFINITE: Value = 2 * SAFE;
/// Small enough to stay in the second-level cache.
const REMEMBERED: usize = 1 << 16;
const HISTORY_LIMIT: i32 = 1 << 13;
/// Past the horizon, a crowd of kings is not followed through more choices of capture than this.
const CAPTURE_CHOICES: i32 = 6;

/// What a search of a position found.
#[derive(Clone, Copy, Default)]
struct Note {
    check: u32,
    at_least: i16,
    at_most: i16,
    depth: i8,
    best: u16,
}

/// What one thread keeps from one lookahead to the next.
pub(super) struct Memory {
    notes: Vec<Note>,
    /// How well each move has done, by its side and its ends.
    history: Vec<i32>,
    /// The positions after each move of the line, with the move's place in the history.
    stack: Vec<(Position, u16)>,
}

impl Memory {
    pub(super) fn new() -> Self {
        Self {
            notes: vec![Note::default(); REMEMBERED],
            history: vec![0; 2 << 10],
            stack: Vec::new(),
        }
    }
}

pub(super) struct Lookahead<'a, 'b> {
    pub(super) worker: &'b mut Worker<'a>,
    memory: &'b mut Memory,
    closure: &'b Closure,
}

impl<'a, 'b> Lookahead<'a, 'b> {
    pub(super) fn new(
        worker: &'b mut Worker<'a>,
        memory: &'b mut Memory,
        closure: &'b Closure,
    ) -> Self {
        Self { worker, memory, closure }
    }

    /// The defender's value after one of its moves, or a bound if that is not above `to_beat`.
    pub(super) fn value(&mut self, position: Position, depth: i32, to_beat: Value) -> Value {
        let burden = burden(position);
        match -self.search(position, depth.max(0), -INFINITE, burden - to_beat) {
            ..=LOST => LOST,
            value => value + burden,
        }
    }

    /// The value for the side to move.
    fn search(&mut self, position: Position, depth: i32, alpha: Value, beta: Value) -> Value {
        self.worker.count_node();
        let sign = if position.turn == self.closure.goal.prover { 1 } else { -1 };
        if let Some(cost) = self.worker.settled(position) {
            return sign * if cost.is_proved() { SAFE + depth.max(0) } else { LOST };
        }
        let is_quiet = position.jumpers().is_empty();
        if depth <= 0 && is_quiet || depth <= -CAPTURE_CHOICES || self.worker.stopped {
            let value = self.worker.evaluate(position);
            return sign * (value.min(0) + value.max(0) / tuning::LEAD_DIVISOR - burden(position));
        }
        if depth <= 0 {
            return self.search_moves(position, depth, alpha, beta, 0).0;
        }
        if sign < 0
            && let Some(member) = self.closure.member(position)
            && member.state == State::Fallen
        {
            return burden(position) - Value::from(member.value);
        }

        let hash = position.quick_hash();
        let (place, check) = (hash as usize % REMEMBERED, (hash >> 32) as u32 ^ sign as u32);
        let note = Some(self.memory.notes[place]).filter(|note| note.check == check);
        if let Some(note) = note.filter(|note| i32::from(note.depth) >= depth) {
            let (at_least, at_most) = (Value::from(note.at_least), Value::from(note.at_most));
            if at_least >= beta || at_least == at_most {
                return at_least;
            } else if at_most <= alpha {
                return at_most;
            }
        }
        let hint = note.map_or(0, |note| note.best);
        let (value, best) = self.search_moves(position, depth, alpha, beta, hint);
        if !self.worker.stopped {
            let at_least = if value > alpha { value } else { -INFINITE } as i16;
            let at_most = if value < beta { value } else { INFINITE } as i16;
            self.memory.notes[place] = Note { check, at_least, at_most, depth: depth as i8, best };
        }
        value
    }

    fn search_moves(
        &mut self,
        position: Position,
        depth: i32,
        mut alpha: Value,
        beta: Value,
        hint: u16,
    ) -> (Value, u16) {
        let start = self.memory.stack.len();
        self.memory.stack.extend(position.legal_moves().iter().map(|mv| {
            let name = (position.turn as usize) << 10 | mv.from.index() << 5 | mv.to.index();
            (position.after(mv), name as u16)
        }));
        let (end, is_quiet) = (self.memory.stack.len(), position.jumpers().is_empty());
        let next_depth = depth - i32::from(is_quiet || end - start > 1);
        let mut best = (-INFINITE, 0);
        for place in start..end {
            let (child, name) = self.memory.pick(place, hint);
            let is_late = place > start && is_quiet && depth >= tuning::LATE_DEPTH;
            let reduction = 1 + i32::from(place > start + 2 && depth >= 2 * tuning::LATE_DEPTH);
            let mut value = INFINITE;
            if is_late {
                value = -self.search(child, next_depth - reduction, -alpha - 1, -alpha);
            }
            if value > alpha {
                value = -self.search(child, next_depth, -beta, -alpha);
            }
            if value > best.0 {
                (best, alpha) = ((value, name), alpha.max(value));
            }
            if value >= beta {
                if is_quiet {
                    self.memory.reward(start, place, depth);
                }
                break;
            }
        }
        self.memory.stack.truncate(start);
        best
    }
}

impl Memory {
    /// Brings the most promising of the moves from this place on to their front.
    fn pick(&mut self, place: usize, hint: u16) -> (Position, u16) {
        let promise =
            |name: u16| if name == hint { i32::MAX } else { self.history[usize::from(name)] };
        let best = (place..self.stack.len()).max_by_key(|&other| promise(self.stack[other].1));
        self.stack.swap(place, best.unwrap_or(place));
        self.stack[place]
    }

    /// Learns from a cut-off by the last of the moves that were tried.
    fn reward(&mut self, first: usize, last: usize, depth: i32) {
        let bonus = tuning::BONUS_A_PLY * depth;
        for place in first..=last {
            let score = &mut self.history[usize::from(self.stack[place].1)];
            *score += if place == last { bonus } else { -bonus } - *score * bonus / HISTORY_LIMIT;
        }
    }
}

/// What the pieces on the board count against the defender.
fn burden(position: Position) -> Value {
    tuning::PIECE_BURDEN * pieces(position)
}
