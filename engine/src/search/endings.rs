//! The search's use of endgame databases: verdicts inside the tree, and distances at the root.
//!
//! The databases ignore the draw rules. So the tree trusts a verdict only just after a capture or
//! a move by a man, when the 40-move count is at zero, and the root follows the shortest win only
//! if the count allows it. Otherwise it searches the winning moves for one that resets the count.
//!
//! A won root without distances is a [`Pursuit`].

use super::node::{DRAW, KNOWN_WIN, Node, PROVEN, Path, Ply, Value};
use super::report::{Line, Report};
use super::{request::Request, score::Score, timer::Timer};
use crate::endgames::{self, DatabaseError, Databases, Verdict};
use crate::game::draws;
use crate::{Color, Move, Position};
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
    known_draw: bool,
    /// The root is won for one side, and has no distance.
    pub(super) pursuit: Option<Pursuit>,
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
        Self {
            databases,
            request,
            timer,
            pieces,
            known_draw: false,
            pursuit: None,
            error: OnceLock::new(),
        }
    }

    /// Whether the databases are to be asked about a node.
    #[inline(always)]
    pub(super) fn concern(&self, node: &Node) -> bool {
        let is_pursued = |pursuit: &Pursuit| pursuit.winner != node.position.turn();
        node.position.empty().count_zeros() <= self.pieces
            && (node.quiet_plies == 0 || self.pursuit.as_ref().is_some_and(is_pursued))
    }

    pub(super) fn probe(&self, node: &Node) -> Option<Value> {
        let verdict = self.databases?.verdict(node.position);
        match verdict.map_err(|error| self.error.set(error)).ok()?? {
            Verdict::Win => Some(node.ply.discount(KNOWN_WIN)),
            Verdict::Draw => Some(DRAW),
            Verdict::Loss if node.quiet_plies == 0 => Some(-node.ply.discount(KNOWN_WIN)),
            Verdict::Loss => self.pursuit.as_ref()?.revisit(node),
        }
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
        if let Some(winner) = worst_reply.and_then(|reply| reply.winner(!position.turn()))
            && databases.move_values(position)?.is_none()
        {
            self.pursuit = Some(Pursuit::new(winner, &self.request.history));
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
            let line = Line::new(self.follow(databases, vec![mv], plies)?, score);
            let too_long = score.is_proven() && self.is_too_long(&line.moves);
            Ok(Line { proven_draw: !score.is_proven(), too_long, ..line })
        };
        let lines: Vec<_> =
            chosen.take(self.request.lines).map(line).collect::<Result<_, DatabaseError>>()?;
        let holds = |line: &Line| !line.score.is_proven() || !self.runs_into_a_draw(&line.moves);
        Ok(lines.first().is_some_and(holds).then_some(lines))
    }

    /// Adds what the databases know to a line of the search. A known win that is played out among the
    /// `earlier` lines is kept, since there may be no time left to read another.
    pub(super) fn complete(&self, mut line: Line, earlier: &[Line]) -> Line {
        let Some(databases) = self.databases else { return line };
        // The move and its score stand without a distance file, so one that fails only keeps the line short.
        let _ = match line.score {
            Score::KnownWin | Score::KnownLoss => {
                let serves = |old: &&Line| {
                    (old.moves[0], old.score) == (line.moves[0], line.score)
                        && self.end_of(&old.moves).legal_moves().is_empty()
                };
                if let Some(old) = earlier.iter().find(serves) {
                    return old.clone();
                }
                self.play_out(databases, &mut line)
            }
            Score::Estimate(_) => self.check_estimate(databases, &mut line),
            Score::Win(_) | Score::Loss(_) => Ok(()),
        };
        line
    }

    /// Carries the line of a known win or loss on to the end of the game.
    fn play_out(&self, databases: &Databases, line: &mut Line) -> Result<(), DatabaseError> {
        let rest = databases.value(self.end_of(&line.moves))?.and_then(endgames::Value::plies);
        // The winner moves last. A search that was stopped may have left a line that leads elsewhere.
        let plies = rest.map(|rest| line.moves.len() + rest as usize);
        if let Some(plies) =
            plies.filter(|plies| (plies % 2 == 1) == (line.score == Score::KnownWin))
        {
            line.moves = self.follow(databases, line.moves.clone(), plies)?;
            line.too_long = self.is_too_long(&line.moves);
        }
        Ok(())
    }

    /// Notes whether an estimate stands for a draw, or for a win that the count forbids.
    fn check_estimate(&self, databases: &Databases, line: &mut Line) -> Result<(), DatabaseError> {
        let mut moves = vec![line.moves[0]];
        let mut position = self.end_of(&moves);
        // A forced move that is not a capture brings the databases no nearer.
        while position.empty().count_zeros() > databases.max_pieces() as u32 {
            let replies = position.legal_moves();
            let forced = replies.get(0).filter(|mv| mv.is_capture() && replies.len() == 1);
            let Some(mv) = forced else { return Ok(()) };
            moves.push(mv);
            position = position.after(mv);
        }
        if self.known_draw {
            line.score = Score::Estimate(DRAW);
        }
        if databases.verdict(position)? == Some(Verdict::Draw) {
            line.proven_draw |= line.score == Score::Estimate(DRAW);
        } else if let Some(rest) = databases.value(position)?.and_then(endgames::Value::plies) {
            let plies = moves.len() + rest as usize;
            line.too_long = self.is_too_long(&self.follow(databases, moves, plies)?);
        }
        Ok(())
    }

    fn end_of(&self, moves: &[Move]) -> Position {
        moves.iter().fold(self.request.position, |position, &mv| position.after(mv))
    }

    /// Some moves and best play after them, to this many plies in all, while there is time to read.
    fn follow(
        &self,
        databases: &Databases,
        mut moves: Vec<Move>,
        plies: usize,
    ) -> Result<Vec<Move>, DatabaseError> {
        let mut position = self.end_of(&moves);
        while moves.len() < plies && !self.timer.is_up() && !self.timer.has_thought_enough(1.0, 1.0)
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
        let nodes = nodes_along(root, moves).take(Ply::MAX.0);
        nodes.take_while(|node| node.quiet_plies > 0).any(|node| path.enter(&node))
    }

    /// Whether the 40-move rule ends a line anywhere.
    fn is_too_long(&self, moves: &[Move]) -> bool {
        let (_, root) = Path::new(&self.request.history, self.request.position);
        nodes_along(root, moves)
            .any(|node| draws::draw(node.position, node.quiet_plies, 1).is_some())
    }
}

