//! CheckerBoard's interface: an engine is a shared library with two functions.

mod board;
mod history;
mod text;
mod timing;

pub use board::{CbBoard, CbMove, color_code};
pub use history::{read_history, write_history};
pub use text::{decode_text, encode_text};
pub use timing::Timing;

use std::ffi::{c_char, c_int};

/// The size of a status line and of a reply, with the final zero.
pub const TEXT_SIZE: usize = 1024;

/// Names the file in which Crownhead's own library remembers its options, or `none`.
pub const OPTIONS_VARIABLE: &str = "CROWNHEAD_CHECKERBOARD_OPTIONS";

/// `getmove(board, color, maxtime, status, playnow, info, moreinfo, move)`, which returns a claim.
pub type GetMove = unsafe extern "system" fn(
    *mut CbBoard,
    c_int,
    f64,
    *mut c_char,
    *mut c_int,
    c_int,
    c_int,
    *mut CbMove,
) -> c_int;

/// `enginecommand(command, reply)`, which returns 1 if it handled the command.
pub type EngineCommand = unsafe extern "system" fn(*const c_char, *mut c_char) -> c_int;

/// What `getmove` says of the game, for the side that it moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// The game is drawn.
    Draw = 0,
    /// The engine wins.
    Win = 1,
    /// The engine loses.
    Loss = 2,
    /// The engine claims nothing.
    Unknown = 3,
}
