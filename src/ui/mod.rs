//! What screens and games draw with and listen to. No I/O.

mod action;
mod area;
mod balance;
mod canvas;
mod card;
mod chart;
mod font;
pub mod format;
mod key_bar;
pub mod kit;
mod menu;
mod pixels;
pub mod settings;
mod sprite;
mod tabs;
mod text_input;

pub use action::{Action, Input, KeyPhase, keys};
pub use area::{below, centred, indented, inset, row, top};
pub use balance::BalanceGraph;
pub use canvas::{Canvas, Drawn, Ticker, Tile, to_next_second};
pub(crate) use card::artwork;
pub use card::{Artwork, Card};
pub use chart::Chart;
pub use font::{Font, Lettering};
pub use key_bar::{Hint, draw_key_bar};
pub use menu::{Item, Menu};
pub use pixels::{Patch, Pixels};
pub use sprite::Sprite;
pub use tabs::draw_tabs;
pub use text_input::TextInput;
