//! The last words of a visit, on a screen and in text alike.

pub const LEFT: &str = "Thanks for playing.";
pub const IDLE: &str = "You were idle for a long time, so this visit has ended.";
pub const RESTART: &str = "The arcade is restarting. Come back in a moment.";
/// A guest's `ssh` line follows it.
pub const WAY_BACK: &str = "To come back as the same player:";
