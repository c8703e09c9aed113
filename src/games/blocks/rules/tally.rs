//! A game's figures.

use std::{collections::BTreeMap, time::Duration};

use super::{clear::Clear, held::Repeat, mode::Mode, piece::Way};

/// The names under which a result has them, in the store and in JSON.
pub mod figure {
    pub const LINES: &str = "lines";
    pub const PIECES: &str = "pieces";
    pub const PIECES_A_SECOND: &str = "pieces_per_second";
    pub const KEYS_A_PIECE: &str = "keys_per_piece";
    pub const FAULTS: &str = "finesse_faults";
    pub const FOURS: &str = "fours";
    pub const SPINS: &str = "spins";
    pub const ALL_CLEARS: &str = "all_clears";
    pub const BEST_COMBO: &str = "best_combo";
    pub const SENT: &str = "garbage_sent";
    /// 1 if keys were held, and 0 if each key was one step.
    pub const HELD_KEYS: &str = "held_keys";
    pub const REPEAT_DELAY: &str = "repeat_delay_ms";
    pub const REPEAT_RATE: &str = "repeat_rate_ms";

    pub fn split(at: u32) -> String {
        format!("split_{at}_ms")
    }
}

#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub score: u32,
    pub lines: u32,
    pub pieces: u32,
    pub keys: u32,
    /// The pieces that took more keys than they needed.
    pub faults: u32,
    pub fours: u32,
    /// The spins that cleared lines.
    pub spins: u32,
    pub all_clears: u32,
    pub best_combo: u32,
    /// The rows of garbage that were left after cancelling.
    pub sent: u32,
    /// The pieces that locked by themselves.
    pub timed_locks: u32,
    /// The times at the mode's splits, as far as they have been reached.
    pub splits: Vec<Duration>,
    pub has_held_keys: bool,
    /// Of the latest sideways key that was held.
    pub repeat: Option<Repeat>,
    pub last_lock: LastLock,
}

/// The rates go by this, so that they stand still between two locks.
#[derive(Clone, Copy, Debug, Default)]
pub struct LastLock {
    pub at: Duration,
    /// All keys until then.
    pub keys: u32,
}

impl Tally {
    pub fn level(&self) -> u32 {
        1 + self.lines / 10
    }

    pub fn add(&mut self, clear: Clear) {
        self.score = self.score.saturating_add(clear.points(self.level()));
        self.lines += u32::from(clear.lines);
        self.fours += u32::from(clear.lines == 4);
        self.spins += u32::from(clear.spin.is_some() && clear.lines > 0);
        self.all_clears += u32::from(clear.empties_field);
        self.best_combo = self.best_combo.max(clear.combo);
    }

    pub fn note_held_key(&mut self, way: Way, repeat: Repeat) {
        self.has_held_keys = true;
        if way != Way::Down {
            self.repeat = Some(repeat);
        }
    }

    pub fn pieces_a_second(&self) -> f64 {
        f64::from(self.pieces) / self.last_lock.at.as_secs_f64().max(1.0)
    }

    pub fn keys_a_piece(&self) -> f64 {
        f64::from(self.last_lock.keys) / f64::from(self.pieces.max(1))
    }

    pub fn figures(&self, mode: Mode) -> BTreeMap<String, f64> {
        let mut counts = vec![
            (figure::LINES, self.lines),
            (figure::PIECES, self.pieces),
            (figure::FAULTS, self.faults),
            (figure::FOURS, self.fours),
            (figure::SPINS, self.spins),
            (figure::ALL_CLEARS, self.all_clears),
            (figure::BEST_COMBO, self.best_combo),
            (figure::HELD_KEYS, self.has_held_keys.into()),
        ];
        if let Some(Repeat { delay_ms, every_ms }) = self.repeat {
            counts.push((figure::REPEAT_DELAY, delay_ms.into()));
            counts.push((figure::REPEAT_RATE, every_ms.into()));
        }
        if mode == Mode::Battle {
            counts.push((figure::SENT, self.sent));
        }
        let mut figures: BTreeMap<String, f64> =
            counts.into_iter().map(|(name, count)| (name.into(), count.into())).collect();
        figures.insert(figure::PIECES_A_SECOND.into(), self.pieces_a_second());
        figures.insert(figure::KEYS_A_PIECE.into(), self.keys_a_piece());
        for (&at, time) in mode.splits().iter().zip(&self.splits) {
            figures.insert(figure::split(at), time.as_millis() as f64);
        }
        figures
    }
}
