//! Checking a move that may come from anywhere, and saying what is wrong with it.

use super::Routes;
use crate::{Hop, Move, Position, Square};
use crownhead_tables::{JUMPS, STEPS, rules};

const _: () = assert!(
    rules::MEN_CAPTURE_KINGS && !rules::CAPTURE_PRIORITY && !rules::MERGE_EQUAL_CAPTURES,
    "IllegalMove cannot say that a capture is refused for its prey, its priority or its route"
);

/// Why a move cannot be made in a position. `Display` gives words that an app can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The move starts on this empty square.
    #[error("square {0} is empty")]
    EmptySquare(Square),
    /// The move starts on this square, which holds an opposing piece.
    #[error("the piece on square {0} is the opponent's")]
    OpponentsPiece(Square),
    /// The man that starts on this square would go backwards.
    #[error("men do not move backwards, and the piece on square {0} is a man")]
    ManMovesBackwards(Square),
    /// The man is crowned on this square and would go on.
    #[error("a man stops where it is crowned, on square {0}")]
    StopsWhenCrowned(Square),
    /// The piece would land on this occupied square.
    #[error("square {0} is occupied")]
    OccupiedSquare(Square),
    /// The piece would jump this square, which holds no opposing piece.
    #[error("there is no opposing piece to capture on square {0}")]
    NothingToCapture(Square),
    /// The move is none of these captures, one of which must be made.
    #[error("a capture is compulsory: {0}")]
    CaptureCompulsory(Routes),
    /// The capture stops early. These are the ways to finish it.
    #[error("the capture is unfinished: it goes on as {0}")]
    UnfinishedCapture(Routes),
    /// The notation fits several captures. These are the routes between its ends.
    #[error("the move is ambiguous: it may be {0}")]
    Ambiguous(Routes),
    /// No step or capture leads from the first square to the second.
    #[error("the piece on square {0} cannot go to square {1}")]
    Unreachable(Square, Square),
    /// The piece on this square was picked, and has no move.
    #[error("the piece on square {0} cannot move")]
    Blocked(Square),
}

impl Position {
    /// The position after a move, if the move is legal here.
    ///
    /// # Errors
    ///
    /// The first thing that is wrong with the move, along its path.
    ///
    /// ```
    /// use crownhead::Position;
    ///
    /// let start = Position::start();
    /// let reply = start.flipped().legal_moves().get(0).unwrap();
    /// assert!(start.try_after(reply).unwrap_err().to_string().ends_with("is the opponent's"));
    /// ```
    #[inline]
    pub fn try_after(self, mv: Move) -> Result<Self, IllegalMove> {
        if self.legal_moves().contains(mv) { Ok(self.after(mv)) } else { Err(self.refusal(mv)) }
    }

    /// What is wrong with a move that the move generator does not allow.
    #[cold]
    fn refusal(self, mv: Move) -> IllegalMove {
        let on_the_path = self.check_piece(mv.from()).and_then(|()| match mv.is_capture() {
            true => self.check_hops(mv),
            false => self.check_step(mv),
        });
        on_the_path.err().unwrap_or(match mv.is_capture() {
            true => IllegalMove::UnfinishedCapture(Routes::continuing(self, mv)),
            false => IllegalMove::CaptureCompulsory(Routes::all(self)),
        })
    }

    /// Checks that the mover has a piece on a square.
    pub(crate) fn check_piece(self, square: Square) -> Result<(), IllegalMove> {
        if self.empty() & square.mask() != 0 {
            return Err(IllegalMove::EmptySquare(square));
        }
        if self.other & square.mask() != 0 {
            return Err(IllegalMove::OpponentsPiece(square));
        }
        Ok(())
    }

    /// Checks that the mover is free to make a step.
    pub(crate) fn check_no_capture(self) -> Result<(), IllegalMove> {
        if self.jumpers().is_empty() {
            return Ok(());
        }
        Err(IllegalMove::CaptureCompulsory(Routes::all(self)))
    }

    fn check_step(self, mv: Move) -> Result<(), IllegalMove> {
        if STEPS[mv.from().index()][self.piece_index(mv.from())] & mv.to().mask() == 0 {
            return Err(IllegalMove::ManMovesBackwards(mv.from()));
        }
        if self.empty() & mv.to().mask() == 0 {
            return Err(IllegalMove::OccupiedSquare(mv.to()));
        }
        Ok(())
    }

    fn check_hops(self, mv: Move) -> Result<(), IllegalMove> {
        for Hop { from, over, to } in mv.hops() {
            let allowed = &JUMPS[from.index()][self.piece_index(mv.from())];
            if !allowed.iter().any(|jump| jump.landing == to.mask()) {
                return Err(match from.mask() & self.turn().crowning_row() {
                    0 => IllegalMove::ManMovesBackwards(mv.from()),
                    _ => IllegalMove::StopsWhenCrowned(from),
                });
            }
            if over.mask() & self.other == 0 {
                return Err(IllegalMove::NothingToCapture(over));
            }
            if to.mask() & (self.empty() | mv.from().mask()) == 0 {
                return Err(IllegalMove::OccupiedSquare(to));
            }
        }
        Ok(())
    }
}
