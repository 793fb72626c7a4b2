//! `--threads`, `--hash`, `--weights`, `--db` and `--book`: the engine of a command that searches.

use crate::databases::{Db, Shared};
use crate::options;
use anyhow::Result;
use crownhead::{Position, book::Book, eval::Weights, search::Engine};
use crownhead_protocols::{Searcher, open_book, open_weights};
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub(crate) struct EngineOptions {
    /// Threads to search on, 1 to 1024
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = options::threads())]
    threads: usize,
    /// The size of the hash table
    #[arg(long, value_name = "MIB", value_parser = options::hash_mib())]
    #[arg(default_value_t = Searcher::DEFAULT_HASH_MIB)]
    hash: usize,
    #[command(flatten)]
    weights: WeightsChoice,
    #[command(flatten)]
    db: Db,
}

impl EngineOptions {
    /// An engine for whole games.
    pub(crate) fn open(&self) -> Result<Engine> {
        self.open_with(Db::open)
    }

    /// An engine for one position.
    pub(crate) fn open_for(&self, position: Position) -> Result<Engine> {
        self.open_with(|db| db.open_for(position))
    }

    fn open_with(&self, databases: impl FnOnce(&Db) -> Result<Shared>) -> Result<Engine> {
        let mut engine = Engine::new();
        engine.set_threads(self.threads)?;
        engine.set_weights(self.weights.open()?);
        engine.set_databases(databases(&self.db)?)?;
        // Last, because each of the others clears the table.
        engine.set_hash_mib(self.hash)?;
        Ok(engine)
    }
}

/// `--weights`
#[derive(Debug, clap::Args)]
pub(crate) struct WeightsChoice {
    /// Evaluate with the weights in this file
    #[arg(long, value_name = "FILE", value_parser = options::named_file())]
    #[arg(default_value = Searcher::BUILTIN)]
    weights: PathBuf,
}

impl WeightsChoice {
    pub(crate) fn open(&self) -> Result<Weights> {
        open_weights(&self.weights)
    }
}

/// `--book`
#[derive(Debug, clap::Args)]
pub(crate) struct BookChoice {
    /// An opening book from `book build`, or 0 for none
    #[arg(long, value_name = "FILE", value_parser = options::named_file())]
    #[arg(default_value = Searcher::BUILTIN)]
    book: PathBuf,
}

impl BookChoice {
    pub(crate) fn open(&self) -> Result<Option<Book>> {
        open_book(&self.book)
    }
}
