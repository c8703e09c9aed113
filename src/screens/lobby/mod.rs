//! Choosing what to play, and seeing who is best at it.

mod attract;
mod happening;
mod home;
mod leaving;
mod levels;
mod machine;
mod offers;
mod school;
mod scores;
mod tabs;
mod wall;

pub use offers::open_cabinet;
pub use school::School;
pub use scores::Scores;
pub use tabs::Lobby;
