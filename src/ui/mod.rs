//! What screens and games draw with and listen to. No I/O.

mod action;
mod canvas;
mod field;
pub mod format;
mod menu;
pub mod settings;

pub use action::{Action, Input, keys};
pub use canvas::{Canvas, Drawn, Hint, Ticker, centred, inset, row};
pub use field::Field;
pub use menu::{Item, Menu};
pub use settings::{Choice, Settings};
