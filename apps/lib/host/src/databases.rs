//! Where the endgame databases are, and how they are opened.

use crate::progress::tell;
use anyhow::{Context, Result, ensure};
use crownhead::endgames::{Build, DatabaseErrorKind, Databases};
use std::path::{Path, PathBuf};
use std::{env, sync::Arc};

/// Endings with this many pieces need no set-up: they are built in about a second.
const INSTANT_PIECES: usize = 4;

/// The folder that a program takes its databases from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DatabaseFolder {
    /// The databases are turned off.
    None,
    /// The user named it. It is only read, and a mistake in its name must not go unnoticed.
    Given(PathBuf),
    /// It is in the platform's data folder, if there is one, and is also a cache.
    Usual(Option<PathBuf>),
}

impl DatabaseFolder {
    /// The environment variable that names the folder.
    pub const VARIABLE: &str = "CROWNHEAD_DB";

    /// The folder that an option names, or else `CROWNHEAD_DB`, or else the usual one.
    pub fn find(option: Option<&Path>) -> Self {
        let from_environment = || env::var_os(Self::VARIABLE).filter(|value| !value.is_empty());
        match option.map(PathBuf::from).or_else(|| from_environment().map(PathBuf::from)) {
            Some(folder) if folder.as_os_str() == "none" => Self::None,
            Some(folder) => Self::Given(folder),
            None => Self::usual(),
        }
    }

    /// The usual folder, whatever the environment names.
    pub fn usual() -> Self {
        Self::Usual(dirs::data_local_dir().map(|data| data.join("crownhead").join("endgames")))
    }

    /// Its path, for work on the files themselves.
    pub fn path(&self) -> Result<&Path> {
        match self {
            Self::None => anyhow::bail!("this needs a folder, and the databases are set to none"),
            Self::Given(folder) => Ok(folder),
            Self::Usual(folder) => {
                folder.as_deref().context("there is no data folder; give one with --db")
            }
        }
    }

    /// Just what the folder holds, which must be something.
    pub fn stored(&self) -> Result<Databases> {
        let folder = self.path()?;
        let databases = if_any(folder)?;
        ensure!(
            databases.max_pieces() > 0,
            "there are no databases of Crownhead's in {}; `crownhead db build` makes them",
            folder.display()
        );
        with_cache(databases)
    }

    /// The databases to play with. With `build` they cover four pieces at least, unless they are
    /// turned off.
    pub fn open(&self, build: bool) -> Result<Option<Arc<Databases>>> {
        let mut databases = match self {
            Self::None => return Ok(None),
            Self::Given(folder) => Databases::open(folder)?,
            Self::Usual(folder) => folder.as_deref().map_or(Ok(Databases::default()), if_any)?,
        };
        if let (Self::Given(folder), 0) = (self, databases.max_pieces()) {
            tell(format_args!("warning: there are no databases in {}", folder.display()));
        }
        if build && !databases.is_complete(INSTANT_PIECES) {
            let instant = Build::new(INSTANT_PIECES).threads(crate::all_cores());
            let cache = if let Self::Usual(folder) = self { folder.as_deref() } else { None };
            databases = match cache.map(|folder| instant.in_folder(folder)) {
                Some(Ok(cached)) => cached,
                // It is no error if a cache cannot be written.
                Some(Err(error)) if error.kind() != DatabaseErrorKind::Io => Err(error)?,
                _ => instant.in_memory_beside(databases)?,
            };
        }
        Ok(Some(Arc::new(with_cache(databases)?)))
    }
}

fn if_any(folder: &Path) -> Result<Databases> {
    Ok(if folder.exists() { Databases::open(folder)? } else { Databases::default() })
}

/// Gives databases the cache that `CROWNHEAD_DB_CACHE` asks for, if it does.
fn with_cache(databases: Databases) -> Result<Databases> {
    let Some(text) = env::var_os("CROWNHEAD_DB_CACHE").filter(|text| !text.is_empty()) else {
        return Ok(databases);
    };
    let mib = text.to_str().and_then(|text| text.trim().parse().ok());
    let mib =
        mib.with_context(|| format!("CROWNHEAD_DB_CACHE is {text:?}, not a whole number of MiB"))?;
    Ok(databases.with_cache_mib(mib))
}
