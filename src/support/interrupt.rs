//! Lets the pool pause or stop slow work, which only has to ask now and then whether to go on.

use std::cell::RefCell;

type Check = Box<dyn FnMut() -> bool>;

thread_local! {
    static CHECK: RefCell<Option<Check>> = const { RefCell::new(None) };
}

/// Call this every millisecond or so. It may wait while others have their turn. After true, whatever
/// the work returns is thrown away. Always false outside the pool.
pub fn should_stop() -> bool {
    CHECK.with_borrow_mut(|check| check.as_mut().is_some_and(|check| check()))
}

/// Runs `work`, with `check` answering its calls to [`should_stop`].
pub fn checked_by<T>(check: impl FnMut() -> bool + 'static, work: impl FnOnce() -> T) -> T {
    /// Removes the check after a panic too, since the thread is used again.
    struct Installed;
    impl Drop for Installed {
        fn drop(&mut self) {
            CHECK.take();
        }
    }
    CHECK.set(Some(Box::new(check)));
    let _installed = Installed;
    work()
}
