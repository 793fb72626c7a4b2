//! How the work is divided among the goals.
//!
//! Nobody knows in advance which of the four goals can be met. An ordinary search gives its opinion,
//! and each goal gets work in proportion to the chance that it is the one needed.

use super::{goal::Goal, tuning};
use crate::{Color, Move, search::Score};
use std::collections::HashMap;

/// A way to spend a turn.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Task {
    /// Ask an ordinary search.
    Opinion,
    /// Look for a proof in which every line ends.
    Descent(Goal),
    /// Look for a closed set in which this side cannot lose.
    Closure(Color),
}

impl Task {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let descents = Goal::ALL.map(Self::Descent);
        [Self::Opinion]
            .into_iter()
            .chain(descents)
            .chain([Color::Black, Color::White].map(Self::Closure))
    }

    pub(super) fn goal(self) -> Option<Goal> {
        match self {
            Self::Opinion => None,
            Self::Descent(goal) => Some(goal),
            Self::Closure(prover) => Some(Goal::hold(prover)),
        }
    }
}

#[derive(Default)]
pub(super) struct Shares {
    /// Black's score in the latest opinion, where a man is 100.
    pub(super) score: i32,
    /// The move of that opinion.
    pub(super) best_move: Option<Move>,
    /// The nodes that each task has had.
    spent: HashMap<Task, u64>,
}

impl Shares {
    pub(super) fn spent(&self, task: Task) -> u64 {
        self.spent.get(&task).copied().unwrap_or(0)
    }

    pub(super) fn charge(&mut self, task: Task, nodes: u64) {
        *self.spent.entry(task).or_default() += nodes.max(1);
    }

    /// The first of the tasks that are furthest behind their share.
    pub(super) fn most_owed(&self, tasks: impl Iterator<Item = Task>) -> Option<Task> {
        let due = |&task: &Task| (self.spent(task) + tuning::SHORTEST_TURN) as f64 / self.of(task);
        tasks.min_by(|a, b| due(a).total_cmp(&due(b)))
    }

    /// A task's share, which is above zero.
    pub(super) fn of(&self, task: Task) -> f64 {
        let Some(Goal { prover, must_win }) = task.goal() else { return tuning::OPINION_SHARE };
        let score = if prover == Color::Black { self.score } else { -self.score };
        let (wins, loses) = (chance_of_a_win(score), chance_of_a_win(-score));
        // A draw needs both sides to hold, which is harder for the one that is behind. For the winner,
        // to hold is a bound in case time runs out.
        let holds = (1.0 - wins - loses) * loses / (wins + loses) + wins * tuning::BOUND_SHARE;
        match task {
            _ if must_win => wins,
            Task::Closure(_) => holds * tuning::CLOSURE_SHARE,
            _ => holds * (1.0 - tuning::CLOSURE_SHARE),
        }
    }
}

/// Never quite none, and never quite all. An estimate is often wrong about a piece more in an ending.
fn chance_of_a_win(score: i32) -> f64 {
    let odds = (f64::from(score.max(0)) / tuning::EVEN_CHANCE_SCORE).powi(2);
    let is_known = score >= Score::KnownWin.value();
    let most = if is_known { 1.0 - 2.0 * tuning::LEAST_CHANCE } else { tuning::MOST_CHANCE };
    (odds / (1.0 + odds)).clamp(tuning::LEAST_CHANCE, most)
}
