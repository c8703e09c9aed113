//! The pages. Each is a struct here and a file of the same name in `templates/`.

mod art;
mod front;
mod game;
mod layout;
mod people;
mod player;
mod score_rows;
mod scores;
mod screen;
mod today;

pub use front::front;
pub use game::game;
pub use layout::{dress_error, not_found};
pub use people::{people, watch};
pub use player::player;
pub use scores::{leaderboard, leaderboards};
pub use today::today;
