//! `crownhead db build`

use crate::numbers::grouped;
use crate::{databases::Db, options::BatchThreads, output::Output};
use crownhead::endgames::Build;
use crownhead_host::{Progress, interrupt, tell};
use serde_json::json;
use std::io::Write;
use std::{mem, time::Instant};

#[derive(Debug, clap::Args)]
pub(crate) struct Arguments {
    /// The most pieces on the board: 2 to 6 on any computer, 7 or 8 on a very large one
    #[arg(long, value_name = "N", value_parser = super::pieces())]
    pieces: usize,
    #[command(flatten)]
    db: Db,
    #[command(flatten)]
    threads: BatchThreads,
}

impl Arguments {
    pub(crate) fn run(self, output: &mut Output) -> anyhow::Result<()> {
        let (folder, began) = (self.db.folder().path()?.to_owned(), Instant::now());
        let (bar, mut built, mut waited) = (Progress::new("Building"), 0, false);
        let build =
            Build::new(self.pieces).threads(self.threads.count()).control(&interrupt::catch());
        let built_in_folder = build.in_folder_with(&folder, |progress| {
            built = progress.total();
            if progress.slice().is_some() {
                bar.set(progress.share());
            } else if !mem::replace(&mut waited, true) {
                tell(format_args!("Waiting for another build in {}", folder.display()));
            }
        });
        anyhow::ensure!(
            built_in_folder.is_ok() || !interrupt::was_pressed(),
            "interrupted; the finished files are kept, and the same command goes on from them"
        );
        let databases = built_in_folder?;
        let seconds = began.elapsed().as_secs_f64();
        drop(bar);

        if output.wants_json() {
            return Ok(output.json(&json!({
                "pieces": self.pieces,
                "folder": folder.to_string_lossy(),
                "positions_built": built,
                "wdl_bytes": databases.verdict_bytes(),
                "distance_bytes": databases.distance_bytes(),
                "seconds": seconds,
            }))?);
        }
        match built {
            0 => {
                writeln!(output, "All endings of up to {} pieces are already built.", self.pieces)?
            }
            _ => writeln!(output, "Built {} positions in {seconds:.1} s.", grouped(built))?,
        }
        Ok(writeln!(output, "{}: {}", folder.display(), super::sizes(&databases))?)
    }
}
