//! The keys that are down, and when each repeats. They are part of the rules so that a repeat is
//! timed on the server, keeps its charge from piece to piece, and replays exactly.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::piece::Way;

/// A key counts as released once its terminal has said nothing of it for this long. A keyboard
/// repeats a key that is down well within it, so no lost release leaves a key stuck.
const TRUSTED_FOR: Duration = Duration::from_millis(1500);

/// The player's own setting. It is stored with each press.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Repeat {
    pub delay_ms: u16,
    /// With 0 the piece goes all the way at once.
    pub every_ms: u16,
}

#[derive(Clone, Copy, Debug)]
struct HeldKey {
    repeat: Repeat,
    next_at: Duration,
    trusted_until: Duration,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct HeldKeys {
    /// For each way.
    keys: [Option<HeldKey>; 3],
    /// Of left and right the one that was pressed last counts.
    is_right_later: bool,
}

fn millis(count: u16) -> Duration {
    Duration::from_millis(count.into())
}

impl HeldKeys {
    pub fn press(&mut self, way: Way, repeat: Repeat, now: Duration) {
        let next_at = now + millis(repeat.delay_ms);
        self.keys[way as usize] =
            Some(HeldKey { repeat, next_at, trusted_until: now + TRUSTED_FOR });
        if way != Way::Down {
            self.is_right_later = way == Way::Right;
        }
    }

    /// A key that was not known to be down has been so for longer than any delay.
    pub fn keep_down(&mut self, way: Way, repeat: Repeat, now: Duration) {
        let trusted_until = now + TRUSTED_FOR;
        let key =
            self.keys[way as usize].get_or_insert(HeldKey { repeat, next_at: now, trusted_until });
        key.trusted_until = trusted_until;
    }

    /// The opposite key, if it is still down, takes over after its delay.
    pub fn release(&mut self, way: Way, now: Duration) {
        let was_in_force = self.side(now) == Some(way);
        self.keys[way as usize] = None;
        if let Some(other) = self.side(now).filter(|_| was_in_force)
            && let Some(key) = &mut self.keys[other as usize]
        {
            key.next_at = now + millis(key.repeat.delay_ms);
        }
    }

    fn trusted(&self, way: Way, now: Duration) -> Option<HeldKey> {
        self.keys[way as usize].filter(|key| now <= key.trusted_until)
    }

    fn side(&self, now: Duration) -> Option<Way> {
        let sides =
            if self.is_right_later { [Way::Right, Way::Left] } else { [Way::Left, Way::Right] };
        sides.into_iter().find(|&way| self.trusted(way, now).is_some())
    }

    /// Each key that counts, with the time of its next repeat.
    pub fn pending(&self, now: Duration) -> impl Iterator<Item = (Way, Duration)> + use<> {
        let pending = |way: Way| Some((way, self.trusted(way, now)?.next_at));
        [self.side(now).and_then(pending), pending(Way::Down)].into_iter().flatten()
    }

    pub fn is_down(&self, way: Way) -> bool {
        self.keys[way as usize].is_some()
    }

    pub fn is_instant(&self, way: Way) -> bool {
        self.keys[way as usize].is_some_and(|key| key.repeat.every_ms == 0)
    }

    /// A timer that is a little late does not slow the rate down.
    pub fn note_repeat(&mut self, way: Way, now: Duration) {
        let Some(key) = &mut self.keys[way as usize] else { return };
        let every = millis(key.repeat.every_ms);
        let on_the_beat = key.next_at + every;
        key.next_at = if on_the_beat > now { on_the_beat } else { now + every };
    }
}
