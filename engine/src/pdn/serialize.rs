//! The serde form of a record is its PDN.

use super::Record;
use crate::serialize::as_text;

as_text!(Record, "a game in PDN");
