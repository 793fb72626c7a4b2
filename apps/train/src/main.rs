//! Learns the evaluation from the rules, self-play and endgame databases.
//! `docs/training.md` is the manual.

mod contest;
mod fit;
mod folder;
mod generation;
mod gradient;
mod labels;
mod network;
mod options;
mod player;
#[cfg(test)]
mod released;
mod sample;
mod selfplay;
mod weights_file;

use clap::Parser;
use std::process::ExitCode;

fn main() -> ExitCode {
    match generation::train(&options::Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            crownhead_host::tell(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}
