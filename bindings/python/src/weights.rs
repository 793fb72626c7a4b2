//! The evaluation.

use crate::arrays::{Column, Positions};
use crate::work::{Control, Work};
use crate::{arguments::threads_or_all, errors::Result, position::PositionLike};
use crownhead::eval;
use numpy::{AllowTypeChange, IntoPyArray, PyArrayLike1};
use pyo3::{prelude::*, types::PyType};
use std::hash::{Hash, Hasher};
use std::path::PathBuf;

/// The weights of an evaluation: those of a file, or with no argument the built-in ones.
#[pyclass(frozen, eq, hash, module = "crownhead")]
pub(crate) struct Weights(pub(crate) eval::Weights);

impl PartialEq for Weights {
    fn eq(&self, other: &Self) -> bool {
        self.to_bytes() == other.to_bytes()
    }
}

impl Hash for Weights {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.to_bytes().hash(state);
    }
}

#[pymethods]
impl Weights {
    #[new]
    #[pyo3(signature = (path=None))]
    fn new(path: Option<PathBuf>) -> Result<Self> {
        Ok(Self(path.map_or_else(|| Ok(eval::Weights::builtin()), eval::Weights::load)?))
    }

    /// Weights from the contents of a weights file.
    #[classmethod]
    fn from_bytes(_class: &Bound<'_, PyType>, data: &[u8]) -> Result<Self> {
        Ok(Self(eval::Weights::from_bytes(data)?))
    }

    /// The contents of a weights file that holds them.
    fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    /// Weights from a trainer's numbers.
    ///
    /// `sizes` are the layers' widths. `phases` says, for 0 to 24 pieces, which set of layers is
    /// used. `numbers` are each phase's layers in turn, where a layer is its biases and then its
    /// weights, by input and then by output.
    #[staticmethod]
    fn from_parts(
        sizes: Vec<usize>,
        phases: [u8; 25],
        numbers: PyArrayLike1<'_, f32, AllowTypeChange>,
    ) -> Result<Self> {
        Ok(Self(eval::Weights::from_parts(&sizes, phases, &numbers.as_array().to_vec())?))
    }

    /// The sizes, phases and numbers that `from_parts` takes.
    fn to_parts<'py>(&self, py: Python<'py>) -> (Vec<usize>, [u32; 25], Column<'py, f32>) {
        let (sizes, phases, numbers) = self.0.to_parts();
        (sizes, phases.map(u32::from), numbers.into_pyarray(py))
    }

    /// A position's worth to the side to move, where a man is about 100.
    ///
    /// It is meant for positions in which the mover has a step and no capture. For others, search.
    fn evaluate(&self, position: PositionLike) -> i32 {
        self.0.evaluate(position.0)
    }

    /// `evaluate` for each position, as an int32 array. It uses every core unless told otherwise.
    #[pyo3(signature = (positions, *, threads=None, progress=None, control=None))]
    fn evaluate_many<'py>(
        &self,
        py: Python<'py>,
        positions: Positions,
        threads: Option<usize>,
        progress: Option<Bound<'py, PyAny>>,
        control: Option<&Control>,
    ) -> Result<Column<'py, i32>> {
        let (work, threads) = (Work::new(py, progress, control), threads_or_all(threads)?);
        let evaluate = |(): &mut (), position| Ok(self.0.evaluate(position));
        Ok(work.map(&positions.0, threads, || Ok(()), evaluate)?.into_pyarray(py))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (Vec<u8>,))> {
        Ok((py.get_type::<Self>().getattr("from_bytes")?, (self.to_bytes(),)))
    }

    fn __repr__(&self) -> String {
        format!("<Weights with layers of {:?}>", self.0.to_parts().0)
    }
}
