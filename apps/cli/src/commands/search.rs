//! `crownhead search`

use crate::options::{self, Fen};
use crate::{engine::EngineOptions, limits::Limits, numbers, output::Output};
use crownhead::search::{Line, Report, Request};
use crownhead::{Control, Move};
use serde_json::{Value, json};
use std::io::{self, Write};

#[derive(Debug, clap::Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    fen: Fen,
    #[command(flatten)]
    limits: Limits<1000>,
    /// Show this many of the best moves
    #[arg(long, value_name = "K", default_value_t = 1)]
    #[arg(value_parser = options::within::<usize>(1..=u32::MAX.into()))]
    lines: usize,
    #[command(flatten)]
    engine: EngineOptions,
}

impl Arguments {
    pub(crate) fn run(self, output: &mut Output) -> anyhow::Result<()> {
        let (position, control) = (self.fen.position()?, Control::new());
        let request =
            Request::new(position).limits(self.limits.get()).lines(self.lines).control(&control);
        let mut engine = self.engine.open_for(position)?;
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
