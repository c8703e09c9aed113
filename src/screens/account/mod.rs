//! A player's own pages.

mod history;
mod identity;
mod level_table;
mod profile;
mod progress;
mod records;
mod secret;
mod settings;
mod sign_in;
pub use profile::ProfileScreen;
pub use records::RecordsScreen;
pub use settings::SettingsScreen;
