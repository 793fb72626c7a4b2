//! Pictures as SVG: a board, and the score through a game. Each one's `Display` is a whole file.
//!
//! They use shapes for everything but words, so they need no special font, and a title stays text
//! whatever it holds.

mod diagram;
mod document;
#[cfg(feature = "review")]
mod graph;

pub use diagram::Diagram;
#[cfg(feature = "review")]
pub use graph::Graph;
