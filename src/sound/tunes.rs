//! The compositions. Pitches are MIDI note numbers: 72 is the C above middle C.

use super::Cue;

#[derive(Clone, Copy)]
pub struct Note {
    pub pitch: u8,
    /// In 32nds of a second, the unit that terminals count in.
    pub length: u8,
}

const fn note(pitch: u8, length: u8) -> Note {
    Note { pitch, length }
}

pub const REST: u8 = 0;

/// Effects stay within the two octaves that DECPS can play, 72 to 96.
pub fn effect(cue: Cue) -> &'static [Note] {
    match cue {
        Cue::Open => const { &[note(84, 1)] },
        Cue::Flag => const { &[note(79, 1), note(91, 1)] },
        Cue::Score => const { &[note(88, 1), note(93, 1)] },
        Cue::Loss => const { &[note(80, 3), note(77, 3), note(74, 3), note(73, 7)] },
        Cue::Win => const { &[note(79, 2), note(84, 2), note(88, 2), note(86, 2), note(91, 8)] },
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
