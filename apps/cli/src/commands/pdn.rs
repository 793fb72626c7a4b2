//! `crownhead pdn check` and `crownhead pdn format`

use crate::files::{Games, Rewrite, Tally};
use crate::{numbers, output::Output};
use anyhow::Result;
use crownhead::pdn::{BadGame, Record};
use crownhead_host::Progress;
use serde_json::{Value, json};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// Replay every game, and report the bad ones
    Check {
        /// The PDN files, or - for standard input
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Write the games again as PDN 3.0, and the bad ones as they stand
    Format(Rewrite),
}

impl Command {
    pub(crate) fn run(self, output: &mut Output) -> Result<()> {
        let mut tally = Tally::default();
        match self {
            Self::Check { files } => {
                files.iter().try_for_each(|path| check(path, &mut tally, output))?;
            }
            Self::Format(rewrite) => tally = rewrite.format(output)?,
        }
        tally.verdict()
    }
}

fn check(path: &Path, tally: &mut Tally, output: &mut Output) -> Result<()> {
    let (mut input, before) = (Games::open(path)?, *tally);
    let (wants_json, mut out) = (output.wants_json(), BufWriter::new(output));
    let progress = (!wants_json).then(|| Progress::new("Checking"));
    while let Some(game) = input.next_game()? {
        tally.count(game.is_ok(), &mut input, progress.as_ref());
        match (&progress, game) {
            (None, game) => {
                let line = to_json(input.name(), tally.games - before.games, &game);
                writeln!(out, "{line}")?;
            }
            (Some(progress), Err(bad)) => {
                progress.suspend(|| writeln!(out, "{}: {bad}", input.name()).and(out.flush()))?;
            }
            (Some(_), Ok(_)) => {}
        }
        if input.is_stream() {
            out.flush()?;
        }
    }
    if let Some(progress) = progress {
        drop(progress);
        let games = numbers::counted(tally.games - before.games, "game");
        writeln!(
            out,
            "{}: {games}, {} bad",
            input.name(),
            numbers::grouped(tally.bad - before.bad)
        )?;
    }
    Ok(out.flush()?)
}

fn to_json(file: &str, number: u64, game: &Result<Record, BadGame>) -> Value {
    match game {
        Ok(record) => json!({
            "game": number,
            "plies": record.main_line().moves().count(),
            "final": record.main_line().end(),
            "error": null,
            "line": null,
            "column": null,
            "result": record.result().to_string(),
            "file": file,
        }),
        Err(bad) => json!({
            "game": number,
            "plies": 0,
            "final": null,
            "error": bad.to_string(),
            "line": bad.line(),
            "column": bad.column(),
            "result": null,
            "file": file,
        }),
    }
}
