//! What players are to each other: whom they follow and block, what they leave for each other, and
//! how they have done against each other.

mod circle;
mod dare;
mod day;
mod note;
mod rivalry;
mod showcase;

pub use circle::{Circle, Contact, Stance};
pub use dare::Dare;
pub use day::{Attempt, DayResults};
pub use note::{Contest, Mailbox, Note, Subject};
pub use rivalry::Rivalry;
pub use showcase::{Feats, Showcase, Standing};
