//! The draw rules that limit how long an ending with certain material may last.

use super::Outcome;
use crate::{Color, Position, Square, SquareSet, Variant};

/// One side's pieces.
#[derive(Clone, Copy)]
struct Army {
    men: SquareSet,
    kings: SquareSet,
}

impl Army {
    fn len(self) -> usize {
        self.men.len() + self.kings.len()
    }

    fn is_a_lone_king(self) -> bool {
        self.men.is_empty() && self.kings.len() == 1
    }

    fn holds_the_long_diagonal(self) -> bool {
        self.kings.iter().any(|square: Square| square.row() == square.column())
    }
}

/// A kind of ending, and the moves that each side may make in it.
struct Limit {
    moves: u8,
    /// Whether the stronger side and the weaker have this ending.
    applies: fn(Army, Army) -> bool,
    /// Whether a capture or a crowning starts the count again, though the ending is still of this kind.
    restarts: bool,
}

/// Article 7.2 of the rules of FMJD's section 64.
const RUSSIAN: &[Limit] = &[
    Limit {
        moves: 5,
        applies: |strong, weak| {
            weak.is_a_lone_king() && !strong.kings.is_empty() && strong.len() <= 2
        },
        restarts: false,
    },
    Limit {
        moves: 5,
        applies: |strong, weak| {
            weak.is_a_lone_king()
                && weak.holds_the_long_diagonal()
                && !strong.kings.is_empty()
                && strong.len() == 3
        },
        restarts: false,
    },
    Limit {
        moves: 15,
        applies: |strong, weak| weak.is_a_lone_king() && strong.kings.len() >= 3,
        restarts: false,
    },
    Limit {
        moves: 30,
        applies: |strong, weak| {
            both_have_kings(strong, weak) && matches!(strong.len() + weak.len(), 4 | 5)
        },
        restarts: true,
    },
    Limit {
        moves: 60,
        applies: |strong, weak| {
            both_have_kings(strong, weak) && matches!(strong.len() + weak.len(), 6 | 7)
        },
        restarts: true,
    },
];

const SPANISH: &[Limit] = &[Limit {
    moves: 12,
    applies: |strong, weak| {
        are_three_kings_against_one(strong, weak) && strong.holds_the_long_diagonal()
    },
    restarts: false,
}];

const POOL: &[Limit] =
    &[Limit { moves: 13, applies: are_three_kings_against_one, restarts: false }];

fn both_have_kings(strong: Army, weak: Army) -> bool {
    !strong.kings.is_empty() && !weak.kings.is_empty()
}

fn are_three_kings_against_one(strong: Army, weak: Army) -> bool {
    weak.is_a_lone_king() && strong.men.is_empty() && strong.kings.len() == 3
}

impl Limit {
    fn holds_in(&self, position: Position) -> bool {
        let board = position.board();
        let [black, white] =
            Color::ALL.map(|side| Army { men: board.men(side), kings: board.kings(side) });
        (self.applies)(black, white) || (self.applies)(white, black)
    }

    /// Whether the ending has lasted for all its moves at the last of a game's positions.
    fn is_reached(&self, positions: &[Position]) -> bool {
        let Some(first) = positions.len().checked_sub(2 * usize::from(self.moves) + 1) else {
            return false;
        };
        let material =
            |position: &Position| (position.empty().count_ones(), position.kings.count_ones());
        let ending = &positions[first..];
        ending.iter().rev().all(|&position| self.holds_in(position))
            && !(self.restarts && ending.first().map(material) != ending.last().map(material))
    }
}

/// The draw, if a game with these positions has reached a limit. A win on the last move stands.
pub(super) fn draw(positions: &[Position]) -> Option<Outcome> {
    let position = positions.last()?;
    let limits = match position.variant() {
        Variant::Russian | Variant::Brazilian => RUSSIAN,
        Variant::Spanish | Variant::Portuguese => SPANISH,
        Variant::Pool => POOL,
        Variant::American | Variant::Italian | Variant::Czech | Variant::Thai => &[],
    };
    let reached = limits.iter().find(|limit| limit.is_reached(positions))?;
    (!position.legal_moves().is_empty()).then_some(Outcome::EndingTooLong { moves: reached.moves })
}
