//! The `crownhead` command, run as a program.

mod counting;
mod endgames;
mod games;
mod jobs;
mod mishaps;
mod program;
mod protocols;
mod released;
mod solving;
mod usage;
mod variant_counts;
mod variants;
