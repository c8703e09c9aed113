//! What players are to each other: whom they follow and block, what they leave for each other, and
//! how they have done against each other.

mod chase;
mod circle;
mod dare;
mod day;
mod day_card;
mod note;
mod rivalry;
mod showcase;
mod waiting;

pub use chase::Chase;
pub use circle::{Circle, CircleChange, Contact};
pub use dare::Dare;
pub use day::{Attempt, DayResults};
pub use day_card::{DayCard, DayPuzzle};
pub use note::{Contest, Mailbox, Note, Subject};
pub use rivalry::Rivalry;
pub use showcase::{Feats, Showcase};
pub use waiting::{Waiting, WaitingId};
