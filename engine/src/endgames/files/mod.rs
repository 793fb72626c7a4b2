//! The files of a slice, as `docs/endgame-format.md` describes them.

mod container;
pub(super) mod distances;
pub(super) mod marker;
pub(super) mod pages;
mod phrases;
pub(super) mod runs;
mod slice_file;
pub(super) mod verdicts;

pub(super) use container::Kind;
pub(super) use slice_file::{Lazy, SliceFile};
