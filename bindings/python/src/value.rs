//! What the classes that wrap one of the engine's values share.

use crownhead::Variant;
use pyo3::{PyResult, exceptions::PyValueError};

/// Pickles a class as its value's serde form, which every later release reads.
///
/// A class whose value has a variant says how to get it, so that another variant's is refused.
macro_rules! pickled {
    ($($class:ty $(: $variant:expr)?),*) => {$(
        #[pyo3::pymethods]
        impl $class {
            fn __reduce__<'py>(
                &self,
                py: Python<'py>,
            ) -> $crate::errors::Result<(Bound<'py, PyAny>, (String,))> {
                let restore = py.get_type::<Self>().getattr("_restore")?;
                Ok((restore, (serde_json::to_string(&self.0)?,)))
            }

            #[classmethod]
            fn _restore(
                _class: &Bound<'_, pyo3::types::PyType>,
                form: &str,
            ) -> $crate::errors::Result<Self> {
                let restored = Self(serde_json::from_str(form)?);
                $(
                    let variant: fn(&Self) -> crownhead::Variant = $variant;
                    $crate::value::check_american(variant(&restored))?;
                )?
                Ok(restored)
            }
        }
    )*};
}

/// Gives a class its value's `Display` as `str`.
macro_rules! printed {
    ($($class:ty),*) => {$(
        #[pyo3::pymethods]
        impl $class {
            fn __str__(&self) -> String {
                self.0.to_string()
            }
        }
    )*};
}

pub(crate) use {pickled, printed};

/// Cargo may compile the other variants in for another crate's sake, but this package has none.
pub(crate) fn check_american(variant: Variant) -> PyResult<()> {
    if variant == Variant::American {
        return Ok(());
    }
    let title = variant.title();
    Err(PyValueError::new_err(format!(
        "this package is for American checkers only, and this is {title}"
    )))
}

/// The engine's word for a variant of one of its enums, such as `forty_moves`.
pub(crate) fn name_of(variant: impl serde::Serialize) -> String {
    match serde_json::to_value(variant) {
        Ok(serde_json::Value::String(name)) => name,
        Ok(serde_json::Value::Object(form)) => form.into_iter().map(|(name, _)| name).collect(),
        _ => unreachable!("a variant's form is its name, or an object with that one key"),
    }
}
