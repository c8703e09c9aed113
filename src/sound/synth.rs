//! Music and effects as an endless mono 16-bit WAV stream.

use super::{
    Cue, Mixer,
    tunes::{self, BASS_FIGURE, MELODY, REST, ROOTS, STEP},
};

const MOST_EFFECTS_AT_ONCE: usize = 4;

/// Mixes the music and the effects into samples.
pub struct Synth {
    pub mixer: Mixer,
    /// Samples since the music's loop began.
    position: u32,
    /// Each sounding effect, with the samples since it began.
    effects: Vec<(Cue, u32)>,
}

impl Synth {
    /// Samples a second.
    pub const RATE: u32 = 22_050;

    pub fn new(mixer: Mixer) -> Self {
        Self { mixer, position: 0, effects: Vec::new() }
    }

    /// Both lengths are the largest possible, which players take to mean "until the end".
    pub fn header() -> Vec<u8> {
        let pcm = 1u16;
        let channels = 1u16;
        let frame_bytes = 2u16;
        let bits = 16u16;
        [
            &b"RIFF"[..],
            &u32::MAX.to_le_bytes(),
            b"WAVEfmt ",
            &16u32.to_le_bytes(),
            &pcm.to_le_bytes(),
            &channels.to_le_bytes(),
            &Self::RATE.to_le_bytes(),
            &(Self::RATE * u32::from(frame_bytes)).to_le_bytes(),
            &frame_bytes.to_le_bytes(),
            &bits.to_le_bytes(),
            b"data",
            &u32::MAX.to_le_bytes(),
        ]
        .concat()
    }

    pub fn play(&mut self, cue: Cue) {
        if self.effects.len() == MOST_EFFECTS_AT_ONCE {
            self.effects.remove(0);
        }
        self.effects.push((cue, 0));
    }

    /// The next samples, as signed 16-bit little-endian mono.
    pub fn render(&mut self, samples: u32) -> Vec<u8> {
        (0..samples).flat_map(|_| self.sample().to_le_bytes()).collect()
    }

    fn sample(&mut self) -> i16 {
        let music = self.music() * self.mixer.gain(self.mixer.music);
        let mut effects = 0.0;
        self.effects.retain_mut(|(cue, age)| {
            *age += 1;
            let Some(sample) = effect(*cue, *age) else { return false };
            effects += sample;
            true
        });
        let mix = music + 0.3 * effects * self.mixer.gain(self.mixer.effects);
        (mix.clamp(-1.0, 1.0) * f32::from(i16::MAX)) as i16
    }

    fn music(&mut self) -> f32 {
        let length = samples(STEP);
        let step = (self.position / length) as usize;
        let age = self.position % length;
        self.position = (self.position + 1) % (length * MELODY.len() as u32);
        let bass = ROOTS[step / BASS_FIGURE.len()] + BASS_FIGURE[step % BASS_FIGURE.len()];
        0.18 * tone(MELODY[step], age, length, triangle) + 0.2 * tone(bass, age, length, triangle)
    }
}

fn samples(thirty_seconds: u8) -> u32 {
    u32::from(thirty_seconds) * Synth::RATE / 32
}

/// `None` once the effect is over.
fn effect(cue: Cue, mut age: u32) -> Option<f32> {
    for note in tunes::effect(cue) {
        let length = samples(note.length);
        if age < length {
            return Some(tone(note.pitch, age, length, square));
        }
        age -= length;
    }
    None
}

/// A plucked note. It swells over 2 ms and dies away to nothing, so that notes join without clicks.
fn tone(pitch: u8, age: u32, length: u32, wave: fn(f32) -> f32) -> f32 {
    if pitch == REST {
        return 0.0;
    }
    let seconds = age as f32 / Synth::RATE as f32;
    let hertz = 440.0 * ((f32::from(pitch) - 69.0) / 12.0).exp2();
    let envelope = (seconds / 0.002).min(1.0) * (1.0 - age as f32 / length as f32);
    wave((seconds * hertz).fract()) * envelope
}

fn triangle(phase: f32) -> f32 {
    4.0 * (phase - 0.5).abs() - 1.0
}

/// With sloping edges, which alias less at this sample rate.
fn square(phase: f32) -> f32 {
    (3.0 * triangle(phase)).clamp(-1.0, 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn peak(synth: &mut Synth) -> i16 {
        (0..Synth::RATE).map(|_| synth.sample().abs()).max().unwrap()
    }

    #[test]
    fn music_scales_with_its_level_and_the_master() {
        let level = |master, music| peak(&mut Synth::new(Mixer { master, music, effects: 10 }));
        assert!(level(10, 10) > 5000);
        assert!((level(10, 10) / 2 - level(10, 5)).abs() <= 1);
        assert_eq!(level(5, 10), level(10, 5));
        assert_eq!(level(0, 10), 0);
    }

    #[test]
    fn an_effect_sounds_once() {
        let mut synth = Synth::new(Mixer { master: 10, music: 0, effects: 10 });
        assert_eq!(peak(&mut synth), 0);
        synth.play(Cue::Win);
        assert!(peak(&mut synth) > 5000);
        assert_eq!(peak(&mut synth), 0);
    }
}
