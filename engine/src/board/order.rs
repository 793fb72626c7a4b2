//! How values compare: by square number. A derived order would give the bit layout away.

use super::{Board, Move, Position, Square, SquareSet};
use core::cmp::Ordering;

macro_rules! ordered {
    ($type:ty, |$a:ident, $b:ident| $order:expr) => {
        impl Ord for $type {
            #[inline]
            fn cmp(&self, other: &Self) -> Ordering {
                let ($a, $b) = (self, other);
                $order
            }
        }

        impl PartialOrd for $type {
            #[inline]
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                Some(self.cmp(other))
            }
        }
    };
}

ordered!(Square, |a, b| a.number().cmp(&b.number()));
ordered!(SquareSet, |a, b| a.to_bits().cmp(&b.to_bits()));
ordered!(Board, |a, b| a.to_bits().cmp(&b.to_bits()));
ordered!(Position, |a, b| (a.board(), a.turn()).cmp(&(b.board(), b.turn())));
ordered!(Move, |a, b| a.path().cmp(b.path()));
