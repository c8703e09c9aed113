//! The moment at which a match is judged.

use std::time::Duration;

use jiff::Timestamp;

/// A clock that runs out is noticed within seconds, unless the arcade is down.
const SEEN_WITHIN: Duration = Duration::from_secs(20);
/// What a player needs after an outage, to come back and move.
const RECOVERY: Duration = Duration::from_secs(15);

#[derive(Clone, Copy)]
pub struct MatchTime {
    pub now: Timestamp,
    /// When this node started, or last found the store away.
    pub steady_since: Timestamp,
}

impl MatchTime {
    /// With no outage known.
    pub fn at(now: Timestamp) -> Self {
        Self { now, steady_since: Timestamp::MIN }
    }

    /// Whether players may still be on their way back after an outage.
    pub fn is_recovering(self) -> bool {
        self.excuses(self.now)
    }

    /// Whether the arcade may have kept a player from moving before this deadline.
    pub fn excuses(self, deadline: Timestamp) -> bool {
        let was_seen_late =
            deadline.checked_add(SEEN_WITHIN).is_ok_and(|seen_by| seen_by <= self.now);
        let recovered_at = self.steady_since.checked_add(RECOVERY);
        was_seen_late || recovered_at.is_ok_and(|recovered_at| deadline < recovered_at)
    }
}
