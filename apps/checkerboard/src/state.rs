//! What lasts between calls.

use anyhow::Result;
use crownhead::Game;
use crownhead::endgames::Databases;
use crownhead_host::DatabaseFolder;
use crownhead_protocols::Searcher;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// CheckerBoard sends commands from its window's thread while another is in `getmove`. So only a
/// search ever waits for the engine's lock, and the other two are held briefly.
#[derive(Debug, Default)]
pub(crate) struct State {
    engine: Mutex<Engine>,
    options: Mutex<Options>,
    /// From `set gamehist`, or else as far as the calls of `getmove` have shown it.
    game: Mutex<Option<Game>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub(crate) hash_mib: usize,
    pub(crate) threads: usize,
    pub(crate) all_scores: bool,
    pub(crate) endgames: Endgames,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Endgames {
    /// Empty for none.
    pub(crate) folder: String,
    pub(crate) enabled: bool,
    pub(crate) max_pieces: usize,
    pub(crate) max_mib: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Engine {
    pub(crate) searcher: Searcher,
    /// What the searcher's databases were opened by, if they have been.
    endgames: Option<Endgames>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl State {
    pub(crate) fn options(&self) -> Options {
        lock(&self.options).clone()
    }

    pub(crate) fn game(&self) -> MutexGuard<'_, Option<Game>> {
        lock(&self.game)
    }

    /// The engine, once no other search is using it, and what became of any options that waited.
    pub(crate) fn engine(&self) -> (MutexGuard<'_, Engine>, Result<()>) {
        let mut engine = lock(&self.engine);
        let mut options = lock(&self.options);
        let applied = engine.resize(&mut options).and(engine.open_endgames(&mut options));
        (engine, applied)
    }

    /// Changes the options. During a search the change waits, and is checked by the next one.
    pub(crate) fn change(&self, change: impl FnOnce(&mut Options) -> Result<()>) -> Result<()> {
        let mut options = lock(&self.options);
        let endgames = options.endgames.clone();
        change(&mut options)?;
        let Ok(mut engine) = self.engine.try_lock() else { return Ok(()) };
        // A bad folder in the environment is no reason to refuse an option that has no part in it.
        if options.endgames == endgames {
            engine.resize(&mut options)
        } else {
            engine.open_endgames(&mut options)
        }
    }
}

/// These put options into effect, and set any that fails back to what is in effect.
impl Engine {
    fn resize(&mut self, options: &mut Options) -> Result<()> {
        let hash = self.searcher.set("hash", &options.hash_mib.to_string());
        let threads = self.searcher.set("threads", &options.threads.to_string());
        (options.hash_mib, options.threads) =
            (self.searcher.engine.hash_mib(), self.searcher.engine.threads());
        hash.and(threads)
    }

    fn open_endgames(&mut self, options: &mut Options) -> Result<()> {
        if self.endgames.as_ref() == Some(&options.endgames) {
            return Ok(());
        }
        let engine = &mut self.searcher.engine;
        let opened = options.endgames.open();
        let used = opened.and_then(|databases| Ok(engine.set_databases(databases.map(Arc::new))?));
        if used.is_ok() {
            self.endgames = Some(options.endgames.clone());
        } else {
            let without_folder = Endgames { folder: String::new(), ..options.endgames.clone() };
            options.endgames = self.endgames.clone().unwrap_or(without_folder);
        }
        used
    }
}

impl Endgames {
    /// As many pieces as are allowed and fit.
    fn open(&self) -> Result<Option<Databases>> {
        if !self.enabled || self.folder.is_empty() {
            return Ok(None);
        }
        let most = DatabaseFolder::Given((&self.folder).into()).stored()?.max_pieces();
        for pieces in (2..=most.min(self.max_pieces)).rev() {
            let databases = Databases::open_up_to(&self.folder, pieces)?;
            if databases.verdict_bytes().div_ceil(1 << 20) <= self.max_mib as u64 {
                return Ok(Some(databases));
            }
        }
        Ok(None)
    }
}

impl Default for Options {
    fn default() -> Self {
        let folder = match DatabaseFolder::find(None) {
            DatabaseFolder::Given(folder) => folder.display().to_string(),
            _ => String::new(),
        };
        Self {
            hash_mib: Searcher::DEFAULT_HASH_MIB,
            threads: 1,
            all_scores: false,
            endgames: Endgames { folder, enabled: true, max_pieces: 24, max_mib: 4096 },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::commands::obey;

    #[test]
    fn a_bad_default_folder_refuses_no_other_option_and_is_reported_by_the_first_search() {
        let state = State::default();
        lock(&state.options).endgames.folder = "no such folder".into();
        assert_eq!(obey(&state, "set hashsize 2").unwrap(), "hashsize is 2");
        assert!(state.engine().1.unwrap_err().to_string().contains("no such folder"));
        assert!(state.engine().1.is_ok());
    }
}
