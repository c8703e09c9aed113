//! What screens and games draw with and listen to. No I/O.

mod action;
mod canvas;
pub mod format;
mod menu;
pub mod settings;
mod text_input;

pub use action::{Action, Input, keys};
pub use canvas::{Canvas, Drawn, Hint, Ticker, centred, inset, row};
pub use menu::{Item, Menu};
pub use text_input::TextInput;
