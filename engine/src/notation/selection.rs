//! A move picked square by square, as on a board that is clicked.

use super::Notation;
use crate::{Board, IllegalMove, Move, Piece, Position, Routes, Square, SquareSet};
use crownhead_tables::Crowning;

/// Where a move stands after some of its squares have been picked. See [`Position::select`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Selection {
    next: SquareSet,
    completed: Option<Move>,
    board: Board,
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

    /// The board to show: the piece stands on the last square picked, and what it jumped is gone.
    ///
    /// ```
    /// use crownhead::{Position, Square};
    ///
    /// let position: Position = "B:W11,19,27:B7".parse()?;
    /// let board = position.select(&[7, 16].map(|number| Square::new(number).unwrap()))?.board();
    /// assert!(board.occupied().iter().map(u8::from).eq([16, 19, 27]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn board(self) -> Board {
        self.board
    }
}

impl Position {
    /// What can follow the squares picked so far: the piece, then each square that it lands on.
    ///
    /// With no square picked, the next squares are those of the pieces that can move. Landings may
    /// be left out where that leaves no doubt about what is taken, so a drag to the end will do.
    ///
    /// # Errors
    ///
    /// If no legal move fits these squares, or captures fit that differ in what they take.
    ///
    /// ```
    /// use crownhead::{Position, Square};
    ///
    /// let position: Position = "B:W14,15,22,23:B10,11".parse()?;
    /// let [from, via, to] = [10, 17, 26].map(|number| Square::new(number).unwrap());
    /// assert!(position.select(&[from])?.next_squares().iter().map(u8::from).eq([17, 19]));
    /// assert_eq!(position.select(&[from, via])?.completed_move(), None);
    /// assert_eq!(position.select(&[from, via, to])?.completed_move().unwrap().to_string(), "10x17x26");
    ///
    /// let position: Position = "B:W11,19,27:B7".parse()?;
    /// let ends = [7, 32].map(|number| Square::new(number).unwrap());
    /// assert_eq!(position.select(&ends)?.completed_move().unwrap().to_string(), "7x16x23x32");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn select(self, picked: &[Square]) -> Result<Selection, IllegalMove> {
        let Some((&from, landings)) = picked.split_first() else {
            let next = self.legal_moves().iter().map(Move::from).collect();
            return Ok(Selection { next, completed: None, board: self.board() });
        };
        let from = from.named_in(self.variant());
        let mut begun = Move::step_in(self.variant(), from, from);
        if self.ways_on(begun).next().is_none() {
            return Err(self.refuse_pick(&[], from));
        }
        for (place, &square) in landings.iter().enumerate() {
            let reached = self.reach(begun, square)?;
            begun = reached.ok_or_else(|| self.refuse_pick(&picked[..=place], square))?;
        }
        let next: SquareSet =
            self.ways_on(begun).filter_map(|mv| mv.path().nth(squares_in(begun))).collect();
        let board =
            if next.is_empty() { self.after(begun).board() } else { self.board_during(begun) };
        Ok(Selection { next, completed: next.is_empty().then_some(begun), board })
    }

    /// The legal moves that start with the part of one that has been picked.
    fn ways_on(self, begun: Move) -> impl Iterator<Item = Move> + Clone {
        let picked = move |mv: Move| mv.path().take(squares_in(begun));
        self.legal_paths().filter(move |&mv| picked(mv).eq(picked(begun)))
    }

    /// The board in the middle of a move, when only a Russian man can have been crowned.
    fn board_during(self, begun: Move) -> Board {
        let mut board = self.board();
        let reached_last_row =
            begun.path().any(|square| square.mask() & self.turn().crowning_row() != 0);
        let is_crowned = reached_last_row && self.variant().rules().crowning == Crowning::AtOnce;
        let piece =
            if is_crowned { Some(Piece::king(self.turn())) } else { board.piece_at(begun.from()) };
        begun.captured().iter().chain([begun.from()]).for_each(|square| board.set(square, None));
        board.set(begun.to(), piece);
        board
    }

    /// The move carried on to a square: by one hop, or else to its end, or else part of the way.
    fn reach(self, begun: Move, square: Square) -> Result<Option<Move>, IllegalMove> {
        let done = squares_in(begun);
        let ways = self.ways_on(begun).filter_map(|mv| {
            let skipped = mv.path().skip(done).position(|landing| landing == square)?;
            let part = mv.cut_at(done + skipped);
            Some(((skipped > 0, skipped > 0 && part != mv), part))
        });
        let Some((rank, first)) = ways.clone().min() else { return Ok(None) };
        if ways.filter(|way| way.0 == rank).all(|(_, part)| self.after(part) == self.after(first)) {
            return Ok(Some(first));
        }
        let routes = match rank {
            (_, false) => Routes::between(self, begun.from(), square),
            (_, true) => Routes::all(self),
        };
        Err(IllegalMove::Ambiguous(routes))
    }

    /// Why a square cannot follow some that were well picked.
    fn refuse_pick(self, picked: &[Square], square: Square) -> IllegalMove {
        let square = square.named_in(self.variant());
        let Some((&from, landings)) = picked.split_first() else {
            let fault = self.check_piece(square).and(self.check_no_capture()).err();
            return fault.unwrap_or(IllegalMove::Blocked(square));
        };
        let rest = landings.iter().copied().chain([square]);
        let notation = Notation::along(self.variant(), from, rest, false);
        match notation.len() as usize == picked.len() + 1 {
            true => notation.refusal(self),
            false => IllegalMove::Unreachable(from.named_in(self.variant()), square),
        }
    }
}

/// How many squares of its path a move in the making has: one until the piece leaves its own.
fn squares_in(begun: Move) -> usize {
    if !begun.is_capture() && begun.from() == begun.to() { 1 } else { begun.path().count() }
}
