//! What lasts between calls.

use anyhow::Result;
use crownhead::Game;
use crownhead_protocols::Searcher;
use std::sync::{Mutex, MutexGuard, PoisonError, TryLockError};

/// CheckerBoard sends commands from its window's thread while another is in `getmove`. So the
/// options have a lock of their own, which is never held while waiting for the searcher's.
#[derive(Debug, Default)]
pub(crate) struct State {
    searcher: Mutex<Searcher>,
    options: Mutex<Options>,
}

#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub(crate) hash_mib: usize,
    pub(crate) threads: usize,
    pub(crate) all_scores: bool,
    /// From `set gamehist`, or else as far as the calls of `getmove` have shown it.
    pub(crate) game: Option<Game>,
}

impl State {
    pub(crate) fn options(&self) -> MutexGuard<'_, Options> {
        self.options.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The searcher, once no other call is using it, with the latest options.
    pub(crate) fn searcher(&self) -> Result<MutexGuard<'_, Searcher>> {
        let mut searcher = self.searcher.lock().unwrap_or_else(PoisonError::into_inner);
        self.options().apply(&mut searcher)?;
        Ok(searcher)
    }

    /// Changes the options. During a search the change waits, and is checked by the next one.
    pub(crate) fn change(&self, change: impl FnOnce(&mut Options) -> Result<()>) -> Result<()> {
        let mut options = self.options();
        let mut changed = options.clone();
        change(&mut changed)?;
        match self.searcher.try_lock() {
            Ok(mut searcher) => changed.apply(&mut searcher)?,
            Err(TryLockError::Poisoned(poisoned)) => changed.apply(&mut poisoned.into_inner())?,
            Err(TryLockError::WouldBlock) => {}
        }
        *options = changed;
        Ok(())
    }
}

impl Options {
    fn apply(&self, searcher: &mut Searcher) -> Result<()> {
        searcher.set("hash", &self.hash_mib.to_string())?;
        searcher.set("threads", &self.threads.to_string())
    }
}

impl Default for Options {
    fn default() -> Self {
        Self { hash_mib: Searcher::DEFAULT_HASH_MIB, threads: 1, all_scores: false, game: None }
    }
}
