//! `crownhead db verify`

use crate::numbers::grouped;
use crate::{databases::Db, options::BatchThreads, output::Output};
use crownhead::endgames::Verify;
use crownhead_host::Progress;
use serde_json::json;
use std::{io::Write, time::Instant};

#[derive(Debug, clap::Args)]
pub(crate) struct Arguments {
    /// Check only the endings with at most so many pieces [default: all in the folder]
    #[arg(long, value_name = "N", value_parser = super::pieces())]
    pieces: Option<usize>,
    #[command(flatten)]
    db: Db,
    #[command(flatten)]
    threads: BatchThreads,
}

impl Arguments {
    pub(crate) fn run(self, output: &mut Output) -> anyhow::Result<()> {
        let (databases, began) = (self.db.folder().stored()?, Instant::now());
        let pieces = self.pieces.unwrap_or(databases.max_pieces());
        let bar = Progress::new("Verifying");
        let positions = Verify::new(pieces)
            .threads(self.threads.count())
            .run_with(&databases, |progress| bar.set(progress.share()))?;
        let seconds = began.elapsed().as_secs_f64();
        drop(bar);

        if output.wants_json() {
            let report = json!({ "pieces": pieces, "positions": positions, "seconds": seconds });
            return Ok(output.json(&report)?);
        }
        let all = format!("All {} positions of up to {pieces} pieces", grouped(positions));
        Ok(writeln!(output, "{all} agree with their moves ({seconds:.1} s).")?)
    }
}
