//! Who plays: names, keys, sign-in codes, statistics and bans.

mod ban;
mod code;
mod name;
mod player;
pub use ban::{Ban, Banned};
pub use code::{Code, CodeHash};
pub use name::Name;
pub use player::{Extent, KeyPrint, OlderDailies, Player, PlayerId, Profile, SignIn, Tally};
