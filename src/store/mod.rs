//! Everything that outlives a visit, in the domain's words.
//!
//! Each call joins a queue at once, and the calls for one player or room are done in their order.
//! A write's future resolves only when it is on disk. Every write is atomic and can safely be repeated.

mod autosave;
mod backup;
mod catch_up;
mod damage;
mod engine;
mod error;
mod friends;
mod handle;
mod history;
mod job;
mod lease;
mod logbooks;
mod matches;
mod operations;
mod payloads;
mod postgres;
mod retry_queue;
mod sled;
#[cfg(test)]
mod tests;
mod world;
mod world_map;
mod world_payloads;

pub use autosave::Autosave;
pub use backup::{Backup, BackupFolder, Schedule, advice, restore, verify_backup, verify_store};
pub use damage::Damage;
pub use error::{Error, Reply, Result};
pub use handle::Store;
pub use history::HistoryPage;
pub use lease::{Lease, NodeId};
pub use matches::{ChangedMatch, MatchTopic, Matches};
pub use operations::{Audit, MatchExtent};
pub use payloads::{
    ChangedLeaderboards, Progress, RECENT_REPLAYS, Recording, RoomResults, SavedRoom, Taken,
    result_id,
};
pub use retry_queue::{RetryQueue, with_timeout};
pub use world_map::{MapDot, MapRequest, WorldMap, Zoom};
pub use world_payloads::{
    ChunkSurvey, Holding, PlayerKind, PlayerShare, WorldClaim, WorldNumber, WorldSave, WorldState,
    WorldTotals,
};
