//! What all visits share.

mod arcade;
pub mod json;
pub mod listen;
mod notices;
mod peers;
mod replays;
mod save_lock;
mod speakers;
pub use arcade::Arcade;
pub use notices::{Notice, Notices};
pub use save_lock::SaveLock;
pub use speakers::{CALL_EVERY, Signal};
