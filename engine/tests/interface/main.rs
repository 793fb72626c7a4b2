//! What a release promises of its types: their traits, and their stored forms.

#![cfg(all(feature = "endgames", feature = "pdn"))]

#[cfg(feature = "serde")]
mod forms;
mod traits;
