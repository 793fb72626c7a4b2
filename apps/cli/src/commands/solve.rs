//! `crownhead solve`

use super::proof::{claim, claim_json, write_pdn};
use crate::files::{Destination, is_same};
use crate::options::{self, BatchThreads, Fen};
use crate::{databases::Db, numbers, output::Output};
use anyhow::{Context, Result};
use crownhead::search::{Limits, Request};
use crownhead::solver::{Solution, Solver};
use crownhead::{Position, proof::Proof};
use crownhead_host::{Progress, interrupt, seconds, tell};
use std::fs::File;
use std::io::{BufReader, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// A kill loses at most this much of a proof that has a checkpoint.
const BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(600);

#[derive(Debug, clap::Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    fen: Fen,
    #[command(flatten)]
    db: Db,
    /// Give up after this long [default: go on until Ctrl-C, or until the hash table is full]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Give up after this many positions
    #[arg(long, value_name = "N", value_parser = options::positive())]
    nodes: Option<u64>,
    #[command(flatten)]
    threads: BatchThreads,
    /// The memory to search in
    #[arg(long, value_name = "MIB", default_value_t = 1024, value_parser = options::hash_mib())]
    hash: usize,
    /// Write a certificate of the result, or of the bound, to this file
    #[arg(long, value_name = "FILE", value_parser = options::named_file())]
    proof: Option<PathBuf>,
    /// Write the proof's main lines to this file
    #[arg(long, value_name = "FILE", value_parser = options::named_file())]
    pdn: Option<PathBuf>,
    /// Keep the work in this file, every ten minutes and at the end, and go on from it if it is there
    #[arg(long, value_name = "FILE", value_parser = options::named_file())]
    checkpoint: Option<PathBuf>,
}

impl Arguments {
    pub(crate) fn run(self, output: &mut Output) -> Result<()> {
        let position = self.fen.position()?;
        let (proof_file, pdn_file) = self.destinations()?;
        let mut solver = Solver::new();
        solver.set_threads(self.threads.count())?;
        solver.set_hash_mib(self.hash)?;
        solver.set_databases(self.db.open()?)?;
        if let Some(path) = self.checkpoint.as_deref().filter(|path| path.exists()) {
            restore(&mut solver, position, path)
                .with_context(|| format!("cannot go on from {}", path.display()))?;
        }

        let began = Instant::now();
        let (solution, nodes) = self.solve(&mut solver, position, began)?;
        let seconds = began.elapsed().as_secs_f64();
        self.explain(&solution);
        if let (Some(proof), Some(mut file)) = (solution.proof(), proof_file) {
            write!(file, "{proof}")?;
            file.finish()?;
        }
        if let (Some(proof), Some(file)) = (solution.proof(), pdn_file) {
            write_pdn(proof, file)?;
        }

        let bounds = [solution.at_least(), solution.at_most()];
        let positions = solution.proof().map(Proof::positions);
        if output.wants_json() {
            let mut report = claim_json(position, bounds, positions);
            report["move"] = serde_json::json!(solution.best_move());
            report["nodes"] = nodes.into();
            report["seconds"] = seconds.into();
            return Ok(output.json(&report)?);
        }
        writeln!(output, "{}", claim(position, bounds))?;
        if let Some(mv) = solution.best_move() {
            let is_proved = solution.at_least() > crownhead::endgames::Verdict::Loss;
            writeln!(output, "{}: {mv}", if is_proved { "Move" } else { "Best try" })?;
        }
        if let Some(positions) = positions {
            let positions = numbers::counted(positions as u64, "position");
            writeln!(output, "The proof has {positions}, and has been checked.")?;
        }
        Ok(writeln!(output, "{} in {seconds:.3} s", numbers::counted(nodes, "node"))?)
    }

    /// Those of `--proof` and `--pdn`. A path that cannot be written is refused before any work.
    fn destinations(&self) -> Result<(Option<Destination>, Option<Destination>)> {
        let paths: Vec<_> =
            [&self.proof, &self.pdn, &self.checkpoint].into_iter().flatten().collect();
        if (0..paths.len()).any(|at| paths[..at].iter().any(|other| is_same(other, paths[at]))) {
            return Err(options::wrong_usage(
                "--proof, --pdn and --checkpoint need different files",
            ));
        }
        let create = |path: &Option<PathBuf>| path.as_deref().map(Destination::create).transpose();
        Ok((create(&self.proof)?, create(&self.pdn)?))
    }

    /// Works in stints, with a checkpoint after each, and counts the nodes of all.
    fn solve(
        &self,
        solver: &mut Solver,
        position: Position,
        began: Instant,
    ) -> Result<(Solution, u64)> {
        let (control, progress, mut nodes) = (interrupt::catch(), Progress::endless("Solving"), 0);
        loop {
            let checkpoint = self.checkpoint.as_deref().map(Destination::create).transpose()?;
            let time_left = self.time.map(|time| time.saturating_sub(began.elapsed()));
            let stint = checkpoint.is_some().then_some(BETWEEN_CHECKPOINTS);
            let limits = Limits::default()
                .with_time(time_left.into_iter().chain(stint).min())
                .with_nodes(self.nodes.map(|most| most - nodes));
            let request = Request::new(position).limits(limits).control(&control);
            let solution = solver.solve_with(&request, |so_far| {
                let known = claim(position, [so_far.at_least(), so_far.at_most()]);
                progress
                    .say(format!("{} nodes. {known}", numbers::grouped(nodes + so_far.nodes())));
            })?;
            nodes += solution.nodes();
            if let Some(mut file) = checkpoint {
                solver.save(&mut file)?;
                file.finish()?;
            }
            if solution.verdict().is_some()
                || solution.is_out_of_room()
                || control.is_stopped()
                || stint.is_none()
                || self.time.is_some_and(|time| began.elapsed() >= time)
                || self.nodes.is_some_and(|most| nodes >= most)
            {
                return Ok((solution, nodes));
            }
        }
    }

    /// Says why there is no result, and how to go on.
    fn explain(&self, solution: &Solution) {
        if solution.verdict().is_some() {
            return;
        }
        if solution.is_out_of_room() {
            tell("The hash table is full. A larger --hash would go further.");
        } else if interrupt::was_pressed() {
            tell("Interrupted. This is the result so far.");
        }
        if let Some(path) = &self.checkpoint {
            tell(format_args!("The same command goes on from {}.", path.display()));
        }
        if solution.proof().is_none() && (self.proof.is_some() || self.pdn.is_some()) {
            tell("Nothing is proved, so no proof is written.");
        }
    }
}

fn restore(solver: &mut Solver, position: Position, path: &Path) -> Result<()> {
    Ok(solver.restore(position, BufReader::new(File::open(path)?))?)
}
