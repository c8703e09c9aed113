//! When a run had come how far, to hold another against it.

use std::time::Duration;

use super::replay::MOVES_AT_ONCE;
use crate::cabinet::{Entry, Level};

/// It goes by `Rules::progress`, which a player may know, so the pace gives no secret away.
#[derive(Clone, Debug)]
pub struct Splits {
    /// Each share that was reached, rising, with its time in milliseconds.
    reached: Vec<(f32, u32)>,
}

impl Splits {
    /// `None` for a level that shows no progress, and for a run too long to play through at once.
    pub fn of(level: &Level, run: &[Entry]) -> Option<Self> {
        if run.len() > MOVES_AT_ONCE {
            return None;
        }
        let mut game = (level.start)();
        let mut reached: Vec<(f32, u32)> = Vec::new();
        for entry in run {
            game.redo(entry).ok()?;
            let share = game.progress()? as f32;
            if reached.last().is_none_or(|&(before, _)| before < share) {
                reached.push((share, entry.at.as_millis() as u32));
            }
        }
        reached.shrink_to_fit();
        Some(Self { reached })
    }

    /// The seconds by which a game is behind the run, or below zero ahead of it. It has had this share
    /// `since` then, and falls behind from the time at which the run went further.
    pub fn lag(&self, share: f64, since: Duration, now: Duration) -> Option<f64> {
        let behind = |time: Duration, is_far_enough: fn(&f32, &f32) -> bool| {
            let (_, millis) =
                self.reached.iter().find(|(own, _)| is_far_enough(own, &(share as f32)))?;
            Some(time.as_secs_f64() - f64::from(*millis) / 1000.0)
        };
        Some(behind(since, f32::ge)?.max(behind(now, f32::gt)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lead_holds_until_the_run_would_have_moved_on() {
        let splits = Splits { reached: vec![(0.25, 0), (0.5, 4000), (1.0, 6000)] };
        let lag = |now| splits.lag(0.5, Duration::from_secs(3), Duration::from_secs(now));
        assert_eq!([3, 5, 6, 16].map(lag), [-1.0, -1.0, 0.0, 10.0].map(Some));
    }
}
