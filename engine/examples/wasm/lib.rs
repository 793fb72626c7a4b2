//! The search as a WebAssembly module, which `search.mjs` runs in node.
//!
//! Only numbers cross the boundary, so text goes as a pointer and a length. That keeps the example
//! free of tools; a larger app would let wasm-bindgen write this glue.

// Elsewhere there is no host to link with.
#![cfg(any(target_family = "wasm", clippy))]
#![allow(unsafe_code, reason = "the boundary with JavaScript")]

use crownhead::search::{Engine, Request};
use std::{error::Error, time::Duration};

/// Room for any FEN that the engine writes, several times over.
const MAX_FEN_BYTES: usize = 1024;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Milliseconds since some fixed moment.
    safe fn now() -> f64;
    /// Writes as much of the FEN as fits, in UTF-8, and returns the length of all of it.
    fn read_fen(buffer: *mut u8, capacity: usize) -> usize;
    /// Takes the answer, in UTF-8.
    fn answer(text: *const u8, len: usize);
}

/// Searches the host's position and answers with the move, or with the reason why there is none.
///
/// A limit of 0 is no limit. Returns whether there is a move.
#[unsafe(no_mangle)]
pub extern "C" fn search(depth: u32, nodes: u32, milliseconds: u32) -> bool {
    let result = think(depth, nodes, milliseconds);
    let found = result.is_ok();
    let text = result.unwrap_or_else(|error| error.to_string());
    // SAFETY: the host reads only these bytes, and only during the call.
    unsafe { answer(text.as_ptr(), text.len()) };
    found
}

fn think(depth: u32, nodes: u32, milliseconds: u32) -> Result<String, Box<dyn Error>> {
    let mut request = Request::new(fen()?.parse()?);
    if depth > 0 {
        request = request.depth(depth);
    }
    if nodes > 0 {
        request = request.nodes(nodes.into());
    }
    if milliseconds > 0 {
        // This platform has no clock of its own, so a time limit needs the host's.
        let clock = || Duration::from_secs_f64(now() / 1000.0);
        request = request.time(Duration::from_millis(milliseconds.into())).clock(clock);
    }
    let report = Engine::new().search(&request)?;
    let (mv, score) = (report.best_move(), report.score().value());
    Ok(format!("move {mv}, score {score}, depth {}, nodes {}", report.depth(), report.nodes()))
}

fn fen() -> Result<String, Box<dyn Error>> {
    let mut buffer = [0; MAX_FEN_BYTES];
    // SAFETY: the host writes only inside the buffer, and only during the call.
    let len = unsafe { read_fen(buffer.as_mut_ptr(), buffer.len()) };
    let bytes = buffer.get(..len).ok_or("the FEN is too long")?;
    Ok(str::from_utf8(bytes)?.to_owned())
}
