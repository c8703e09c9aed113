//! How much of a real-time game its player has seen. Buffers can hide a stalled link for minutes,
//! so the client is pinged, and each answer vouches for the game as it was when that ping left.

use std::time::{Duration, Instant};

use super::play::{Checkpoint, Play};

/// An answer that takes this much longer than usual was held up.
const LATE_BY: Duration = Duration::from_millis(300);
/// What counts as usual drops at once to a quicker answer, and rises by this much with a slower one.
const DRIFT: Duration = Duration::from_millis(100);
const USUAL_AT_FIRST: Duration = Duration::from_millis(700);
/// The time that a player needs to find their place after a stall.
const RECOVERY: Duration = Duration::from_secs(1);
const SILENCE: Duration = Duration::from_secs(2);

pub struct LinkWatch {
    usual: Duration,
    pinged_at: Option<Instant>,
    /// The game when the ping that has not been answered yet was sent.
    asked: Option<Checkpoint>,
    seen: Option<Checkpoint>,
    /// What had been seen before the latest stall, and when that stall ended.
    before_stall: Option<(Checkpoint, Instant)>,
    /// The client plays on without answering, so there is nothing to wait for.
    is_mute: bool,
}

impl Default for LinkWatch {
    fn default() -> Self {
        Self {
            usual: USUAL_AT_FIRST,
            pinged_at: None,
            asked: None,
            seen: None,
            before_stall: None,
            is_mute: false,
        }
    }
}

impl LinkWatch {
    pub fn is_mute(&self) -> bool {
        self.is_mute
    }

    pub fn round_trip(&self) -> Duration {
        self.usual
    }

    pub fn is_due(&self, every: Duration, now: Instant) -> bool {
        self.pinged_at.is_none_or(|then| now - then >= every)
    }

    /// True if a ping should be sent, and false if one is on its way already.
    pub fn ask(&mut self, play: &Play, now: Instant) -> bool {
        if self.asked.is_some() || self.is_mute {
            return false;
        }
        self.seen.get_or_insert_with(|| play.checkpoint(now));
        self.asked = Some(play.checkpoint(now));
        self.pinged_at = Some(now);
        true
    }

    pub fn note_answer(&mut self, took: Duration, now: Instant) {
        let is_late = took > self.usual + LATE_BY;
        self.usual = took.min(self.usual + DRIFT);
        self.is_mute = false;
        let Some(asked) = self.asked.take() else { return };
        let seen = self.seen.replace(asked);
        if is_late {
            self.before_stall = seen.map(|seen| (seen, now));
        } else {
            self.before_stall.take_if(|(_, ended)| now - *ended > RECOVERY);
        }
    }

    /// When the link will count as silent, if no answer comes.
    pub fn silent_at(&self) -> Option<Instant> {
        self.asked.as_ref().and(self.pinged_at).map(|then| then + SILENCE)
    }

    /// Whether the link is stalled now, or was a moment ago.
    pub fn has_stalled(&self, now: Instant) -> bool {
        let waiting_since = self.asked.as_ref().and(self.pinged_at);
        self.before_stall.is_some()
            || waiting_since.is_some_and(|then| now - then > self.usual + LATE_BY)
    }

    /// The point that no stall can take the game back beyond. Only so much may be saved.
    pub fn safe_point(&self) -> Option<&Checkpoint> {
        let before_stall = self.before_stall.as_ref().map(|(before, _)| before);
        before_stall.or(self.seen.as_ref())
    }

    /// For a pause. Gives the last point that the player is known to have seen in time.
    pub fn stop(&mut self, now: Instant) -> Option<Checkpoint> {
        self.is_mute |= self.silent_at().is_some_and(|silent| silent <= now);
        self.asked = None;
        let seen = self.seen.take();
        self.before_stall.take().map(|(before, _)| before).or(seen)
    }
}
