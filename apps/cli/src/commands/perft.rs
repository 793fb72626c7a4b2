//! `crownhead perft`

use crate::options::{BackendChoice, BatchThreads, Fen};
use crate::{numbers, output::Output, progress::Progress};
use crownhead::perft::Perft;
use serde_json::{Value, json};
use std::{io::Write, time::Instant};

#[derive(Debug, clap::Args)]
pub(crate) struct Arguments {
    /// Plies to count to, 0 to 128
    depth: u32,
    #[command(flatten)]
    fen: Fen,
    /// Also give the count below each first move
    #[arg(long)]
    divide: bool,
    /// Count routes with the same start, end and captured pieces once
    #[arg(long)]
    merge_routes: bool,
    /// Use an exact hash table of this size [default: none]
    #[arg(long, value_name = "MIB")]
    hash: Option<usize>,
    #[command(flatten)]
    threads: BatchThreads,
    #[command(flatten)]
    backend: BackendChoice,
}

impl Arguments {
    pub(crate) fn run(self, output: &mut Output) -> anyhow::Result<()> {
        let position = self.fen.position()?;
        let began = Instant::now();
        let progress = Progress::new("Counting");
        let count = self.perft().run_with(position, |share| progress.set(share))?;
        let time = began.elapsed();
        drop(progress);

        let mut divide = if self.divide { count.divide().to_vec() } else { Vec::new() };
        divide.sort_by(|a, b| a.0.path().cmp(b.0.path()));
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
        writeln!(output, "perft {} = {}", self.depth, count.nodes())?;
        let (rate, threads) =
            (numbers::rate(count.nodes() as f64, time), numbers::threads(self.threads.count()));
        let (seconds, backend) = (time.as_secs_f64(), count.backend());
        Ok(writeln!(output, "{seconds:.3} s, {rate} leaves a second ({backend}, {threads})")?)
    }

    fn perft(&self) -> Perft {
        let perft = Perft::new(self.depth)
            .merge_routes(self.merge_routes)
            .threads(self.threads.count())
            .backend(self.backend.backend);
        self.hash.into_iter().fold(perft, Perft::hash_mib)
    }
}
