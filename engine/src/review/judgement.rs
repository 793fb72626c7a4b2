//! One move of a review.

use crate::{Color, Move, Position, search::Score};
use std::fmt;

/// The score at which [`outlook`] is about three quarters of the way to a win.
const DECISIVE: f64 = 150.0;

/// How much of its outlook a move must lose to earn each mark, the worst first. From a level
/// position that is 0.93, 0.46 and 0.26 of a man.
const LOSSES: [(f64, Mark); 3] =
    [(0.55, Mark::Blunder), (0.30, Mark::Mistake), (0.17, Mark::Dubious)];

/// A score from -1, lost, to 1, won: the scale of marks and graphs. A man given up matters less to
/// a side that is three ahead.
///
/// ```
/// use crownhead::{review::outlook, search::Score};
///
/// assert_eq!([Score::Estimate(0), Score::KnownWin].map(outlook), [0.0, 1.0]);
/// ```
pub fn outlook(score: Score) -> f64 {
    (f64::from(score.value()) / DECISIVE).tanh()
}

/// How bad a move is. Marks compare from the mildest, and `Display` writes their signs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// `?!`
    Dubious,
    /// `?`
    Mistake,
    /// `??`
    Blunder,
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Dubious => "?!",
            Self::Mistake => "?",
            Self::Blunder => "??",
        })
    }
}

/// A move that was played, beside the best one. `Display` writes it as in `12... 24-19?`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Judgement {
    pub(super) ply: usize,
    /// The move's number, as PDN counts.
    pub(crate) number: usize,
    pub(super) position: Position,
    pub(super) played: Move,
    pub(super) score: Score,
    pub(super) best_line: Vec<Move>,
    pub(super) best_score: Score,
}

impl Judgement {
    /// The plies of the game before this one.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// The position in which the move was made.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The move that was played.
    pub fn played(&self) -> Move {
        self.played
    }

    /// What that move is worth to Black.
    pub fn score(&self) -> Score {
        self.score
    }

    /// The best move, which may be the one that was played, and the play expected after it.
    pub fn best_line(&self) -> &[Move] {
        &self.best_line
    }

    /// What the best move is worth to Black.
    pub fn best_score(&self) -> Score {
        self.best_score
    }

    /// How bad the move was, if it was bad.
    pub fn mark(&self) -> Option<Mark> {
        let loss = (outlook(self.best_score) - outlook(self.score)).abs();
        LOSSES.into_iter().find(|&(least, _)| loss >= least).map(|(_, mark)| mark)
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dots = if self.position.turn() == Color::Black { "." } else { "..." };
        write!(f, "{}{dots} {}", self.number, self.position.notation(self.played))?;
        self.mark().map_or(Ok(()), |mark| write!(f, "{mark}"))
    }
}
