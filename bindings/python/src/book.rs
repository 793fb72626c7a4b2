//! Opening books.

use crate::moves::{self, Move};
use crate::{errors::Result, position::PositionLike, report::Score};
use crownhead::book;
use pyo3::{prelude::*, types::PyType};
use std::hash::{Hash, Hasher};
use std::{path::PathBuf, sync::Arc};

/// The opening book in a file, which `crownhead book build` has grown.
///
/// `len` is the number of its positions. `Opponent` and `Engine.review` take one as `book`.
#[pyclass(frozen, eq, hash, module = "crownhead")]
pub(crate) struct Book(pub(crate) Arc<book::Book>);

impl PartialEq for Book {
    fn eq(&self, other: &Self) -> bool {
        self.to_bytes() == other.to_bytes()
    }
}

impl Hash for Book {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.to_bytes().hash(state);
    }
}

#[pymethods]
impl Book {
    #[new]
    fn new(py: Python<'_>, path: PathBuf) -> Result<Self> {
        Ok(Self(py.detach(|| book::Book::load(path))?.into()))
    }

    /// The book whose file holds these bytes.
    #[classmethod]
    fn from_bytes(_class: &Bound<'_, PyType>, data: &[u8]) -> Result<Self> {
        Ok(Self(book::Book::from_bytes(data)?.into()))
    }

    /// The contents of a file that holds it.
    fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    /// The moves that it knows in a position, best first, with their worth to the mover.
    fn moves(&self, position: PositionLike) -> Vec<(Move, Score)> {
        self.0.moves(position.0).into_iter().map(|(mv, score)| (Move(mv), Score(score))).collect()
    }

    /// The best play from a position, until it leaves the book.
    fn best_line(&self, position: PositionLike) -> Vec<Move> {
        moves::list(&self.0.best_line(position.0))
    }

    fn __len__(&self) -> usize {
        self.0.positions().len()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (Vec<u8>,))> {
        Ok((py.get_type::<Self>().getattr("from_bytes")?, (self.to_bytes(),)))
    }

    fn __repr__(&self) -> String {
        format!("<Book of {} positions>", self.__len__())
    }
}
