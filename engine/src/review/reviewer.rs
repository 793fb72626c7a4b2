//! The searches of a review.

use super::{Judgement, Review};
use crate::search::{Engine, Limits, Request, Score, SearchError};
use crate::{Color, Control, Game, Move, Position};
use std::time::Duration;

/// About a tenth of a second, and needs no clock.
const DEFAULT_NODES: u64 = 600_000;

/// A game to review, and how. It is made `from` a [`Game`] or from a line of PDN.
///
/// ```
/// use crownhead::{Ballot, Control, review::Reviewer, search::Engine};
///
/// let (game, control) = (Ballot::new(1).unwrap().game(), Control::new());
/// let reviewer = Reviewer::from(&game).control(&control);
/// let review = reviewer.run_with(&mut Engine::new(), |_so_far| control.stop())?;
/// assert_eq!((review.judgements().len(), review.plies()), (1, 3));
/// # Ok::<(), crownhead::search::SearchError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Reviewer {
    /// Where each move was made.
    positions: Vec<Position>,
    moves: Vec<Move>,
    /// The limits, the control and the clock of every search.
    request: Request,
}

impl Reviewer {
    fn new(positions: Vec<Position>, moves: Vec<Move>) -> Self {
        Self { positions, moves, request: Request::new(Position::start()).nodes(DEFAULT_NODES) }
    }

    /// The limits of each search, of which a move may take several. The default is 600,000 nodes.
    pub fn limits(self, limits: Limits) -> Self {
        Self { request: self.request.limits(limits), ..self }
    }

    /// Obey this control. A review that it stops has the moves that were finished.
    pub fn control(self, control: &Control) -> Self {
        Self { request: self.request.control(control), ..self }
    }

    /// Ask `now` for the time, as with [`Request::clock`].
    pub fn clock(self, now: impl Fn() -> Duration + Send + Sync + 'static) -> Self {
        Self { request: self.request.clock(now), ..self }
    }

    /// Reviews the game. The engine first forgets its earlier searches.
    ///
    /// # Errors
    ///
    /// Those of [`Engine::search`].
    pub fn run(&self, engine: &mut Engine) -> Result<Review, SearchError> {
        self.run_with(engine, |_| {})
    }

    /// Reviews the game, and shows the review so far after each move.
    ///
    /// # Errors
    ///
    /// Those of [`Engine::search`].
    pub fn run_with(
        &self,
        engine: &mut Engine,
        mut on_move: impl FnMut(&Review),
    ) -> Result<Review, SearchError> {
        engine.new_game();
        let mut review = Review { judgements: Vec::new(), plies: self.moves.len() };
        let is_whites = |position: &&Position| position.turn() == Color::White;
        let mut number = 1 + self.positions.iter().filter(is_whites).count();
        // From the last move to the first, so that the hash table knows what is coming.
        for (ply, position) in self.positions.iter().enumerate().rev() {
            number -= usize::from(is_whites(&position));
            let next = review.judgements.last().filter(|_| self.leads_on(ply));
            let in_hindsight = next.map(|next| a_ply_earlier(next.best_score));
            let judgement = self.judge(engine, ply, number, in_hindsight)?;
            if self.request.control.is_stopped() {
                break;
            }
            review.judgements.push(judgement);
            on_move(&review);
        }
        Ok(review)
    }

    /// A set-up breaks the chain of positions.
    fn leads_on(&self, ply: usize) -> bool {
        self.positions.get(ply + 1) == Some(&self.positions[ply].after(self.moves[ply]))
    }

    fn judge(
        &self,
        engine: &mut Engine,
        ply: usize,
        number: usize,
        in_hindsight: Option<Score>,
    ) -> Result<Judgement, SearchError> {
        let (position, played) = (self.positions[ply], self.moves[ply]);
        let (score, best_line, best_score) = match in_hindsight {
            // Under a time limit the search hardly looks at an only move.
            Some(score) if position.legal_moves().len() == 1 => (score, vec![played], score),
            _ => {
                let earlier = (0..ply).rev().take(Game::DRAW_PLIES);
                let first = ply - earlier.take_while(|&ply| self.leads_on(ply)).count();
                let mut request =
                    self.request.clone().history(self.positions[first..ply].iter().copied());
                request.position = position;
                let mut report = engine.search(&request)?;
                if report.best_move() != played {
                    // Only scores from one search, at one depth, can be set against each other.
                    let both = request.root_moves([report.best_move(), played]);
                    report = engine.search(&both.lines(2))?;
                }
                let best = &report.lines()[0];
                let own = report.lines().iter().find(|line| line.moves()[0] == played);
                let [own, most] = [own.unwrap_or(best).score(), best.score()]
                    .map(|score| if position.turn() == Color::Black { score } else { -score });
                // A move is only as bad as both its own search and that of the next position find it.
                let score =
                    in_hindsight.map_or(own, |next| next.clamp(own.min(most), own.max(most)));
                (score, best.moves().into(), most)
            }
        };
        Ok(Judgement { ply, number, position, played, score, best_line, best_score })
    }
}

impl From<&Game> for Reviewer {
    fn from(game: &Game) -> Self {
        Self::new(game.positions()[..game.moves().len()].into(), game.moves().into())
    }
}

#[cfg(feature = "pdn")]
impl From<&crate::pdn::Line> for Reviewer {
    /// The line's own moves, across any set-ups, and not those of its variations.
    fn from(line: &crate::pdn::Line) -> Self {
        let (positions, moves) = line.moves().unzip();
        Self::new(positions, moves)
    }
}

fn a_ply_earlier(score: Score) -> Score {
    match score {
        Score::Win(plies) => Score::Win(plies + 1),
        Score::Loss(plies) => Score::Loss(plies + 1),
        _ => score,
    }
}
