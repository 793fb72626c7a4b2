//! Choosing the defender's answers, so that the closed set stays safe and small.
//!
//! An answer that is proved ends the line, and one that is a member adds nothing. Failing those, the
//! lookahead judges the others, with a liking for placements that the defender has used before.

use super::closure::{Closure, Finding, LOST, Member, State, Value};
use super::lookahead::{Lookahead, Memory};
use super::worker::{Worker, after_forced_captures};
use super::{cost::Cost, tuning};
use crate::Position;
use std::cmp::Reverse;

#[derive(Clone, Copy)]
struct Choice {
    position: Position,
    value: Value,
    /// The value, with what it saves.
    merit: Value,
}

pub(super) struct Defence<'a, 'b> {
    closure: &'b Closure,
    lookahead: Lookahead<'a, 'b>,
    depth: i32,
}

impl<'a, 'b> Defence<'a, 'b> {
    pub(super) fn new(
        worker: &'b mut Worker<'a>,
        memory: &'b mut Memory,
        closure: &'b Closure,
    ) -> Self {
        // The first answers decide the shape of all that follows, and deserve more thought.
        let doublings = closure.members.len().ilog2() as i32;
        let depth = (tuning::FIRST_DEPTH - doublings * tuning::DEPTH_PERCENT_A_DOUBLING / 100)
            .max(tuning::LEAST_DEPTH);
        Self { closure, lookahead: Lookahead::new(worker, memory, closure), depth }
    }

    /// Answers each try in a member's position, unless a limit is reached first.
    pub(super) fn examine(&mut self, member: &Member) -> Option<Finding> {
        let position = member.position;
        let finding = if position.turn == self.closure.goal.prover {
            self.answer(position, member).map(Vec::from_iter)
        } else {
            let tries = position.legal_moves().iter().map(|mv| position.after(mv));
            tries.filter_map(|tried| self.answer(tried, member).transpose()).collect()
        };
        (!self.lookahead.worker.stopped).then_some(finding)
    }

    /// The position after the best answer to a try, or `None` if the try is proved harmless.
    fn answer(
        &mut self,
        tried: Position,
        before: &Member,
    ) -> Result<Option<(Position, Value)>, Value> {
        let (closure, worker) = (self.closure, &mut *self.lookahead.worker);
        match worker.known(tried) {
            Some(cost) if cost.is_proved() => return Ok(None),
            Some(Cost::REFUTED) => return Err(LOST),
            _ => {}
        }
        let (mut best, mut best_refused, mut strangers) = (None::<Choice>, LOST, Vec::new());
        for position in tried.legal_moves().iter().map(|mv| tried.after(mv)) {
            worker.count_node();
            match worker.known(after_forced_captures(position)) {
                Some(cost) if cost.is_proved() => return Ok(None),
                Some(Cost::REFUTED) => continue,
                _ => {}
            }
            match closure.member(position) {
                Some(member) if member.state == State::Fallen => {
                    best_refused = best_refused.max(member.value.into())
                }
                Some(member) => {
                    let choice = self::choice_of(member, before, closure);
                    best = best.filter(|best| best.merit >= choice.merit).or(Some(choice));
                }
                None => strangers.push(position),
            }
        }
        let as_safe = Value::from(before.value).min(tuning::SAFE_ENOUGH) - tuning::TOLERANCE;
        if best.is_none_or(|best| best.merit < as_safe + tuning::MEMBER_MERIT) {
            self.weigh(strangers, &mut best, &mut best_refused);
        }
        best.map(|best| Some((best.position, best.value))).ok_or(best_refused)
    }

    /// Looks among positions that are not members for a better answer than the best so far.
    fn weigh(
        &mut self,
        mut strangers: Vec<Position>,
        best: &mut Option<Choice>,
        best_refused: &mut Value,
    ) {
        let (closure, depth) = (self.closure, self.depth);
        let liking = |position| {
            tuning::FAMILIARITY_MERIT * (closure.familiarity(position) + 1).ilog2() as Value
        };
        strangers.sort_by_cached_key(|&position| {
            Reverse(
                liking(position)
                    + self.lookahead.value(position, depth - tuning::SORTING_SHORTFALL, LOST),
            )
        });
        for position in strangers {
            let to_beat = best.map_or(*best_refused, |best| {
                (best.merit - liking(position)).max(closure.floor - 1)
            });
            let value = self.lookahead.value(position, depth, to_beat);
            if value > to_beat && value >= closure.floor {
                *best = Some(Choice { position, value, merit: value + liking(position) });
            } else if value > to_beat {
                *best_refused = value;
            }
        }
    }
}

fn choice_of(member: &Member, before: &Member, closure: &Closure) -> Choice {
    let (position, value) = (member.position, member.value.into());
    let is_kept = |&id: &u32| closure.members[id as usize].position == position;
    let merit = match member.is_reached {
        // What was chosen before stands until it falls.
        _ if closure.answers_of(before).iter().any(is_kept) => Value::MAX,
        true => value + tuning::MEMBER_MERIT,
        false => value + tuning::STRAY_MERIT,
    };
    Choice { position, value, merit }
}
