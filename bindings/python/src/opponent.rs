//! The engine at a person's level.

use crate::arguments::{seed_or_random, small};
use crate::work::{Control, Work};
use crate::{book::Book, engine::Engine, errors::Result, game::GameLike, limits, moves::Move};
use crownhead::levels::{self, Level};
use crownhead::search::{Limits, Request};
use pyo3::{prelude::*, types::PyDict};

/// A player at a level from 1, which a beginner can beat, to 8, which is full strength.
///
/// Below level 8, opponents with the same seed make the same choices. Only level 8 uses `engine` and
/// `book`.
#[pyclass(module = "crownhead")]
pub(crate) struct Opponent {
    pub(crate) opponent: levels::Opponent,
    pub(crate) engine: Py<Engine>,
    pub(crate) seed: u64,
}

impl Opponent {
    /// The limits among a call's keywords, which only full strength needs.
    pub(crate) fn limits(&self, keywords: Option<&Bound<'_, PyDict>>) -> Result<Limits> {
        limits::required(limits::given(keywords)?, self.opponent.level() < Level::MAX)
    }
}

#[pymethods]
impl Opponent {
    #[new]
    #[pyo3(signature = (level=3, *, seed=None, engine=None, book=None))]
    fn new(
        py: Python<'_>,
        level: i64,
        seed: Option<u64>,
        engine: Option<Py<Engine>>,
        book: Option<&Book>,
    ) -> Result<Self> {
        let level = Level::new(small(level))?;
        let seed = seed_or_random(py, seed)?;
        let mut opponent = levels::Opponent::new(level, seed);
        opponent.set_book(book.map(|book| book.0.clone()));
        let usual = || -> PyResult<_> { Ok(py.get_type::<Engine>().call0()?.extract()?) };
        Ok(Self { opponent, engine: engine.map_or_else(usual, Ok)?, seed })
    }

    /// How well it plays. It can be changed.
    #[getter]
    fn level(&self) -> u8 {
        self.opponent.level().number()
    }

    #[setter]
    fn set_level(&mut self, level: i64) -> Result<()> {
        self.opponent.set_level(Level::new(small(level))?);
        Ok(())
    }

    /// Its move in a position or a `Game`.
    ///
    /// Level 8 needs one of the limits of `Engine.search`. The other levels have their own.
    #[pyo3(signature = (position, *, control=None, **limits))]
    fn choose(
        &mut self,
        py: Python<'_>,
        position: GameLike,
        control: Option<&Control>,
        limits: Option<&Bound<'_, PyDict>>,
    ) -> Result<Move> {
        let work = Work::new(py, None, control);
        let request = Request::from(&position.0).limits(self.limits(limits)?);
        let request = request.control(&work.control);
        let engine = &mut self.engine.try_borrow_mut(py).map_err(PyErr::from)?.engine;
        work.run::<_, _, ()>(|_| self.opponent.choose(engine, &request)).map(Move)
    }

    fn __repr__(&self) -> String {
        format!("<Opponent at level {}>", self.level())
    }
}
