//! What the engine makes of each move of a game.

use anyhow::Result;
use crownhead::search::{Engine, Request, Score};
use crownhead::{Color, Game, Move, Position, pdn};
use crownhead_host::Progress;
use serde_json::{Value, json};

/// The score at which [`outlook`] is about three quarters of the way to a win.
const DECISIVE: f64 = 150.0;

/// How much of its outlook a move must lose to earn each mark, the worst first. From a level
/// position that is 0.93, 0.46 and 0.26 of a man.
const MISTAKES: [Mistake; 3] = [
    Mistake { loss: 0.55, mark: "??", glyph: 4 },
    Mistake { loss: 0.30, mark: "?", glyph: 2 },
    Mistake { loss: 0.17, mark: "?!", glyph: 6 },
];

#[derive(Clone, Copy, Debug)]
pub(super) struct Mistake {
    loss: f64,
    pub(super) mark: &'static str,
    /// The same mark as a numeric glyph.
    pub(super) glyph: u32,
}

/// A move that was played, beside the best one. Scores are Black's, as `1-0` is.
#[derive(Clone, Debug)]
pub(super) struct Verdict {
    pub(super) position: Position,
    pub(super) played: Move,
    pub(super) score: Score,
    pub(super) best_line: Vec<Move>,
    pub(super) best_score: Score,
}

impl Verdict {
    pub(super) fn mistake(&self) -> Option<Mistake> {
        let loss = (outlook(self.best_score) - outlook(self.score)).abs();
        MISTAKES.into_iter().find(|mistake| loss >= mistake.loss)
    }

    /// A move is only as bad as both its own search and that of the next position find it.
    fn softened(self, in_hindsight: Option<Score>) -> Self {
        let (low, high) = (self.score.min(self.best_score), self.score.max(self.best_score));
        Self { score: in_hindsight.map_or(self.score, |score| score.clamp(low, high)), ..self }
    }

    pub(super) fn to_json(&self) -> Value {
        json!({
            "move": self.played.to_string(),
            "score": self.score.value(),
            "mark": self.mistake().map(|mistake| mistake.mark),
            "best": self.best_line[0].to_string(),
            "best_score": self.best_score.value(),
        })
    }
}

/// A score from -1, lost, to 1, won. A man given up matters less to a side that is three ahead.
pub(super) fn outlook(score: Score) -> f64 {
    (f64::from(score.value()) / DECISIVE).tanh()
}

pub(super) struct Analyst<'a> {
    pub(super) engine: Engine,
    pub(super) limit: &'a dyn Fn(Request) -> Request,
}

impl Analyst<'_> {
    /// Works from the last move to the first, so that the hash table knows what is coming.
    pub(super) fn judge(&mut self, line: &pdn::Line, progress: Progress) -> Result<Vec<Verdict>> {
        self.engine.new_game();
        let (positions, moves): (Vec<_>, Vec<_>) = line.moves().unzip();
        // A set-up breaks the chain of positions.
        let leads_on =
            |ply: usize| positions.get(ply + 1) == Some(&positions[ply].after(moves[ply]));
        let mut verdicts: Vec<Verdict> = Vec::with_capacity(moves.len());
        for (ply, (&position, &played)) in positions.iter().zip(&moves).enumerate().rev() {
            let is_forced = position.legal_moves().len() == 1;
            let next = verdicts.last().filter(|_| leads_on(ply));
            let in_hindsight = next.map(|next| a_ply_earlier(next.best_score));
            let verdict = match in_hindsight {
                // Under a time limit the search hardly looks at an only move.
                Some(score) if is_forced => {
                    Verdict { position, played, score, best_line: vec![played], best_score: score }
                }
                _ => {
                    let earlier =
                        (0..ply).rev().take(Game::DRAW_PLIES).take_while(|&p| leads_on(p));
                    let history = &positions[ply - earlier.count()..ply];
                    self.compare(position, history, played)?.softened(in_hindsight)
                }
            };
            verdicts.push(verdict);
            progress.set(verdicts.len() as f64 / moves.len() as f64);
        }
        verdicts.reverse();
        Ok(verdicts)
    }

    fn compare(
        &mut self,
        position: Position,
        history: &[Position],
        played: Move,
    ) -> Result<Verdict> {
        let request = (self.limit)(Request::new(position).history(history.iter().copied()));
        let mut report = self.engine.search(&request)?;
        if report.best_move() != played {
            // Only scores from one search, at one depth, can be set against each other.
            report =
                self.engine.search(&request.root_moves([report.best_move(), played]).lines(2))?;
        }
        let best = &report.lines()[0];
        let own = report.lines().iter().find(|line| line.moves()[0] == played).unwrap_or(best);
        let for_black = |score: Score| if position.turn() == Color::Black { score } else { -score };
        let (score, best_score) = (for_black(own.score()), for_black(best.score()));
        Ok(Verdict { position, played, score, best_line: best.moves().into(), best_score })
    }
}

fn a_ply_earlier(score: Score) -> Score {
    match score {
        Score::Win(plies) => Score::Win(plies + 1),
        Score::Loss(plies) => Score::Loss(plies + 1),
        _ => score,
    }
}
