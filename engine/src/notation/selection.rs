//! A move picked square by square, as on a board that is clicked.

use super::Notation;
use crate::{IllegalMove, Move, Position, Square, SquareSet};

/// Where a move stands after some of its squares have been picked. See [`Position::select`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Selection {
    next: SquareSet,
    completed: Option<Move>,
}

impl Selection {
    /// The squares that can be picked next: none once the move is complete.
    pub fn next_squares(self) -> SquareSet {
        self.next
    }

    /// The move, if the squares picked are all of it.
    pub fn completed_move(self) -> Option<Move> {
        self.completed
    }
}

impl Position {
    /// What can follow the squares picked so far: the piece, then each square that it lands on.
    ///
    /// With no square picked, the next squares are those of the pieces that can move.
    ///
    /// # Errors
    ///
    /// If no legal move begins with these squares.
    ///
    /// ```
    /// use crownhead::{Position, Square};
    ///
    /// let position: Position = "B:W14,15,22,23:B10,11".parse()?;
    /// let [from, via, to] = [10, 17, 26].map(|number| Square::new(number).unwrap());
    /// assert!(position.select(&[from])?.next_squares().iter().map(u8::from).eq([17, 19]));
    /// assert_eq!(position.select(&[from, via])?.completed_move(), None);
    /// assert_eq!(position.select(&[from, via, to])?.completed_move().unwrap().to_string(), "10x17x26");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn select(self, picked: &[Square]) -> Result<Selection, IllegalMove> {
        let mut selection = self.follow(&[]);
        for (place, &square) in picked.iter().enumerate() {
            if !selection.next.contains(square) {
                return Err(self.refuse_pick(&picked[..place], square));
            }
            selection = self.follow(&picked[..=place]);
        }
        Ok(selection)
    }

    fn follow(self, picked: &[Square]) -> Selection {
        let mut selection = Selection { next: SquareSet::EMPTY, completed: None };
        for mv in self.legal_moves() {
            let mut path = mv.path();
            if picked.iter().all(|&square| path.next() == Some(square)) {
                match path.next() {
                    Some(square) => selection.next.insert(square),
                    None => selection.completed = Some(mv),
                }
            }
        }
        selection
    }

    /// Why a square cannot follow some that were well picked.
    fn refuse_pick(self, picked: &[Square], square: Square) -> IllegalMove {
        let Some((&from, landings)) = picked.split_first() else {
            let fault = self.check_piece(square).and(self.check_no_capture()).err();
            return fault.unwrap_or(IllegalMove::Blocked(square));
        };
        let mut notation = Notation::starting(from);
        match landings.iter().chain([&square]).try_for_each(|&square| notation.push(square)) {
            Ok(()) => notation.refusal(self),
            Err(_) => IllegalMove::Unreachable(from, square),
        }
    }
}
