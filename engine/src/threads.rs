//! Spreading independent jobs over threads.

use alloc::string::String;
use core::num::NonZero;

/// The most threads that any work may be given.
pub const MAX_THREADS: usize = 1024;

/// Why work cannot run on the threads asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ThreadError {
    /// This number of threads is zero or above the limit.
    #[error("{0} threads is out of range: the limit is 1 to {MAX_THREADS}")]
    OutOfRange(usize),
    /// More than one thread was asked for in a build without the `parallel` feature.
    #[error("more than one thread needs the crate's `parallel` feature")]
    FeatureOff,
    /// The system refused a thread, for this reason.
    #[error("cannot start a thread: {0}")]
    Spawn(String),
}

/// Checks a number of threads against the limit and the build's features.
pub(crate) fn check(count: usize) -> Result<NonZero<usize>, ThreadError> {
    match NonZero::new(count) {
        Some(_) if count > MAX_THREADS => Err(ThreadError::OutOfRange(count)),
        Some(_) if count > 1 && !cfg!(feature = "parallel") => Err(ThreadError::FeatureOff),
        checked => checked.ok_or(ThreadError::OutOfRange(count)),
    }
}

/// A pool of its own, so that nothing is global. With one thread it is just the caller.
#[cfg(feature = "std")]
#[derive(Debug)]
pub(crate) struct Threads {
    #[cfg(feature = "parallel")]
    pool: Option<rayon::ThreadPool>,
}

// A pool outlives a job's panic unharmed. Without these, the `parallel` feature would take both
// traits away from whatever holds one.
#[cfg(feature = "std")]
impl std::panic::UnwindSafe for Threads {}
#[cfg(feature = "std")]
impl std::panic::RefUnwindSafe for Threads {}

#[cfg(feature = "std")]
impl Threads {
    pub(crate) fn new(count: usize) -> Result<Self, ThreadError> {
        check(count)?;
        Ok(Self {
            #[cfg(feature = "parallel")]
            pool: (count > 1)
                .then(|| rayon::ThreadPoolBuilder::new().num_threads(count).build())
                .transpose()
                .map_err(|error| ThreadError::Spawn(error.to_string()))?,
        })
    }

    /// Runs `work` on every job and returns the results in the jobs' order.
    ///
    /// `scratch` makes working memory that is handed from job to job.
    pub(crate) fn map<J: Send, S, R: Send>(
        &self,
        jobs: Vec<J>,
        scratch: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, J) -> R + Sync,
    ) -> Vec<R> {
        #[cfg(feature = "parallel")]
        if let Some(pool) = &self.pool {
            use rayon::prelude::*;
            // Jobs differ in size, so no thread may claim a long run of them.
            let run = jobs.len().div_ceil(64 * pool.current_num_threads());
            let jobs = jobs.into_par_iter().with_max_len(run);
            return pool.install(|| jobs.map_init(&scratch, &work).collect());
        }
        let mut scratch = scratch();
        jobs.into_iter().map(|job| work(&mut scratch, job)).collect()
    }
}
