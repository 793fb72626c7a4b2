//! What one side sets out to prove.

use crate::endgames::Verdict;
use crate::{Color, Position};

/// That a side wins, or that it cannot lose. That side is the *prover*.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Goal {
    pub(super) prover: Color,
    pub(super) must_win: bool,
}

impl Goal {
    pub(super) const ALL: [Self; 4] = [
        Self::win(Color::Black),
        Self::win(Color::White),
        Self::hold(Color::Black),
        Self::hold(Color::White),
    ];

    pub(super) const fn win(prover: Color) -> Self {
        Self { prover, must_win: true }
    }

    pub(super) const fn hold(prover: Color) -> Self {
        Self { prover, must_win: false }
    }

    /// The goal that is met exactly where this one is not.
    pub(super) fn opposite(self) -> Self {
        Self { prover: !self.prover, must_win: !self.must_win }
    }

    /// Whether it is met in a position with this verdict for the side to move.
    pub(super) fn is_met(self, position: Position, verdict: Verdict) -> bool {
        let verdict = if position.turn == self.prover { verdict } else { !verdict };
        verdict >= if self.must_win { Verdict::Win } else { Verdict::Draw }
    }
}
