//! Runs the databases' hot loops on every thread, with the best instructions that the CPU has.

use super::error::{Error, Problem};
use crate::cpu::{Cpu, Isa, Kernel};
use crate::threads::Threads;

/// Calls `work`, an `#[inline(always)]` closure, with the CPU's instructions enabled.
#[inline(always)]
pub(super) fn accelerated<R>(cpu: Cpu, work: impl FnOnce() -> R) -> R {
    struct Work<F>(F);

    impl<R, F: FnOnce() -> R> Kernel for Work<F> {
        type Output = R;

        #[inline(always)]
        fn run<I: Isa>(self, _: I) -> R {
            self.0()
        }
    }

    cpu.run(Work(work))
}

pub(super) struct Workers {
    threads: Threads,
    cpu: Cpu,
}

impl Workers {
    pub(super) fn new(threads: usize) -> Result<Self, Error> {
        let threads = Threads::new(threads).map_err(Problem::Threads)?;
        Ok(Self { threads, cpu: Cpu::best_up_to_avx2() })
    }

    /// The results of `work`, an `#[inline(always)]` closure, in the order of the tasks.
    pub(super) fn map<T: Send, R: Send>(
        &self,
        tasks: Vec<T>,
        work: impl Fn(T) -> R + Sync,
    ) -> Vec<R> {
        self.threads.map(
            tasks,
            || (),
            |(), task| {
                accelerated(
                    self.cpu,
                    #[inline(always)]
                    || work(task),
                )
            },
        )
    }

    /// Runs every task, and returns the first one's error.
    pub(super) fn try_each<T: Send>(
        &self,
        tasks: Vec<T>,
        work: impl Fn(T) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        self.map(tasks, work).into_iter().collect()
    }
}
