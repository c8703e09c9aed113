//! What a key can do.

use serde::{Deserialize, Serialize};

use super::{piece::Way, shape::Turn};

/// Stored in saves and replays: add variants at the end only.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Control {
    /// By one cell.
    Shift(Way),
    /// To the wall, or to the floor without locking.
    Slide(Way),
    Turn(Turn),
    Drop,
    Hold,
}
