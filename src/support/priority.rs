//! Letting players' keys go before other work.

/// Lowers this thread's priority for good, by so many steps of `nice`. Only Linux keeps a priority
/// for each thread; elsewhere this would slow the whole process, and so does nothing.
pub fn yield_to_others(steps: i32) {
    if cfg!(target_os = "linux") {
        rustix::process::nice(steps).ok();
    }
}
