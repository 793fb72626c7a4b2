//! A search on several threads: starting the helpers, pooling their results, and calling them off.

use super::deepening::Deepening;
use super::worker::{Memory, Shared, Worker};
use super::{report::Report, root::RootMove, units::Depth};
use crate::{Move, ThreadError};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::{panic, thread};

/// Room for the deepest line in a build without optimisation.
const STACK_BYTES: usize = 8 << 20;

/// Searches on this thread, and on one more for each of the `helpers`.
pub(super) fn search<'a>(
    shared: &'a Shared<'a>,
    memory: &'a mut Memory,
    helpers: &'a mut [Memory],
    candidates: &[Move],
    on_iteration: &mut dyn FnMut(&Report),
) -> Result<Report, ThreadError> {
    let ranking = Mutex::new(Vec::new());
    let pool = |depth: Depth, moves: &mut Vec<RootMove>| {
        let mut ranking = ranking.lock().unwrap_or_else(PoisonError::into_inner);
        let deepest = Depth(shared.deepest.fetch_max(depth.0, Relaxed));
        if depth > deepest {
            ranking.clone_from(moves);
        } else if depth < deepest {
            moves.clone_from(&ranking);
        }
        depth.max(deepest)
    };
    let deepening = |memory| Deepening::new(Worker::new(shared, memory), candidates, &pool);
    thread::scope(|scope| {
        let finish = FinishOnDrop(&shared.finished);
        let spawn = |memory| {
            thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, move || deepening(memory).help())
                .map_err(|error| ThreadError::Spawn(error.to_string()))
        };
        // Starting very many threads takes time of its own.
        let needed = helpers.iter_mut().take_while(|_| !shared.timer.is_up());
        let helpers: Vec<_> = needed.map(spawn).collect::<Result<_, _>>()?;
        let recall = || {
            drop(finish);
            let results = helpers.into_iter().map(|helper| helper.join());
            results
                .map(|result| result.unwrap_or_else(|cause| panic::resume_unwind(cause)))
                .collect()
        };
        Ok(deepening(memory).lead(on_iteration, recall))
    })
}

/// Calls the helpers off however the lead's search ends, even by a panic in the user's callback.
struct FinishOnDrop<'a>(&'a AtomicBool);

impl Drop for FinishOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
