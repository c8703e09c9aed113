//! What is kept between players. All of a player's is under [`RecordKey::social`].
//!
//! What concerns two players is kept under both, so that either account can be merged or deleted
//! without a search.
//!
//! [`RecordKey::social`]: super::RecordKey::social

pub mod circle_changes;
pub mod circles;
pub mod dares;
pub mod days;
pub mod departures;
pub mod invitation_limits;
pub mod notes;
pub mod overtaking;
pub(super) mod records;
pub mod rivalries;
pub mod showcases;
