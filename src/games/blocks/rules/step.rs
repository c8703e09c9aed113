//! The moves of a game's log.

use serde::{Deserialize, Serialize};

use super::{control::Control, held::Repeat, piece::Way, shape::Shape};

/// Stored in saves and replays: add variants at the end only.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Step {
    /// Starts the clock, as any key does.
    Start,
    Tap(Control),
    /// A step, and more for as long as the key stays down.
    Press(Way, Repeat),
    /// The terminal says that the key is still down.
    KeepDown(Way, Repeat),
    Release(Way),
    ReleaseAll,
    /// Whatever is due: a fall, a held key's repeat, a lock, or the end of the time.
    Tick,
    /// After a pause.
    Resume,
    /// The piece that joins the previews. They are dealt one by one, so that no log knows more.
    Deal(Shape),
    /// A row for a dig, with the column of its hole.
    Bury(u8),
    Garbage {
        rows: u8,
        hole: u8,
    },
    /// Every rival is out.
    Outlast,
}
