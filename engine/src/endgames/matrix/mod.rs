//! A slice as a matrix of bits: a row for each placement of the mover's pieces, and a column for
//! each placement of the other side's. The second file format and its builder both see it so.
//!
//! A move changes the row and leaves the column, so one operation on a [`Line`] plays it in 512
//! positions.

mod contact;
mod line;
mod roster;

pub(super) use contact::{Hops, Strip, is_left_out, ways_at};
pub(super) use line::{Line, Pair, WIDTH, WORDS, xor_transposed};
pub(super) use roster::{Block, Cohort, Lineup, Roster};
