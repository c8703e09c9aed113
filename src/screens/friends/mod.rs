//! Other players one at a time: their profiles, what can be sent to them, and what they have left.

pub mod away;
mod challenge;
mod chooser;
mod introduction;
pub mod person_keys;
mod showcase;
mod trophies;

pub use chooser::{Chooser, ChosenFor};
pub use introduction::Introduction;
pub use showcase::ShowcaseScreen;
pub use trophies::Trophy;
