//! Backups: their file, the folder of scheduled ones, checking, and restoring.

mod advice;
mod file;
mod folder;
mod restore;
mod schedule;
mod verify;

pub use advice::advice;
pub use file::Backup;
pub use folder::BackupFolder;
pub use restore::restore;
pub use schedule::Schedule;
pub use verify::{verify_backup, verify_store};
