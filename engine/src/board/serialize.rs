//! Serde forms. They go by square number, and reading checks what the constructors check.
//!
//! | type | form |
//! |---|---|
//! | `Square` | its number |
//! | `SquareSet`, `Move` | the integer of `to_bits` |
//! | `Board` | the three integers of `to_bits` |
//! | `Position` | its FEN |

use super::{Board, Move, Position, Square, SquareSet};
use core::fmt;
use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

macro_rules! by_way_of {
    ($type:ty, $form:ty, $write:expr, $read:expr) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $write(*self).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $read(<$form>::deserialize(deserializer)?).map_err(D::Error::custom)
            }
        }
    };
}

by_way_of!(Square, u8, Square::number, Square::try_from);
by_way_of!(SquareSet, u32, SquareSet::to_bits, |bits| Ok::<_, &str>(Self::from_bits(bits)));
by_way_of!(Move, u32, Move::to_bits, |bits| Self::from_bits(bits).ok_or("not a move's integer"));
by_way_of!(Board, (u32, u32, u32), Board::to_bits, |(b, w, k)| Self::from_bits(b, w, k));

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(Fen)
    }
}

struct Fen;

impl Visitor<'_> for Fen {
    type Value = Position;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a FEN")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Position, E> {
        text.parse().map_err(E::custom)
    }
}
