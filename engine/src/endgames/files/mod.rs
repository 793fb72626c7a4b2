//! The files of a slice, as `docs/endgame-format.md` describes them.

mod container;
pub(super) mod distances;
mod phrases;
pub(super) mod verdicts;

pub(super) use container::{Kind, Lazy, SliceFile};
