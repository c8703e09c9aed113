//! The rules, which every variant, the solver's games and imported replays share.

mod field;
mod grid;
mod layout;
mod metrics;
mod round;
mod setup;
#[cfg(test)]
mod tests;
mod zini;

pub use field::{Cover, Face, Field};
pub use grid::{Cell, Grid};
pub use layout::Layout;
pub use metrics::{Figures, Metrics};
pub use round::{Round, Turn};
pub use setup::{DENSITIES, Density, Goal, Guessing, Occasion, PRESETS, Preset, Setup, Shape};
