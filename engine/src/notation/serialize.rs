//! Serde forms: a move and a notation are their text.

use super::Notation;
use crate::{Move, serialize::as_text};

as_text!(Notation, "a move, such as 11-15 or 7x23");
as_text!(Move, "the full path of a move, such as 11-15 or 7x16x23");
