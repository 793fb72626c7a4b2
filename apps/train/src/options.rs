//! The command line.

use std::num::NonZero;
use std::path::PathBuf;

/// Learns an evaluation by self-play: play, label, fit, test, and repeat.
///
/// The best weights so far are in FOLDER/best.bin. Run the same command again to resume, or one
/// with more generations and other options to go on.
#[derive(Debug, clap::Parser)]
pub(crate) struct Options {
    /// Where games and networks are kept
    pub(crate) folder: PathBuf,
    /// Stop when the folder holds this many generations
    #[arg(long, value_name = "N", default_value_t = 20)]
    pub(crate) generations: u32,
    /// Shards of games that each generation plays
    #[arg(long, value_name = "N", default_value = "20")]
    pub(crate) shards: NonZero<u32>,
    /// Games in a shard
    #[arg(long, value_name = "N", default_value = "500")]
    pub(crate) games: NonZero<u32>,
    /// Nodes searched for each move of those games
    #[arg(long, value_name = "N", default_value_t = 1000)]
    pub(crate) nodes: u64,
    /// Fit to the games of this many of the latest generations
    #[arg(long, value_name = "N", default_value = "4")]
    pub(crate) window: NonZero<u32>,
    /// Passes over those games
    #[arg(long, value_name = "N", default_value = "2")]
    pub(crate) epochs: NonZero<u32>,
    /// The learning rate, which falls to zero in the course of each fit
    #[arg(long, value_name = "R", default_value_t = 0.002)]
    pub(crate) rate: f32,
    /// Pairs of games between the candidate and the best
    #[arg(long, value_name = "N", default_value = "200")]
    pub(crate) test_pairs: NonZero<u32>,
    /// A folder of endgame databases to label endings with [default: four pieces, built in memory]
    #[arg(long, value_name = "DIR")]
    pub(crate) db: Option<PathBuf>,
    /// Start a new folder from these weights [default: from random ones]
    #[arg(long, value_name = "FILE")]
    pub(crate) from: Option<PathBuf>,
    /// Everything random follows from this
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub(crate) seed: u64,
    /// Threads to play on [default: all cores]
    #[arg(long, value_name = "N")]
    pub(crate) threads: Option<NonZero<usize>>,
}
