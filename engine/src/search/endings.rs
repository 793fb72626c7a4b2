//! The search's use of endgame databases: verdicts inside the tree, and distances at the root.
//!
//! The databases ignore the draw rules. So the tree trusts a verdict only just after a capture or
//! a move by a man, when the 40-move count is at zero, and the root follows the shortest win only
//! if the count allows it. Otherwise it searches the winning moves for one that resets the count.

use super::path::{Node, Path};
use super::report::{Line, Report};
use super::units::{DRAW, KNOWN_WIN, Ply, Value};
use super::{request::Request, score::Score, timer::Timer};
use crate::Move;
use crate::endgames::{self, DatabaseError, Databases, Verdict};
use std::sync::OnceLock;

/// A drawn line has no end, and is shown for this many plies.
const DRAWN_LINE_PLIES: usize = 8;

/// The databases of one search.
pub(super) struct Endings<'a> {
    databases: Option<&'a Databases>,
    request: &'a Request,
    timer: &'a Timer<'a>,
    /// The most pieces that are probed inside the tree.
    pieces: u32,
    /// The databases call the root a draw, whatever the evaluation makes of it.
    pub(super) known_draw: bool,
    /// The first error that any thread met.
    pub(super) error: OnceLock<DatabaseError>,
}

impl<'a> Endings<'a> {
    pub(super) fn new(
        databases: Option<&'a Databases>,
        request: &'a Request,
        timer: &'a Timer<'a>,
    ) -> Self {
        let pieces = databases.map_or(0, Databases::max_pieces) as u32;
        Self { databases, request, timer, pieces, known_draw: false, error: OnceLock::new() }
    }

    #[inline(always)]
    pub(super) fn probe(&self, node: &Node) -> Option<Value> {
        let covered = node.position.empty().count_zeros() <= self.pieces;
        if covered && node.quiet_plies == 0 { self.probe_covered(node) } else { None }
    }

    fn probe_covered(&self, node: &Node) -> Option<Value> {
        let verdict = self.databases?.verdict(node.position);
        Some(match verdict.map_err(|error| self.error.set(error)).ok()?? {
            Verdict::Win => node.ply.discount(KNOWN_WIN),
            Verdict::Draw => DRAW,
            Verdict::Loss => -node.ply.discount(KNOWN_WIN),
        })
    }

    /// The databases' own answer, if it needs no search. If it does, and they cover the root, only
    /// the moves that keep its value are left among the candidates.
    pub(super) fn consult(
        &mut self,
        candidates: &mut Vec<Move>,
    ) -> Result<Option<Report>, DatabaseError> {
        let Some(databases) = self.databases else { return Ok(None) };
        let position = self.request.position;
        if position.empty().count_zeros() > self.pieces {
            return Ok(None);
        }
        let verdicts = candidates.iter().map(|&mv| databases.verdict(position.after(mv)));
        let Some(replies) = verdicts.collect::<Result<Option<Vec<_>>, _>>()? else {
            return Ok(None);
        };
        let worst_reply = replies.iter().copied().min();
        let drawn = worst_reply == Some(Verdict::Draw);

        if (!drawn || self.request.lines > 1)
            && let Some(lines) = self.perfect_lines(databases, candidates)?
        {
            return Ok(Some(Report { lines, depth: 0, nodes: 0, elapsed: self.timer.elapsed() }));
        }
        if self.request.lines == 1 {
            let mut replies = replies.into_iter();
            candidates.retain(|_| replies.next() == worst_reply);
            if drawn {
                // Every move left draws. The evaluation picks the one that is hardest to meet.
                (self.known_draw, self.pieces) = (true, 0);
            }
        }
        Ok(None)
    }

    /// The best lines by distance, unless a file is missing or a draw rule spoils the first.
    fn perfect_lines(
        &self,
        databases: &Databases,
        candidates: &[Move],
    ) -> Result<Option<Vec<Line>>, DatabaseError> {
        let Some(values) = databases.move_values(self.request.position)? else { return Ok(None) };
        let chosen = values.into_iter().filter(|(mv, _)| candidates.contains(mv));
        let line = |(mv, value)| {
            let (score, plies) = match value {
                endgames::Value::Win(plies) => (Score::Win(plies), plies as usize),
                endgames::Value::Loss(plies) => (Score::Loss(plies), plies as usize),
                endgames::Value::Draw => (Score::Estimate(DRAW), DRAWN_LINE_PLIES),
            };
            Ok(Line { moves: self.follow(databases, mv, plies)?, score })
        };
        let lines: Vec<_> =
            chosen.take(self.request.lines).map(line).collect::<Result<_, DatabaseError>>()?;
        let holds = |line: &Line| !line.score.is_proven() || !self.runs_into_a_draw(&line.moves);
        Ok(lines.first().is_some_and(holds).then_some(lines))
    }

    /// Best play from a first move, for as long as there is time to read it.
    fn follow(
        &self,
        databases: &Databases,
        first: Move,
        plies: usize,
    ) -> Result<Vec<Move>, DatabaseError> {
        let (mut moves, mut position) = (vec![first], self.request.position.after(first));
        while moves.len() < plies
            && !self.timer.has_run_out()
            && !self.timer.has_thought_enough(1.0)
        {
            let Some(&(mv, _)) = databases.move_values(position)?.unwrap_or_default().first()
            else {
                break;
            };
            moves.push(mv);
            position = position.after(mv);
        }
        Ok(moves)
    }

    /// Whether a draw rule ends a line before its first capture or move by a man.
    fn runs_into_a_draw(&self, moves: &[Move]) -> bool {
        let (mut path, root) = Path::new(&self.request.history, self.request.position);
        let nodes = moves.iter().take(Ply::MAX.0).scan(root, |node, &mv| {
            *node = node.child(mv);
            Some(*node)
        });
        nodes.take_while(|node| node.quiet_plies > 0).any(|node| path.enter(&node))
    }
}
