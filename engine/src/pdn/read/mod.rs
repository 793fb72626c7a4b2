//! Reading PDN, in four stages.
//!
//! `source` turns bytes into a window of UTF-8 text; `lexer` cuts the window into tokens; `scan`
//! finds where one game ends; and `replay` makes its moves. Only the last plays by the rules, so a
//! bad move never changes where the next game is thought to begin.

mod decode;
mod error;
mod fen;
mod header;
mod hops;
mod letters;
mod lexer;
mod likely;
mod moves;
mod plain;
mod prose;
mod reader;
mod replay;
mod result;
mod scan;
mod seam;
mod source;
mod tag;
mod token;
mod warning;
mod words;

pub use error::{BadGame, Cause, MAX_GAME_BYTES, ReadError};
pub use reader::Reader;
pub use warning::Warning;
