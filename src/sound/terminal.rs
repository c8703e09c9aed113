//! Sound that the terminal makes itself.

use super::{Cue, Mixer, tunes};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TerminalSound {
    Off,
    Bell,
    /// DECPS, which holds up the terminal while it plays: short effects only, never music.
    Notes,
}

impl TerminalSound {
    pub fn play(self, cue: Cue, mixer: Mixer, out: &mut Vec<u8>) {
        const LOUDEST: f32 = 7.0;
        const BELOW_FIRST_NOTE: u8 = 71;
        let volume = (mixer.gain(mixer.effects) * LOUDEST).ceil() as u8;
        match self {
            Self::Bell if volume > 0 && matches!(cue, Cue::Win | Cue::Loss) => out.push(0x07),
            Self::Notes if volume > 0 => {
                for note in tunes::effect(cue) {
                    let length = note.length;
                    let pitch = note.pitch - BELOW_FIRST_NOTE;
                    out.extend(format!("\x1b[{volume};{length};{pitch},~").bytes());
                }
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_output_follows_the_mixer() {
        let play = |output: TerminalSound, cue, master| {
            let mut out = Vec::new();
            output.play(cue, Mixer { master, music: 0, effects: 10 }, &mut out);
            out
        };
        assert_eq!(play(TerminalSound::Notes, Cue::Open, 10), b"\x1b[7;1;13,~");
        assert_eq!(play(TerminalSound::Notes, Cue::Open, 1), b"\x1b[1;1;13,~");
        assert_eq!(play(TerminalSound::Bell, Cue::Win, 5), b"\x07");
        assert_eq!(play(TerminalSound::Bell, Cue::Win, 0), b"");
        assert_eq!(play(TerminalSound::Bell, Cue::Open, 5), b"");
        assert_eq!(play(TerminalSound::Off, Cue::Win, 5), b"");
    }
}
