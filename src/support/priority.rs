//! Letting players' keys go before other work. Only Linux keeps a priority for each thread;
//! elsewhere a change would slow the whole process, and so none is made.

use std::cell::Cell;

thread_local! {
    static IS_LOWERED: Cell<bool> = const { Cell::new(false) };
}

/// Lowers this thread's priority for good, by so many steps of `nice`.
pub fn yield_to_others(steps: i32) {
    IS_LOWERED.set(true);
    if cfg!(target_os = "linux") {
        rustix::process::nice(steps).ok();
    }
}

/// For good, this thread gives its core up to any other at once. At the lowest `nice` it would
/// first finish its slice.
pub fn use_only_idle_cores() {
    IS_LOWERED.set(true);
    #[cfg(target_os = "linux")]
    {
        use thread_priority::{NormalThreadSchedulePolicy, ThreadPriority, ThreadSchedulePolicy};
        let policy = ThreadSchedulePolicy::Normal(NormalThreadSchedulePolicy::Idle);
        let thread = thread_priority::thread_native_id();
        thread_priority::set_thread_priority_and_policy(thread, ThreadPriority::Min, policy).ok();
    }
}

/// For good, this thread waits for a core when it is woken, and takes none from another thread. On a
/// full machine it then does several jobs at a time. Its share of the time stays the same.
pub fn never_interrupt_others() {
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{getpriority_process, setpriority_process};
        use thread_priority::{NormalThreadSchedulePolicy, ThreadPriority, ThreadSchedulePolicy};
        let Ok(nice) = getpriority_process(None) else { return };
        let policy = ThreadSchedulePolicy::Normal(NormalThreadSchedulePolicy::Batch);
        let thread = thread_priority::thread_native_id();
        // After the policy this sets `nice`, which is then put back. `Max` needs privileges, so it
        // fails wherever the way back would.
        thread_priority::set_thread_priority_and_policy(thread, ThreadPriority::Max, policy).ok();
        setpriority_process(None, nice).ok();
    }
}

pub fn is_lowered() -> bool {
    IS_LOWERED.get()
}
