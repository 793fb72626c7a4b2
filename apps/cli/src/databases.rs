//! `--db`: which endgame databases a command uses.

use crate::options::all_cores;
use anyhow::{Context, Result, bail};
use crownhead::Position;
use crownhead::endgames::{Build, DatabaseErrorKind, Databases};
use crownhead_match::tell;
use std::path::{Path, PathBuf};
use std::{env, sync::Arc};

/// Endings with this many pieces need no set-up: they are built in about a second.
const INSTANT_PIECES: usize = 4;
/// A search from more pieces than this gains too little from those endings to wait for them.
const NEAR_AN_ENDING: usize = 10;

/// Databases as engines take them, or none.
pub(crate) type Shared = Option<Arc<Databases>>;

/// `--db`
#[derive(Debug, clap::Args)]
pub(crate) struct Db {
    /// The folder of endgame databases, or none [default: $CROWNHEAD_DB, else in the data folder]
    #[arg(long, value_name = "DIR")]
    db: Option<PathBuf>,
}

enum Choice {
    None,
    Given(PathBuf),
    /// In the platform's data folder, if it has one.
    Usual(Option<PathBuf>),
}

impl Db {
    /// The databases to play with. Unless they are turned off, they cover four pieces at least.
    pub(crate) fn open(&self) -> Result<Shared> {
        self.open_with(true)
    }

    /// The databases for searching one position. Far from an ending, nothing is built for it.
    pub(crate) fn open_for(&self, position: Position) -> Result<Shared> {
        if position.board().occupied().len() <= NEAR_AN_ENDING {
            self.open()
        } else {
            self.open_with(false)
        }
    }

    /// The folder, for a command that works on the files themselves.
    pub(crate) fn folder(&self) -> Result<PathBuf> {
        match self.choice() {
            Choice::None => bail!("this command needs a folder, and the databases are set to none"),
            Choice::Given(folder) => Ok(folder),
            Choice::Usual(folder) => folder.context("there is no data folder; give one with --db"),
        }
    }

    /// What the command line says, if anything.
    pub(crate) fn given(&self) -> Option<&Path> {
        self.db.as_deref()
    }

    fn choice(&self) -> Choice {
        let from_environment = || env::var_os("CROWNHEAD_DB").filter(|value| !value.is_empty());
        match self.db.clone().or_else(|| from_environment().map(PathBuf::from)) {
            Some(folder) if folder.as_os_str() == "none" => Choice::None,
            Some(folder) => Choice::Given(folder),
            None => Choice::Usual(
                dirs::data_local_dir().map(|data| data.join("crownhead").join("endgames")),
            ),
        }
    }

    fn open_with(&self, build: bool) -> Result<Shared> {
        let databases = match self.choice() {
            Choice::None => return Ok(None),
            Choice::Given(folder) => open_given(&folder)?,
            Choice::Usual(Some(folder)) => open_usual(&folder, build)?,
            Choice::Usual(None) => Databases::default(),
        };
        let lacking = build && !databases.is_complete(INSTANT_PIECES);
        let databases = if lacking { instant().in_memory_beside(databases)? } else { databases };
        Ok(Some(Arc::new(databases)))
    }
}

fn instant() -> Build {
    Build::new(INSTANT_PIECES).threads(all_cores())
}

/// A folder that the user names is only read, and a mistake in the name must not go unnoticed.
fn open_given(folder: &Path) -> Result<Databases> {
    let databases = Databases::open(folder)?;
    if databases.max_pieces() == 0 {
        tell(format_args!("warning: there are no databases in {}", folder.display()));
    }
    Ok(databases)
}

/// The usual folder is also a cache, and it is no error if that cannot be written.
fn open_usual(folder: &Path, build: bool) -> Result<Databases> {
    let found = if folder.is_dir() { Databases::open(folder)? } else { Databases::default() };
    if !build || found.is_complete(INSTANT_PIECES) {
        return Ok(found);
    }
    match instant().in_folder(folder) {
        Err(error) if error.kind() == DatabaseErrorKind::Io => Ok(found),
        built => Ok(built?),
    }
}
