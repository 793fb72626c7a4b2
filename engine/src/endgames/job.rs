//! What building and verifying share: their options, their way through the slices, and its reports.

use super::error::{DatabaseError, Problem};
use super::material::{MAX_PIECES, Material};
use super::workers::Workers;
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

/// How far a [`Build`](super::Build) or a [`Verify`](super::Verify) has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Progress {
    slice: Option<Material>,
    done: u64,
    total: u64,
}

impl Progress {
    pub(super) const WAITING: Self = Self { slice: None, done: 0, total: 0 };

    /// The share done, from 0 to 1.
    pub fn share(self) -> f64 {
        self.done as f64 / self.total.max(1) as f64
    }

    /// The slice being begun. It is `None` while waiting for another build of the same folder.
    pub fn slice(self) -> Option<Material> {
        self.slice
    }

    /// The positions done.
    pub fn done(self) -> u64 {
        self.done
    }

    /// The positions that there were to do. Those of an earlier build do not count.
    pub fn total(self) -> u64 {
        self.total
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
