//! Reports from a build or a check.

use super::material::Material;

/// How far a [`Build`](super::Build) or a [`Verify`](super::Verify) has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Progress {
    pub(super) slice: Option<Material>,
    pub(super) done: u64,
    pub(super) total: u64,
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
