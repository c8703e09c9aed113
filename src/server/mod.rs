//! What all visits share.

mod arcade;
pub mod dares;
mod health;
pub mod json;
pub mod listen;
mod match_follower;
mod metronome;
mod mistakes;
mod notices;
mod peers;
mod record_line;
mod replays;
mod save_lock;
mod saves;
mod speakers;

pub use arcade::Arcade;
pub use metronome::{Metronome, Ticking};
pub use notices::{Notice, Notices};
pub use replays::ReplayError;
pub use save_lock::SaveLock;
pub use saves::{Opened, TakenSave};
pub use speakers::{CALL_EVERY, Signal};
