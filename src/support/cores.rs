//! Which cores a thread may run on. A new thread begins with those of the thread that started it.

use std::{sync::LazyLock, thread};

/// First asked before any thread is tied to a core.
static COUNT: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));

/// How many the process may keep busy.
pub fn count() -> usize {
    *COUNT
}

/// Ties this thread to one of the `count` cores. Does nothing under a quota, where the process may
/// use more cores than it can keep busy, and the system has to choose.
pub fn stay_on(index: usize) {
    system::stay_on(index, count());
}

/// Frees a thread that a tied one has started.
pub fn use_any() {
    system::use_any();
}

#[cfg(target_os = "linux")]
mod system {
    use rustix::{
        process::getpid,
        thread::{CpuSet, sched_getaffinity, sched_setaffinity},
    };

    /// Those of the main thread, which is never tied.
    fn allowed() -> Option<CpuSet> {
        sched_getaffinity(Some(getpid())).ok()
    }

    pub fn stay_on(index: usize, count: usize) {
        let Some(allowed) = allowed().filter(|all| all.count() as usize == count) else { return };
        let mut cores = (0..CpuSet::MAX_CPU).filter(|&core| allowed.is_set(core));
        let Some(core) = cores.nth(index) else { return };
        let mut own = CpuSet::new();
        own.set(core);
        sched_setaffinity(None, &own).ok();
    }

    pub fn use_any() {
        if let Some(allowed) = allowed() {
            sched_setaffinity(None, &allowed).ok();
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    pub fn stay_on(_index: usize, _count: usize) {}

    pub fn use_any() {}
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thread_that_a_tied_one_starts_can_have_all_cores_again() {
        let all = count();
        let usable = || thread::available_parallelism().unwrap().get();
        let freed = move || {
            use_any();
            usable()
        };
        let tied = move || {
            stay_on(0);
            thread::spawn(freed).join().unwrap()
        };
        assert_eq!(thread::spawn(tied).join().unwrap(), all);
    }
}
