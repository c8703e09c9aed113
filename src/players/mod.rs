//! Who plays: names, keys, sign-in codes, statistics and bans.

mod award;
mod ban;
mod code;
mod name;
mod player;
mod profile;
pub use award::Award;
pub use ban::{Ban, Banned};
pub use code::{Code, CodeHash};
pub use name::Name;
pub use player::{KeyPrint, Player, PlayerId, SignIn};
pub use profile::{Extent, OlderDailies, Profile, Tally};
