//! `--depth`, `--nodes` and `--time`: when a search stops.

use crate::options;
use crownhead::search::{self, MAX_DEPTH};
use crownhead_host::seconds;
use std::time::Duration;

/// With none of the three, a search takes `USUAL_MILLIS`.
#[derive(Debug, clap::Args)]
pub(crate) struct Limits<const USUAL_MILLIS: u64> {
    /// Stop a search after this many plies, 1 to 120
    #[arg(long, value_name = "D", value_parser = options::within::<u32>(1..=MAX_DEPTH.into()))]
    depth: Option<u32>,
    /// Stop a search after this many positions
    #[arg(long, value_name = "N", value_parser = options::positive())]
    nodes: Option<u64>,
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help = format!(
        "Stop a search after this long [default: {}, if there is no other limit]",
        USUAL_MILLIS as f64 / 1000.0
    ))]
    time: Option<Duration>,
}

impl<const USUAL_MILLIS: u64> Limits<USUAL_MILLIS> {
    pub(crate) fn get(&self) -> search::Limits {
        let unlimited = self.depth.is_none() && self.nodes.is_none();
        let time = self.time.or(unlimited.then_some(Duration::from_millis(USUAL_MILLIS)));
        search::Limits::default().with_depth(self.depth).with_nodes(self.nodes).with_time(time)
    }
}
