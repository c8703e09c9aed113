//! Playing alone, and looking back at a game.

mod appraisal;
mod chase;
mod histogram;
mod lessons;
mod past_wins;
mod replay;
mod result;
mod review_panel;
mod solo;
mod solo_panel;
pub use replay::ReplayScreen;
pub use solo::GameScreen;
