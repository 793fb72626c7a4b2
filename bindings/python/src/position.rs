//! A position.

use crate::arguments::{Named, numbers, of_sides, square};
use crate::errors::{Raised, Result};
use crate::moves::{Move, MoveLike};
use crate::value::{name_of, pickled, printed};
use crownhead::{Color, batch, svg::Diagram};
use pyo3::{exceptions::PyTypeError, prelude::*, types::PyString};

/// A board and the side to move, made from FEN. With no argument it is the start.
///
/// It is always valid and never changes. `str` gives its FEN.
#[pyclass(frozen, eq, ord, hash, module = "crownhead")]
#[derive(PartialEq, PartialOrd, Hash)]
pub(crate) struct Position(pub(crate) crownhead::Position);

pickled!(Position: |position| position.0.variant());
printed!(Position);

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (fen=None))]
    fn new(fen: Option<PositionLike>) -> Self {
        Self(fen.unwrap_or_default().0)
    }

    /// The side to move: `"black"` or `"white"`.
    #[getter]
    fn turn(&self) -> String {
        name_of(self.0.turn())
    }

    /// A 64-bit Zobrist key, which is the same in every release.
    #[getter]
    fn key(&self) -> u64 {
        self.0.key()
    }

    /// The squares of one side's men and kings, or of both sides'.
    #[pyo3(signature = (color=None))]
    fn pieces(&self, color: Option<Named<Color>>) -> Vec<u32> {
        of_sides(color, |side| self.0.board().pieces(side))
    }

    /// The squares of one side's men, or of both sides'.
    #[pyo3(signature = (color=None))]
    fn men(&self, color: Option<Named<Color>>) -> Vec<u32> {
        of_sides(color, |side| self.0.board().men(side))
    }

    /// The squares of one side's kings, or of both sides'.
    #[pyo3(signature = (color=None))]
    fn kings(&self, color: Option<Named<Color>>) -> Vec<u32> {
        of_sides(color, |side| self.0.board().kings(side))
    }

    /// What stands on a square, such as `("white", "king")`, or `None`.
    #[pyo3(signature = (number, /))]
    fn piece_at(&self, number: i64) -> Result<Option<(String, String)>> {
        let piece = self.0.board().piece_at(square(number)?);
        Ok(piece.map(|piece| (name_of(piece.color), name_of(piece.kind))))
    }

    /// The legal moves, in no promised order. With none, the side to move has lost.
    fn legal_moves(&self) -> Vec<Move> {
        self.0.legal_moves().iter().map(Move).collect()
    }

    /// The position after a legal move.
    fn after(&self, r#move: MoveLike) -> Result<Self> {
        Ok(Self(self.0.after(r#move.in_position(self.0)?)))
    }

    /// The legal move that a text names, such as `"11 15"` or `"7x23"`.
    fn parse_move(&self, text: &str) -> Result<Move> {
        Ok(Move(self.0.parse_move(text)?))
    }

    /// A legal move by its ends, or as its full path if another move has the same ends.
    fn notation(&self, r#move: MoveLike) -> Result<String> {
        Ok(self.0.notation(r#move.in_position(self.0)?).to_string())
    }

    /// Whether a legal move makes a king.
    fn crowns(&self, r#move: MoveLike) -> Result<bool> {
        Ok(self.0.crowns(r#move.in_position(self.0)?))
    }

    /// For a move that is clicked square by square: the squares that can be picked next, and the
    /// move once it is complete.
    fn select(&self, picked: Vec<i64>) -> Result<(Vec<u32>, Option<Move>)> {
        let picked: Vec<_> = picked.into_iter().map(square).collect::<Result<_>>()?;
        let selection = self.0.select(&picked)?;
        Ok((numbers(selection.next_squares()), selection.completed_move().map(Move)))
    }

    /// The actions that make up a legal move: one for a step, and one for each hop.
    fn to_actions(&self, r#move: MoveLike) -> Result<Vec<u32>> {
        Ok(batch::to_actions(self.0, r#move.in_position(self.0)?).map(u32::from).collect())
    }

    /// The legal move that these actions make up, or `None` unless they are the whole of one.
    fn to_move(&self, actions: Vec<u8>) -> Option<Move> {
        batch::to_move(self.0, &actions).map(Move)
    }

    /// Every position from which a legal move leads here, with that move.
    fn predecessors(&self) -> Vec<(Self, Move)> {
        self.0.predecessors().map(|(position, mv)| (Self(position), Move(mv))).collect()
    }

    /// The same pieces with a side to move.
    fn with_turn(&self, turn: Named<Color>) -> Self {
        Self(self.0.with_turn(turn.0))
    }

    /// The same position for the other colour: the board is turned round and the sides swapped.
    fn flipped(&self) -> Self {
        Self(self.0.flipped())
    }

    /// The board in eight lines of text: `b` and `w` are men, and `B` and `W` kings.
    fn diagram(&self) -> String {
        self.0.board().to_string()
    }

    /// The board as an SVG file, with one side's home row at the bottom.
    #[pyo3(signature = (*, bottom=Named(Color::Black), title=""))]
    #[pyo3(text_signature = "($self, *, bottom='black', title='')")]
    fn svg(&self, bottom: Named<Color>, title: &str) -> String {
        Diagram::new(self.0).bottom(bottom.0).title(title).to_string()
    }

    fn _repr_svg_(&self) -> String {
        Diagram::new(self.0).to_string()
    }

    fn __repr__(&self) -> String {
        format!("Position('{}')", self.0)
    }
}

/// An argument that is a position or its FEN.
#[derive(Default)]
pub(crate) struct PositionLike(pub(crate) crownhead::Position);

impl FromPyObject<'_, '_> for PositionLike {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(position) = given.cast::<Position>() {
            Ok(Self(position.get().0))
        } else if given.is_instance_of::<PyString>() {
            Ok(Self(given.extract::<&str>()?.parse().map_err(Raised::from)?))
        } else {
            let found = given.get_type().name()?;
            Err(PyTypeError::new_err(format!("expected a Position or its FEN, not {found}")))
        }
    }
}
