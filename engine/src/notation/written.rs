//! A move as it is written, before a position says what it means.

use crate::board::text;
use crate::{Move, Position, Square};
use core::{fmt, str::FromStr};

const MAX_SQUARES: u32 = crownhead_tables::MAX_HOPS + 1;
const SQUARE_BITS: u32 = 5;

const CAPTURE_SIGNS: [char; 4] = ['x', 'X', ':', '×'];

/// The squares that a written move names: its ends, its full path, or some of the path.
///
/// It is read from `11-15`, `11 15`, `09-13`, `15x22`, `15:22` or `7x16x23x32`. The separators
/// carry no meaning, since real files write captures with `-` and steps with `x`.
///
/// ```
/// use crownhead::{Notation, Position};
///
/// let position: Position = "B:W11,19,27:B7".parse()?;
/// let mv = "07-32".parse::<Notation>()?.to_move(position)?;
/// assert_eq!(mv.to_string(), "7x16x23x32");
/// assert_eq!(position.notation(mv).to_string(), "7x32");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Notation {
    /// Five bits a square, the last square lowest, under a leading one that marks the length. An
    /// array of squares would cost the PDN reader a stall each time that it is copied.
    squares: u64,
    is_capture: bool,
}

/// Why text is not a move in any position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotationError {
    /// The text is not two or more numbers with separators between them.
    #[error("a move is written with the numbers of its squares, such as 11-15 or 7x16x23")]
    Syntax,
    /// A number is not one of the 32 squares.
    #[error("there is no square {0}: squares run from 1 to 32")]
    SquareOutOfRange(u32),
    /// There are more squares than the longest capture has.
    #[error("a move has at most {MAX_SQUARES} squares")]
    TooManySquares,
    /// The text was parsed as a [`Move`], and its squares are not the full path of any.
    #[error("the squares are not the full path of a move, such as 11-15 or 7x16x23")]
    NotAPath,
}

impl Notation {
    /// The squares that it names, two or more.
    #[inline]
    pub fn squares(self) -> impl DoubleEndedIterator<Item = Square> + ExactSizeIterator + Clone {
        (0..self.len()).rev().map(move |place| self.square_from_last(place))
    }

    /// The first square of a notation that is still to be [extended](Self::push).
    #[inline]
    pub(crate) fn starting(from: Square) -> Self {
        Self { squares: 1 << SQUARE_BITS | from.index() as u64, is_capture: false }
    }

    #[inline]
    pub(crate) fn push(&mut self, square: Square) -> Result<(), NotationError> {
        if self.squares >> (SQUARE_BITS * MAX_SQUARES) != 0 {
            return Err(NotationError::TooManySquares);
        }
        self.squares = self.squares << SQUARE_BITS | square.index() as u64;
        Ok(())
    }

    /// The notation of a path, of which it keeps the squares that it has room for.
    fn along(from: Square, rest: impl Iterator<Item = Square>, is_capture: bool) -> Self {
        let mut notation = Self { is_capture, ..Self::starting(from) };
        rest.for_each(|square| _ = notation.push(square));
        notation
    }

    #[inline]
    pub(crate) fn len(self) -> u32 {
        self.squares.ilog2() / SQUARE_BITS
    }

    #[inline]
    pub(crate) fn ends(self) -> (Square, Square) {
        (self.square_from_last(self.len() - 1), self.square_from_last(0))
    }

    #[inline]
    fn square_from_last(self, place: u32) -> Square {
        Square::lowest(1 << ((self.squares >> (SQUARE_BITS * place)) % 32))
    }

    /// The square that a written number names.
    #[inline]
    pub(crate) fn square(number: u32) -> Result<Square, NotationError> {
        let square = u8::try_from(number).ok().and_then(Square::new);
        square.ok_or(NotationError::SquareOutOfRange(number))
    }

    /// Whether a character joins two squares. Word processors lengthen dashes and cross the `x`.
    #[inline]
    pub(crate) fn is_separator(character: char) -> bool {
        Self::is_dash(character) || CAPTURE_SIGNS.contains(&character)
    }

    #[inline]
    pub(crate) fn is_dash(character: char) -> bool {
        matches!(character, '-' | '\u{2010}'..='\u{2015}' | '−')
    }

    /// The same squares on the board turned round.
    #[cfg(feature = "pdn")]
    pub(crate) fn flipped(self) -> Self {
        let rest = self.squares().skip(1).map(Square::flipped);
        Self::along(self.ends().0.flipped(), rest, self.is_capture)
    }
}

impl Position {
    /// One of this position's moves in its short form, or as its full path if another move has the
    /// same ends.
    ///
    /// ```
    /// use crownhead::Position;
    ///
    /// let position: Position = "B:W14,15,22,23:B10,11".parse()?;
    /// let written = |text| position.parse_move(text).map(|mv| position.notation(mv).to_string());
    /// assert_eq!(written("11x18x27")?, "11x27");
    /// assert_eq!(written("10x17x26")?, "10x17x26");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn notation(self, mv: Move) -> Notation {
        let is_rival =
            |other: Move| other != mv && (other.from(), other.to()) == (mv.from(), mv.to());
        if mv.captured().len() > 1 && self.legal_moves().iter().any(is_rival) {
            return Notation::along(mv.from(), mv.path().skip(1), true);
        }
        Notation::along(mv.from(), [mv.to()].into_iter(), mv.is_capture())
    }
}

impl FromStr for Notation {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let (from, mut rest) = leading_square(text.trim_start_matches('\u{feff}'))?;
        let mut notation = Self::starting(from);
        while !rest.is_empty() || notation.len() < 2 {
            notation.is_capture |= rest.starts_with(CAPTURE_SIGNS);
            let square;
            (square, rest) = leading_square(rest.strip_prefix(Self::is_separator).unwrap_or(rest))?;
            notation.push(square)?;
        }
        Ok(notation)
    }
}

impl FromStr for Move {
    type Err = NotationError;

    /// Reads a full path, as `Display` writes it. That does not make the move legal anywhere.
    ///
    /// ```
    /// use crownhead::{Move, NotationError};
    ///
    /// assert_eq!("7x16x23".parse::<Move>()?.captured().len(), 2);
    /// assert_eq!("7x23".parse::<Move>(), Err(NotationError::NotAPath));
    /// # Ok::<(), NotationError>(())
    /// ```
    fn from_str(text: &str) -> Result<Self, NotationError> {
        Self::from_path(text.parse::<Notation>()?.squares()).ok_or(NotationError::NotAPath)
    }
}

/// The square that starts a text, and what follows it, without the spaces on either side.
fn leading_square(text: &str) -> Result<(Square, &str), NotationError> {
    let text = text.trim_start();
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let number = digits.parse().map_err(|_| NotationError::Syntax)?;
    Ok((Notation::square(number)?, rest.trim_start()))
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.is_capture { 'x' } else { '-' };
        text::pad(f, |text| {
            write!(text, "{}", self.ends().0)?;
            self.squares().skip(1).try_for_each(|square| write!(text, "{sign}{square}"))
        })
    }
}

impl fmt::Debug for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(feature = "serde")]
crate::serialize::as_text!(Notation, "a move, such as 11-15 or 7x23");
#[cfg(feature = "serde")]
crate::serialize::as_text!(Move, "the full path of a move, such as 11-15 or 7x16x23");
