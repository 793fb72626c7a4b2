//! One call of the solver: turn after turn, until the result is known or a limit is reached.

use super::attempt::have_outgrown;
use super::shares::{Shares, Task};
use super::{certify::certify, closure::Closure, cost::Cost, crew::Crew, worker::Worker};
use super::{error::SolveError, goal::Goal, solution::Solution, tuning};
use crate::endgames::Verdict;
use crate::search::{Engine, Limits, Request, Score, Timer};
use crate::{Color, Position};
use std::sync::atomic::Ordering::Relaxed;

pub(super) struct Run<'a> {
    pub(super) request: &'a Request,
    pub(super) timer: &'a Timer<'a>,
    pub(super) crew: Crew<'a>,
    pub(super) engine: &'a mut Engine,
    pub(super) closures: &'a mut [Closure; 2],
    pub(super) room: usize,
    pub(super) shares: &'a mut Shares,
}

impl Run<'_> {
    pub(super) fn finish(
        mut self,
        on_progress: &mut dyn FnMut(&Solution),
    ) -> Result<Solution, SolveError> {
        let shared = self.crew.shared;
        // Whatever the limits there is an opinion, and so a move.
        if self.shares.best_move.is_none() && !self.root().legal_moves().is_empty() {
            self.take_turn(Task::Opinion)?;
        }
        let mut solution = self.so_far();
        while solution.verdict().is_none() && !shared.must_stop() {
            let Some(task) = self.next_task() else { break };
            self.take_turn(task)?;
            solution = self.so_far();
            on_progress(&solution);
        }
        if let Some(error) = shared.error.get() {
            return Err(error.clone().into());
        }
        solution.out_of_room =
            solution.verdict().is_none() && (shared.table.is_full() || self.next_task().is_none());
        let bounds = [solution.at_least, solution.at_most];
        if bounds != [Verdict::Loss, Verdict::Win] {
            let proof = certify(
                shared,
                &mut self.crew.memories[0].evaluations,
                self.request.position,
                bounds,
            );
            proof.check(shared.databases).map_err(SolveError::Refused)?;
            solution.best_move = proof.move_at(self.root()).or(solution.best_move);
            solution.proof = Some(proof);
        }
        solution.elapsed = self.timer.elapsed();
        Ok(solution)
    }

    fn root(&self) -> Position {
        self.request.position
    }

    /// What is known of a goal at the root.
    fn cost(&mut self, goal: Goal) -> Cost {
        let worker = Worker::new(self.crew.shared, goal, &mut self.crew.memories[0].evaluations);
        worker.known(self.request.position).unwrap_or(Cost::open(0.0))
    }

    /// The worst that a side is proved to get.
    fn promise_to(&mut self, side: Color) -> Verdict {
        let claims = [(Goal::win(side), Verdict::Win), (Goal::hold(side), Verdict::Draw)];
        let proved = claims.into_iter().find(|&(goal, _)| self.cost(goal).is_proved());
        proved.map_or(Verdict::Loss, |(_, verdict)| verdict)
    }

    fn so_far(&mut self) -> Solution {
        let mover = self.root().turn();
        Solution {
            at_least: self.promise_to(mover),
            at_most: !self.promise_to(!mover),
            best_move: self.shares.best_move,
            nodes: self.crew.shared.nodes.load(Relaxed),
            elapsed: self.timer.elapsed(),
            out_of_room: false,
            proof: None,
        }
    }

    /// `None` if the goal that matters most has no room to go on in.
    fn next_task(&mut self) -> Option<Task> {
        let mut tasks: Vec<_> = Task::all().collect();
        tasks.retain(|task| task.goal().is_none_or(|goal| self.is_open(goal)));
        if self.shares.spent(Task::Opinion) > tuning::MOST_OPINION_NODES {
            tasks.retain(|&task| task != Task::Opinion);
        }
        if have_outgrown(self.closures, self.room) {
            let by_share =
                |a: &&Task, b: &&Task| self.shares.of(**a).total_cmp(&self.shares.of(**b));
            if let Some(Task::Closure(_)) = tasks.iter().max_by(by_share) {
                return None;
            }
            tasks.retain(|task| !matches!(task, Task::Closure(_)));
        }
        self.shares.most_owed(tasks.into_iter())
    }

    fn is_open(&mut self, goal: Goal) -> bool {
        self.cost(goal).is_open()
            && !self.cost(goal.opposite()).is_proved()
            && self.cost(Goal::hold(goal.prover)) != Cost::REFUTED
    }

    fn take_turn(&mut self, task: Task) -> Result<(), SolveError> {
        let (root, nodes, spent) = (self.root(), &self.crew.shared.nodes, self.shares.spent(task));
        let (before, turn) =
            (nodes.load(Relaxed), (spent / 4).clamp(tuning::SHORTEST_TURN, tuning::LONGEST_TURN));
        match task {
            Task::Opinion => self.ask_the_engine(spent.max(tuning::FIRST_OPINION_NODES))?,
            Task::Descent(goal) => self.crew.descend(root, goal, turn),
            Task::Closure(side) => self.crew.close(root, &mut self.closures[side as usize], turn),
        }
        let used = nodes.load(Relaxed) - before;
        self.shares.charge(task, used);
        Ok(())
    }

    fn ask_the_engine(&mut self, nodes: u64) -> Result<(), SolveError> {
        let shared = self.crew.shared;
        let nodes = nodes.min(shared.most_nodes.saturating_sub(shared.nodes.load(Relaxed)));
        let limits = Limits::default().with_nodes(nodes).with_time(self.timer.time_left());
        let report = self.engine.search(&self.request.clone().limits(limits))?;
        shared.nodes.fetch_add(report.nodes(), Relaxed);
        // A search that ends early has no more to say.
        if !shared.must_stop() {
            self.shares.charge(Task::Opinion, nodes.saturating_sub(report.nodes()));
        }
        let score: Score =
            if self.root().turn() == Color::Black { report.score() } else { -report.score() };
        (self.shares.score, self.shares.best_move) = (score.value(), Some(report.best_move()));
        Ok(())
    }
}
