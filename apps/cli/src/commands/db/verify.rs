//! `crownhead db verify`

use crate::numbers::grouped;
use crate::{databases::Db, options::BatchThreads, output::Output};
use crownhead::endgames::{DatabaseErrorKind, Verify};
use crownhead_host::{Progress, interrupt};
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
        let (bar, mut slice) = (Progress::new("Verifying"), None);
        let positions = Verify::new(pieces)
            .threads(self.threads.count())
            .control(&interrupt::catch())
            .run_with(&databases, |progress| {
                slice = progress.slice();
                bar.set(progress.share());
            });
        let positions = match (positions, slice) {
            (Err(error), Some(slice)) if error.kind() == DatabaseErrorKind::Stopped => {
                anyhow::bail!("interrupted in {slice}, with no fault in the slices before it")
            }
            (positions, _) => positions?,
        };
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
