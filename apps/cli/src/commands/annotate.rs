//! `crownhead annotate`

use crate::engine::EngineOptions;
use crate::files::{self, Destination, Games, Rewrite};
use crate::limits::Limits;
use crate::{numbers, options, output::Output};
use anyhow::{Result, bail, ensure};
use crownhead::review::{Judgement, Reviewer};
use crownhead::svg::Graph;
use crownhead_host::{Progress, tell};
use serde_json::{Value, json};
use std::io::Write;
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    files: Rewrite,
    /// Annotate only the game with this number, and write the others without new notes
    #[arg(long, value_name = "N", value_parser = options::positive())]
    game: Option<u64>,
    /// Draw the score through each annotated game in this SVG file
    #[arg(long, value_name = "FILE", value_parser = options::named_file())]
    graph: Option<PathBuf>,
    #[command(flatten)]
    limits: Limits<100>,
    #[command(flatten)]
    engine: EngineOptions,
}

impl Arguments {
    pub(crate) fn run(self, output: &mut Output) -> Result<()> {
        let (mut graph, graph_file) = (Graph::default(), self.graph_file()?);
        let count = self.count_games()?;
        count.map_or(Ok(()), |count| self.check_game(count))?;
        let of_all = count.map(|count| format!(" of {count}")).unwrap_or_default();
        let mut engine = self.engine.open()?;

        let tally = self.files.run(output, None, |number, record, keys| {
            if self.game.is_some_and(|wanted| wanted != number) {
                return Ok(());
            }
            let label = format!("Game {number}{of_all}");
            let (reviewer, progress) = (Reviewer::from(record.main_line()), Progress::new(&label));
            let review = reviewer.limits(self.limits.get()).run_with(&mut engine, |so_far| {
                progress.set(so_far.judgements().len() as f64 / so_far.plies() as f64);
            })?;
            drop(progress);
            review.annotate(record);
            keys.insert("moves".into(), review.judgements().map(to_json).collect());
            if graph_file.is_some() {
                let title = record.title();
                let colon = if title.is_empty() { "" } else { ": " };
                graph.add(&format!("Game {number}{colon}{title}"), &review);
            }
            let marked = review.judgements().filter_map(Judgement::mark).count();
            let moves = numbers::counted(review.plies() as u64, "move");
            tell(format_args!("{label}: {moves}, {marked} marked"));
            Ok(())
        })?;
        self.check_game(tally.games)?;
        if let Some(mut file) = graph_file {
            file.write_all(graph.to_string().as_bytes())?;
            file.finish()?;
        }
        tally.verdict()
    }

    fn check_game(&self, count: u64) -> Result<()> {
        let missing = self.game.filter(|wanted| *wanted > count);
        missing.map_or(Ok(()), |wanted| bail!("there is no game {wanted}: the input has {count}"))
    }

    fn graph_file(&self) -> Result<Option<Destination>> {
        let Some(path) = &self.graph else { return Ok(None) };
        let mut games = self.files.output.iter().chain([&self.files.file]);
        let is_taken = games.any(|other| files::is_same(other, path));
        ensure!(!is_taken, "the graph would replace the games in {}", path.display());
        Destination::create(path).map(Some)
    }

    /// Reading a file twice costs nothing beside searching it.
    fn count_games(&self) -> Result<Option<u64>> {
        if !self.files.file.is_file() {
            return Ok(None);
        }
        let (mut input, mut count) = (Games::open(&self.files.file)?, 0);
        while input.next_game()?.is_some() {
            count += 1;
        }
        Ok(Some(count))
    }
}

fn to_json(judgement: &Judgement) -> Value {
    json!({
        "move": judgement.played(),
        "score": judgement.score().value(),
        "mark": judgement.mark().map(|mark| mark.to_string()),
        "best": judgement.best_line()[0],
        "best_score": judgement.best_score().value(),
    })
}
