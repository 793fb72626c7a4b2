//! `crownhead annotate`

mod graph;
mod notes;
mod verdict;

use crate::engine::EngineOptions;
use crate::files::{self, Destination, Games, Rewrite};
use crate::limits::Limits;
use crate::{diagram, numbers, options, output::Output};
use anyhow::{Result, bail, ensure};
use crownhead_host::{Progress, tell};
use graph::Graph;
use std::io::Write;
use std::path::PathBuf;
use verdict::{Analyst, Verdict};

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
        let limit = |request| self.limits.apply(request);
        let mut analyst = Analyst { engine: self.engine.open()?, limit: &limit };

        let tally = self.files.run(output, None, |number, record, keys| {
            if self.game.is_some_and(|wanted| wanted != number) {
                return Ok(());
            }
            let label = format!("Game {number}{of_all}");
            let verdicts = analyst.judge(record.main_line(), Progress::new(&label))?;
            notes::add(record, &verdicts)?;
            keys.insert("moves".into(), verdicts.iter().map(Verdict::to_json).collect());
            if graph_file.is_some() {
                graph.add(number, &diagram::title(record), &verdicts);
            }
            let marked = verdicts.iter().filter(|verdict| verdict.mistake().is_some()).count();
            let moves = numbers::counted(verdicts.len() as u64, "move");
            tell(format_args!("{label}: {moves}, {marked} marked"));
            Ok(())
        })?;
        self.check_game(tally.games)?;
        if let Some(mut file) = graph_file {
            file.write_all(graph.to_svg().as_bytes())?;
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
