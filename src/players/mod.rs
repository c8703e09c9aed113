//! Who plays: names, keys, sign-in codes, statistics and bans.

mod award;
mod ban;
mod code;
mod history_filter;
mod logbook;
mod name;
mod player;
mod profile;
mod try_counts;
pub use award::Award;
pub use ban::{Ban, Banned};
pub use code::{Code, CodeHash};
pub use history_filter::{Among, HistoryFilter};
pub use logbook::{Average, Logbook, Run};
pub use name::Name;
pub use player::{KeyPrint, Player, PlayerId, SignIn};
pub use profile::{Extent, OlderDailies, Profile, Tally};
pub use try_counts::TryCounts;
