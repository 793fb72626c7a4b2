//! What building and verifying share: their options, and their way through the slices.

use super::error::{DatabaseError, Problem};
use super::{MAX_PIECES, material::Material, progress::Progress, workers::Workers};
use crate::Control;

#[derive(Clone, Debug)]
pub(super) struct Job {
    pub(super) pieces: usize,
    pub(super) threads: usize,
    pub(super) control: Control,
}

/// The public setters of a type that wraps a [`Job`].
macro_rules! job_options {
    () => {
        /// Work on 1 to 1,024 threads. More than one needs the `parallel` feature. The result is
        /// the same with any number.
        pub fn threads(self, count: usize) -> Self {
            Self(Job { threads: count, ..self.0 })
        }

        /// Obey this control: when it is stopped, the work ends with an error of the kind
        /// [`Stopped`](crate::endgames::DatabaseErrorKind::Stopped).
        pub fn control(self, control: &$crate::Control) -> Self {
            Self(Job { control: control.clone(), ..self.0 })
        }
    };
}
pub(super) use job_options;

impl Job {
    pub(super) fn new(pieces: usize) -> Self {
        Self { pieces, threads: 1, control: Control::new() }
    }

    /// Checks the options and starts the threads.
    pub(super) fn start(&self) -> Result<Workers, DatabaseError> {
        if !(2..=MAX_PIECES).contains(&self.pieces) {
            return Err(Problem::Pieces(self.pieces).into());
        }
        Workers::new(self.threads, self.control.clone())
    }
}

/// Gives `work` each pair with those after it, and returns the number of their positions.
pub(super) fn each_pair(
    pairs: &[Material],
    on_progress: &mut dyn FnMut(Progress),
    mut work: impl FnMut(Material, &[Material]) -> Result<(), DatabaseError>,
) -> Result<u64, DatabaseError> {
    let positions = |pair: &Material| pair.with_swapped().map(Material::positions).sum::<u64>();
    let (mut done, total) = (0, pairs.iter().map(positions).sum());
    for (place, pair) in pairs.iter().enumerate() {
        on_progress(Progress { slice: Some(*pair), done, total });
        work(*pair, &pairs[place + 1..])?;
        done += positions(pair);
    }
    Ok(total)
}
