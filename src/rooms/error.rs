//! Why somebody cannot enter a room.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub enum JoinError {
    #[error("no room has that code; check it, or ask for a new one")]
    Unknown,
    #[error("that room is full")]
    Full,
    #[error("that race has begun without you")]
    Begun,
    #[error("that room's game has finished")]
    Finished,
    #[error("no room can be had just now; try again in a while")]
    Unavailable,
    #[error("you have too many rooms open; an empty one closes within five minutes")]
    TooManyOwn,
    #[error("your address has too many rooms open; an empty one closes in five minutes")]
    TooManyFromAddress,
    #[error("a newer connection has your seat")]
    Taken,
}
