//! Spacing moves out.

use std::time::{Duration, Instant};

use crate::config::Limit;

/// After a rest, this much time's worth of moves may come at once.
const BURST: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Default)]
pub struct Pacer {
    /// When the moves so far will have been paid for.
    paid_at: Option<Instant>,
}

impl Pacer {
    /// How long the next move has to wait.
    pub fn wait(self, now: Instant) -> Duration {
        self.paid_at
            .map_or(Duration::ZERO, |paid_at| paid_at.saturating_duration_since(now + BURST))
    }

    /// Counts a move that is made at that moment.
    pub fn charge(&mut self, per_second: Limit, at: Instant) {
        if let Some(gap) = Duration::from_secs(1).checked_div(per_second.0) {
            self.paid_at = Some(self.paid_at.map_or(at, |paid_at| paid_at.max(at)) + gap);
        }
    }

    pub fn is_rested(self, now: Instant) -> bool {
        self.paid_at.is_none_or(|paid_at| paid_at <= now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn after_a_burst_moves_come_at_the_pace_and_without_a_limit_at_once() {
        for (limit, seconds) in [(5, 18), (0, 0)] {
            let start = Instant::now();
            let mut now = start;
            let mut pacer = Pacer::default();
            for _ in 0..=100 {
                now += pacer.wait(now);
                pacer.charge(Limit(limit), now);
            }
            assert_eq!(now - start, Duration::from_secs(seconds));
        }
    }
}
