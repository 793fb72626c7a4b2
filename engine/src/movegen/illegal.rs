//! Checking a move that may come from anywhere, and saying what is wrong with it.

use super::Routes;
use crate::board::by_variant;
use crate::{Move, Position, Square, SquareSet, Variant};
use crownhead_tables::{Crowning, Priority};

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
    /// The man would capture the king on this square, which Italian draughts forbids.
    #[error("a man cannot capture a king, and the piece on square {0} is a king")]
    ManCapturesKing(Square),
    /// The king would land further than directly behind the piece on this square, which Thai draughts
    /// forbids.
    #[error("a king must land directly behind the piece that it captures, on square {0}")]
    LandsTooFar(Square),
    /// The capture takes fewer pieces than these.
    #[error("the capture that takes the most pieces is compulsory: {0}")]
    MostPieces(Routes),
    /// The capture is a man's, and these are a king's.
    #[error("a capture by a king comes before one by a man: {0}")]
    KingCapturesFirst(Routes),
    /// The capture takes fewer kings than these.
    #[error("the capture that takes the most kings is compulsory: {0}")]
    MostKings(Routes),
    /// The capture meets its kings later than these do.
    #[error("the capture that takes a king earliest is compulsory: {0}")]
    KingsEarliest(Routes),
    /// The move is one of this variant, and the position is not.
    #[error("the move is one of {}, and the position is not", .0.title())]
    OtherVariant(Variant),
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
        if mv.variant() != self.variant() {
            return IllegalMove::OtherVariant(mv.variant());
        }
        // A flying king's path may be open here, and yet take other pieces than the move does.
        let missing = (mv.captured() - SquareSet(self.other)).iter().next();
        let fault = self.fault_of_path(mv.path());
        let nothing_there =
            missing.map(|square| IllegalMove::NothingToCapture(square.named_in(mv.variant())));
        fault.or(nothing_there).unwrap_or(IllegalMove::Unreachable(mv.from(), mv.to()))
    }

    /// Checks that the mover has a piece on a square.
    pub(crate) fn check_piece(self, square: Square) -> Result<(), IllegalMove> {
        let square = square.named_in(self.variant());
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

    /// Why the squares are not the whole path of a legal move. It is `None` if they are, and also if the
    /// piece could not take that path on any board.
    pub(crate) fn fault_of_path(
        self,
        path: impl Iterator<Item = Square> + Clone,
    ) -> Option<IllegalMove> {
        let walked = match self.walk(path)? {
            Ok(walked) => walked,
            Err(fault) => return Some(fault),
        };
        if self.move_with(walked).is_some() {
            return None;
        }
        if walked.captured.is_empty() {
            return self.check_no_capture().err();
        }
        let ways_on = Routes::continuing(self, walked.from, walked.captured);
        Some(match ways_on.iter().next() {
            Some(_) => IllegalMove::UnfinishedCapture(ways_on),
            None => self.fault_of_priority(walked),
        })
    }

    /// The legal move that has a whole path. Outside American checkers it may be listed with another.
    pub(crate) fn move_along(self, path: impl Iterator<Item = Square> + Clone) -> Option<Move> {
        self.move_with(self.walk(path)?.ok()?)
    }

    fn move_with(self, walked: Walked) -> Option<Move> {
        self.legal_moves().iter().find(|&mv| {
            let is_king = self.kings & mv.0.from() != 0 || self.crowns(mv);
            Walked { from: mv.from(), to: mv.to(), captured: mv.captured(), is_king } == walked
        })
    }

    /// The first criterion by which a capture falls short of the legal ones.
    fn fault_of_priority(self, walked: Walked) -> IllegalMove {
        let legal = Routes::all(self);
        let kings = |squares: SquareSet| (squares & SquareSet(self.kings)).len();
        let fault = |criterion: &Priority| {
            let best = legal.iter().next()?;
            match criterion {
                Priority::MostPieces => (walked.captured.len() < best.captured().len())
                    .then_some(IllegalMove::MostPieces(legal)),
                Priority::ByKing => (kings(walked.from.into()) < kings(best.from().into()))
                    .then_some(IllegalMove::KingCapturesFirst(legal)),
                Priority::MostKings => (kings(walked.captured) < kings(best.captured()))
                    .then_some(IllegalMove::MostKings(legal)),
                Priority::KingsEarliest => Some(IllegalMove::KingsEarliest(legal)),
            }
        };
        self.variant()
            .rules()
            .priority
            .iter()
            .find_map(fault)
            .unwrap_or(IllegalMove::CaptureCompulsory(legal))
    }

    /// Takes a piece along a path, and stops at the first step or hop that is not open. It is `None` if
    /// the piece could not take that path on any board.
    fn walk(
        self,
        path: impl Iterator<Item = Square> + Clone,
    ) -> Option<Result<Walked, IllegalMove>> {
        let path = path.map(|square| square.named_in(self.variant()));
        let from = path.clone().next()?;
        let legs = path.clone().zip(path.skip(1));
        let is_one_leg = legs.clone().count() == 1;
        let has_a_shape = |(at, to): (Square, Square)| match at.between(to).map(SquareSet::len) {
            Some(0) => is_one_leg,
            Some(1) => true,
            passed => passed.is_some() && self.variant().rules().flying_kings,
        };
        let passed: SquareSet =
            legs.clone().filter_map(|(at, to)| at.between(to)).flatten().collect();
        let jumps_a_square_twice = !is_one_leg && passed.len() < legs.clone().count();
        if !legs.clone().all(has_a_shape)
            || (jumps_a_square_twice && !self.variant().rules().flying_kings)
        {
            return None;
        }
        let mut walked = Walked {
            from,
            to: from,
            captured: SquareSet::EMPTY,
            is_king: self.kings & from.mask() != 0,
        };
        let mut walk_all = || {
            self.check_piece(from)?;
            legs.clone().try_for_each(|(_, to)| self.walk_on(&mut walked, to, is_one_leg))
        };
        let result = walk_all();
        walked.is_king |= walked.to.mask() & self.turn().crowning_row() != 0;
        Some(result.map(|()| walked))
    }

    /// Makes one step or hop of a path.
    fn walk_on(self, walked: &mut Walked, to: Square, may_step: bool) -> Result<(), IllegalMove> {
        let (variant, at) = (self.variant(), walked.to);
        let rules = variant.rules();
        let passed = at.between(to).unwrap_or_default();
        let is_on_last_row = |square: Square| square.mask() & self.turn().crowning_row() != 0;
        if !walked.is_king && passed.len() > 1 {
            return Err(IllegalMove::Unreachable(at, to));
        }
        if !walked.is_king && !self.man_reaches(at, to) {
            return Err(match is_on_last_row(at) {
                true => IllegalMove::StopsWhenCrowned(at),
                false => IllegalMove::ManMovesBackwards(walked.from),
            });
        }

        let gone = if rules.remove_captured_at_once { walked.captured } else { SquareSet::EMPTY };
        let occupied = SquareSet(!self.empty()) - walked.from.into() - gone;
        let flies = walked.is_king && rules.flying_kings;
        let is_step = may_step && (passed.is_empty() || flies && (passed & occupied).is_empty());
        if !is_step {
            let nearest_first = |squares: SquareSet| {
                let distance = |square: &Square| square.row().abs_diff(at.row());
                squares.iter().min_by_key(distance).map(|square| square.named_in(variant))
            };
            let over = nearest_first(passed & occupied).or(nearest_first(passed)).unwrap_or(to);
            if !(SquareSet(self.other) - walked.captured).contains(over) {
                let is_blocked = flies && occupied.contains(over);
                return Err(if is_blocked {
                    IllegalMove::OccupiedSquare(over)
                } else {
                    IllegalMove::NothingToCapture(over)
                });
            }
            if let Some(second) = nearest_first((passed & occupied) - over.into()) {
                return Err(IllegalMove::OccupiedSquare(second));
            }
            if !walked.is_king && !rules.men_capture_kings && self.kings & over.mask() != 0 {
                return Err(IllegalMove::ManCapturesKing(over));
            }
            if rules.kings_land_directly_behind && over.between(to) != Some(SquareSet::EMPTY) {
                return Err(IllegalMove::LandsTooFar(over));
            }
            walked.captured.insert(over);
        }
        if occupied.contains(to) {
            return Err(IllegalMove::OccupiedSquare(to));
        }
        walked.to = to;
        walked.is_king |= rules.crowning == Crowning::AtOnce && is_on_last_row(to);
        Ok(())
    }

    /// Whether the variant's tables give a man of the mover a step or a jump between two squares.
    fn man_reaches(self, from: Square, to: Square) -> bool {
        let (bit, side) = (from.index(), self.turn() as usize);
        by_variant!(self.variant(), module => {
            let landings = module::JUMPS[bit][side].iter().fold(0, |all, jump| all | jump.landing);
            (module::STEPS[bit][side] | landings) & to.mask() != 0
        })
    }
}

/// What a piece has done along a path.
#[derive(Clone, Copy, PartialEq)]
struct Walked {
    from: Square,
    to: Square,
    captured: SquareSet,
    is_king: bool,
}