fn nodes_along(root: Node, moves: &[Move]) -> impl Iterator<Item = Node> {
    moves.iter().scan(root, |node, &mv| {
        *node = node.child(mv);
        Some(*node)
    })
}

/// What a won position is worth before its conversion, give or take the [`SPREAD`].
const KEPT_WIN: Value = (PROVEN + KNOWN_WIN) / 2;
const SPREAD: Value = 2_000;

pub(super) struct Pursuit {
    pub(super) winner: Color,
    /// The hashes of the game's last positions, in order of size.
    seen: Vec<u64>,
}

impl Pursuit {
    pub(super) fn new(winner: Color, history: &[Position]) -> Self {
        let recent = history.iter().rev().take(draws::PLIES);
        let mut seen: Vec<_> = recent.map(|position| position.quick_hash()).collect();
        seen.sort_unstable();
        Self { winner, seen }
    }

    /// The value of a won position if the game has had it: less than that of any new one.
    pub(super) fn revisit(&self, node: &Node) -> Option<Value> {
        let value =
            self.for_mover(node, node.ply.discount(KEPT_WIN - SPREAD - Ply::MAX.0 as Value));
        self.seen.binary_search(&node.hash).is_ok().then_some(value)
    }

    /// The value of a won position at the horizon, given the evaluation's.
    pub(super) fn value(&self, node: &Node, estimate: Value) -> Value {
        self.for_mover(node, node.ply.discount(KEPT_WIN)) + estimate.clamp(-SPREAD, SPREAD)
    }

    fn for_mover(&self, node: &Node, winners: Value) -> Value {
        if node.position.turn() == self.winner { winners } else { -winners }
    }
}
