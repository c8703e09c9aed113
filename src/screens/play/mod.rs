//! Playing alone, and looking back at a game.

mod appraisal;
mod chase;
mod form;
mod replay;
mod result;
mod solo;
mod tour;
pub use replay::ReplayScreen;
pub use solo::GameScreen;
