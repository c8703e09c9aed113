//! The machine's size.

/// As many as the process may use, which in a container may be fewer than the machine has.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
