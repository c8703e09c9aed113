//! When the writer flushes, and which answers wait for that.

use std::time::{Duration, Instant};

use crate::store::job::Urgency;

/// How long a save waits for others to share its flush, which costs far more than the save. With
/// longer, a flush would keep a core from players' keys for too long.
const GATHER_FOR: Duration = Duration::from_millis(50);
/// The same once a reader is waiting for it.
const GATHER_FOR_READER: Duration = Duration::from_millis(25);
/// Saves wake nobody, and are run this often, so that they do not all add to the flush.
const RUN_SAVES_EVERY: Duration = Duration::from_millis(2);

/// How an operation has left the database.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aftermath {
    AllOnDisk,
    /// It wrote nothing, but earlier ones' writes are still to be flushed.
    OthersUnflushed,
    HasWritten,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnswerTime {
    AtOnce,
    AfterFlush,
}

#[derive(Default)]
pub struct FlushSchedule {
    due: Option<Instant>,
    /// A write other than a save is waiting, which a later operation may have read.
    is_urgent: bool,
}

impl FlushSchedule {
    /// For an operation that has just been run.
    pub fn note(&mut self, urgency: &Urgency, aftermath: Aftermath, now: Instant) -> AnswerTime {
        if aftermath != Aftermath::AllOnDisk {
            self.flush_by(now + GATHER_FOR);
        }
        let has_written = aftermath == Aftermath::HasWritten;
        match urgency {
            Urgency::Read => return AnswerTime::AtOnce,
            Urgency::DurableRead if aftermath == Aftermath::AllOnDisk => return AnswerTime::AtOnce,
            Urgency::WriteIfChanged if !has_written && !self.is_urgent => {
                return AnswerTime::AtOnce;
            }
            Urgency::DurableRead => self.flush_by(now + GATHER_FOR_READER),
            Urgency::Background => self.flush_by(now + GATHER_FOR),
            Urgency::Write | Urgency::WriteIfChanged | Urgency::Ranking(_) => self.hurry(now),
        }
        AnswerTime::AfterFlush
    }

    pub fn hurry(&mut self, now: Instant) {
        self.is_urgent = true;
        self.flush_by(now);
    }

    fn flush_by(&mut self, latest: Instant) {
        self.due = Some(self.due.map_or(latest, |due| due.min(latest)));
    }

    pub fn is_waiting(&self) -> bool {
        self.due.is_some()
    }

    /// How long the writer may sleep without looking at its queue. `None` if no flush is waiting.
    pub fn longest_sleep(&self, now: Instant) -> Option<Duration> {
        Some(self.due?.saturating_duration_since(now).min(RUN_SAVES_EVERY))
    }

    /// True if it is time to flush, which is then taken as done.
    pub fn take_due(&mut self, now: Instant) -> bool {
        let is_due = self.due.is_some_and(|due| due <= now);
        if is_due {
            *self = Self::default();
        }
        is_due
    }
}

#[cfg(test)]
mod tests {
    use super::{Aftermath::*, AnswerTime::*, *};

    /// The last operation's answer, and in how many milliseconds the flush is.
    fn after(operations: &[(Urgency, Aftermath)]) -> (AnswerTime, Option<u64>) {
        let now = Instant::now();
        let mut schedule = FlushSchedule::default();
        let mut answer = AtOnce;
        for (urgency, aftermath) in operations {
            answer = schedule.note(urgency, *aftermath, now);
        }
        let flushed_in = (0..1000).find(|&ms| schedule.take_due(now + Duration::from_millis(ms)));
        assert!(!schedule.is_waiting());
        (answer, flushed_in)
    }

    const SAVE: (Urgency, Aftermath) = (Urgency::Background, HasWritten);
    const WRITE: (Urgency, Aftermath) = (Urgency::Write, HasWritten);

    #[test]
    fn saves_gather_until_somebody_waits_for_them() {
        assert_eq!(after(&[SAVE, SAVE]), (AfterFlush, Some(50)));
        assert_eq!(after(&[SAVE, (Urgency::Read, OthersUnflushed)]), (AtOnce, Some(50)));
        assert_eq!(after(&[SAVE, (Urgency::DurableRead, OthersUnflushed)]), (AfterFlush, Some(25)));
        assert_eq!(after(&[SAVE, WRITE]), (AfterFlush, Some(0)));
    }

    #[test]
    fn reads_need_no_flush_unless_they_write() {
        assert_eq!(after(&[(Urgency::Read, AllOnDisk)]), (AtOnce, None));
        assert_eq!(after(&[(Urgency::DurableRead, AllOnDisk)]), (AtOnce, None));
        assert_eq!(after(&[(Urgency::Read, HasWritten)]), (AtOnce, Some(50)));
    }

    #[test]
    fn a_write_that_changes_nothing_waits_only_for_what_it_may_have_read() {
        let idle = (Urgency::WriteIfChanged, OthersUnflushed);
        assert_eq!(after(&[SAVE, idle.clone()]), (AtOnce, Some(50)));
        assert_eq!(after(&[WRITE, idle]), (AfterFlush, Some(0)));
        assert_eq!(after(&[(Urgency::WriteIfChanged, HasWritten)]), (AfterFlush, Some(0)));
    }
}
