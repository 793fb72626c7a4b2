//! `crownhead perft DEPTH`

use super::Means;
use crate::{numbers, options::Fen, output::Output};
use crownhead_host::Progress;
use serde_json::{Value, json};
use std::{io::Write, time::Instant};

#[derive(Debug, Default, PartialEq, clap::Args)]
#[group(skip)]
pub(super) struct Arguments {
    /// Plies to count to, 0 to 128
    #[arg(required = true, value_parser = super::plies())]
    depth: Option<u32>,
    #[command(flatten)]
    fen: Fen,
    /// Also give the count below each first move
    #[arg(long)]
    divide: bool,
    /// Count routes with the same start, end and captured pieces once
    #[arg(long)]
    merge_routes: bool,
    #[command(flatten)]
    means: Means,
}

impl Arguments {
    pub(super) fn run(self, output: &mut Output) -> anyhow::Result<()> {
        let depth = self.depth.expect("clap requires a depth when there is no command");
        let (position, perft) = (self.fen.position()?, self.means.perft(depth, self.merge_routes));
        let began = Instant::now();
        let progress = Progress::new("Counting");
        let count = perft.run_with(position, |share| progress.set(share))?;
        let time = began.elapsed();
        drop(progress);

        let mut divide = if self.divide { count.divide().to_vec() } else { Vec::new() };
        divide.sort();
        if output.wants_json() {
            let (nodes, backend) = (count.nodes(), count.backend());
            let mut report =
                json!({ "nodes": nodes, "seconds": time.as_secs_f64(), "backend": backend });
            if self.divide {
                let entries = divide
                    .iter()
                    .map(|(mv, nodes)| json!({ "move": mv.to_string(), "nodes": nodes }));
                report["divide"] = entries.collect::<Value>();
            }
            return Ok(output.json(&report)?);
        }
        for (mv, nodes) in divide {
            writeln!(output, "{mv:<12} {nodes}")?;
        }
        writeln!(output, "perft {depth} = {}", count.nodes())?;
        let rate = numbers::rate(count.nodes() as f64, time);
        let threads = numbers::threads(self.means.threads.count());
        let (seconds, backend) = (time.as_secs_f64(), count.backend());
        Ok(writeln!(output, "{seconds:.3} s, {rate} leaves a second ({backend}, {threads})")?)
    }
}
