//! `crownhead search`

use crate::{databases::Db, numbers, output::Output};
use crate::{limits::Limits, options::Fen};
use crownhead::Control;
use crownhead::search::{Engine, Line, Report, Request};
use crownhead::{Move, eval::Weights};
use serde_json::{Value, json};
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    fen: Fen,
    #[command(flatten)]
    limits: Limits<1000>,
    /// Threads to search on
    #[arg(long, value_name = "N", default_value_t = 1)]
    threads: usize,
    /// The size of the hash table
    #[arg(long, value_name = "MIB", default_value_t = 32)]
    hash: usize,
    /// Show this many of the best moves
    #[arg(long, value_name = "K", default_value_t = 1)]
    lines: usize,
    /// Evaluate with the weights in this file [default: the built-in ones]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    #[command(flatten)]
    db: Db,
}

impl Arguments {
    pub(crate) fn run(self, output: &mut Output) -> anyhow::Result<()> {
        let (position, control) = (self.fen.position()?, Control::new());
        let request = self.limits.apply(Request::new(position).lines(self.lines).control(&control));
        let mut engine = Engine::new();
        engine.set_threads(self.threads)?;
        if let Some(path) = &self.weights {
            engine.set_weights(Weights::load(path)?);
        }
        engine.set_databases(self.db.open_for(position)?)?;
        engine.set_hash_mib(self.hash)?;
        if output.wants_json() {
            return Ok(output.json(&to_json(&engine.search(&request)?))?);
        }

        let (mut written, mut first) = (Ok(()), true);
        let report = engine.search_with(&request, |iteration| {
            if let Err(error) = write_iteration(output, iteration, std::mem::take(&mut first)) {
                written = Err(error);
                control.stop();
            }
        })?;
        written?;
        let (nodes, time) = (report.nodes(), report.elapsed());
        writeln!(
            output,
            "\nBest move: {} ({} for {})",
            report.best_move(),
            report.score(),
            position.turn()
        )?;
        let (rate, nodes) = (numbers::rate(nodes as f64, time), numbers::grouped(nodes));
        Ok(writeln!(output, "{nodes} nodes in {:.3} s, {rate} a second", time.as_secs_f64())?)
    }
}

fn paths(line: &Line) -> Vec<String> {
    line.moves().iter().map(Move::to_string).collect()
}

fn write_iteration(output: &mut Output, report: &Report, with_heading: bool) -> io::Result<()> {
    if with_heading {
        writeln!(output, "depth        score  seconds          nodes  line")?;
    }
    let (depth, seconds, nodes) =
        (report.depth(), report.elapsed().as_secs_f64(), numbers::grouped(report.nodes()));
    for line in report.lines() {
        let (score, moves) = (line.score(), paths(line).join(" "));
        writeln!(output, "{depth:>5} {score:>12} {seconds:>8.3} {nodes:>14}  {moves}")?;
    }
    Ok(())
}

fn to_json(report: &Report) -> Value {
    let line = |line: &Line| {
        let (pv, score) = (paths(line), line.score());
        json!({ "move": pv[0], "score": score.value(), "win_in": score.win_in(), "pv": pv })
    };
    let mut value = line(&report.lines()[0]);
    value["depth"] = report.depth().into();
    value["nodes"] = report.nodes().into();
    value["seconds"] = report.elapsed().as_secs_f64().into();
    value["lines"] = report.lines().iter().map(line).collect();
    value
}
