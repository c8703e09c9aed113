//! Tunes, and the ways to a player's ears: the terminal itself, or an audio stream.

mod pipes;
mod synth;
mod terminal;
mod tunes;

pub use pipes::pipe_advice;
use serde::{Deserialize, Serialize};
pub use synth::Synth;
pub use terminal::TerminalSound;

/// Something that happened in a game and has a sound. A later one outranks an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Cue {
    Open,
    Flag,
    Score,
    /// Something is coming for the player.
    Threat,
    /// Two things scored at once; then three, and four.
    Double,
    Triple,
    Quadruple,
    /// A score by a trick.
    Flourish,
    /// Nothing is left on the board.
    Sweep,
    Loss,
    Win,
}

/// Three levels, each from 0 to [`Mixer::FULL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mixer {
    pub master: u8,
    pub music: u8,
    pub effects: u8,
}

impl Mixer {
    /// The highest volume.
    pub const FULL: u8 = 10;

    fn gain(self, level: u8) -> f32 {
        f32::from(self.master) * f32::from(level) / f32::from(Self::FULL).powi(2)
    }
}
