//! The compositions. Pitches are MIDI note numbers: 72 is the C above middle C.

use super::Cue;

#[derive(Clone, Copy)]
pub struct Tone {
    pub pitch: u8,
    /// In 32nds of a second, the unit that terminals count in.
    pub length: u8,
}

const fn tone(pitch: u8, length: u8) -> Tone {
    Tone { pitch, length }
}

pub const REST: u8 = 0;

/// Effects stay within the two octaves that DECPS can play, 72 to 96.
pub fn effect(cue: Cue) -> &'static [Tone] {
    match cue {
        Cue::Open => const { &[tone(84, 1)] },
        Cue::Flag => const { &[tone(79, 1), tone(91, 1)] },
        Cue::Score => const { &[tone(88, 1), tone(93, 1)] },
        Cue::Threat => const { &[tone(73, 1), tone(72, 2)] },
        Cue::Double => const { &[tone(84, 1), tone(88, 1), tone(93, 1)] },
        Cue::Triple => const { &[tone(81, 1), tone(84, 1), tone(88, 1), tone(93, 1)] },
        Cue::Quadruple => const { &[tone(84, 1), tone(88, 1), tone(91, 1), tone(96, 2)] },
        Cue::Flourish => const { &[tone(93, 1), tone(86, 1), tone(95, 2)] },
        Cue::Sweep => const { &[tone(72, 1), tone(79, 1), tone(84, 1), tone(91, 1), tone(96, 2)] },
        Cue::Loss => const { &[tone(80, 3), tone(77, 3), tone(74, 3), tone(73, 7)] },
        Cue::Win => const { &[tone(79, 2), tone(84, 2), tone(88, 2), tone(86, 2), tone(91, 8)] },
    }
}

/// The length of an eighth note of the music.
pub const STEP: u8 = 8;

/// Eight bars in D Dorian, an eighth note each.
#[rustfmt::skip]
pub const MELODY: [u8; 64] = [
    74, REST, 69, 72, 74, REST, 77, 76,
    72, REST, 67, REST, 69, 72, 76, REST,
    71, REST, 67, 71, 74, REST, 79, 77,
    76, 74, REST, 69, REST, REST, 72, 73,
    74, REST, 81, 79, 77, REST, 76, 77,
    79, REST, 76, REST, 72, 74, 76, REST,
    74, 71, REST, 67, 69, REST, 71, 72,
    69, REST, 76, REST, 74, REST, REST, REST,
];

/// The root of each bar, and the figure that the bass plays above it.
pub const ROOTS: [u8; 8] = [50, 48, 43, 45, 41, 48, 43, 50];
pub const BASS_FIGURE: [u8; 8] = [0, 0, 7, 0, 12, 0, 7, 12];
