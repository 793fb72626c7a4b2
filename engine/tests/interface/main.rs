//! What a release promises of its types: their traits, their stored forms, and no panic.

#![cfg(all(feature = "endgames", feature = "pdn"))]

mod extremes;
#[cfg(feature = "serde")]
mod forms;
mod released;
mod traits;

fn position(fen: &str) -> crownhead::Position {
    fen.parse().unwrap()
}
