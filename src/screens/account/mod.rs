//! A player's own pages.

mod history;
mod profile;
mod settings;
mod sign_in;
pub use profile::ProfileScreen;
pub use settings::SettingsScreen;
