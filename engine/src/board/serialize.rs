//! Serde forms. They go by square number, and reading checks what the constructors check.

use super::{Board, Position, Square, SquareSet};
use crate::serialize::{as_text, by_way_of};

by_way_of!(Square, u8, |square| square.number(), Square::try_from);
by_way_of!(SquareSet, u32, |set| set.to_bits(), |bits| Ok::<_, &str>(Self::from_bits(bits)));
by_way_of!(Board, (u32, u32, u32), |board| board.to_bits(), |(b, w, k)| Self::from_bits(b, w, k));
as_text!(Position, "a FEN");
