//! When the writer flushes, and which answers wait for that.

use std::time::{Duration, Instant};

use crate::store::job::Urgency;

/// How long a save waits for others to share its flush, which costs far more than the save. A longer
/// wait makes larger flushes, which delay players' keys.
const GATHER_FOR: Duration = Duration::from_millis(200);
/// The same once a reader is waiting for it.
const GATHER_FOR_READER: Duration = Duration::from_millis(25);
/// The same for a write whose delay nobody can tell, such as a bot's move.
const GATHER_FOR_UNHURRIED: Duration = Duration::from_millis(10);
/// While a flush is planned, saves do not wake the writer. It runs them this often, so that the flush
/// has only to write.
const RUN_SAVES_EVERY: Duration = Duration::from_millis(20);

/// How an operation has left the database.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DiskState {
    AllOnDisk,
    /// It wrote nothing, but earlier ones' writes are still to be flushed.
    OthersUnflushed,
    OwnUnflushed,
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
    has_more_than_saves: bool,
}

impl FlushSchedule {
    /// For an operation that has just been run.
    pub fn answer_time(&self, urgency: &Urgency, disk: DiskState) -> AnswerTime {
        let can_answer = match urgency {
            Urgency::Read => true,
            Urgency::DurableRead => disk == DiskState::AllOnDisk,
            Urgency::WriteIfChanged => disk != DiskState::OwnUnflushed && !self.has_more_than_saves,
            Urgency::Write
            | Urgency::UnhurriedWrite
            | Urgency::Ranking(_)
            | Urgency::Background => false,
        };
        if can_answer { AnswerTime::AtOnce } else { AnswerTime::AfterFlush }
    }

    /// Plans the flush that such an operation needs, for its writes or for its answer.
    pub fn plan(&mut self, urgency: &Urgency, disk: DiskState, now: Instant) {
        match (self.answer_time(urgency, disk), urgency) {
            (AnswerTime::AtOnce, _) if disk == DiskState::AllOnDisk => {}
            (AnswerTime::AtOnce, _) | (_, Urgency::Background) => self.flush_by(now + GATHER_FOR),
            (_, Urgency::DurableRead) => self.flush_by(now + GATHER_FOR_READER),
            (_, Urgency::UnhurriedWrite) => {
                self.has_more_than_saves = true;
                self.flush_by(now + GATHER_FOR_UNHURRIED);
            }
            // It waits for another's write, which has planned its flush.
            (_, Urgency::WriteIfChanged) if disk != DiskState::OwnUnflushed => {}
            _ => self.hurry(now),
        }
    }

    pub fn hurry(&mut self, now: Instant) {
        self.has_more_than_saves = true;
        self.flush_by(now);
    }

    fn flush_by(&mut self, latest: Instant) {
        self.due = Some(self.due.map_or(latest, |due| due.min(latest)));
    }

    pub fn is_planned(&self) -> bool {
        self.due.is_some()
    }

    /// How long the writer may sleep without looking at its queue. `None` if no flush is planned.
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
    use super::{AnswerTime::*, DiskState::*, *};

    /// The last operation's answer, and in how many milliseconds the flush is.
    fn after(operations: &[(Urgency, DiskState)]) -> (AnswerTime, Option<u64>) {
        let now = Instant::now();
        let mut schedule = FlushSchedule::default();
        let mut answer = AtOnce;
        for (urgency, disk) in operations {
            answer = schedule.answer_time(urgency, *disk);
            schedule.plan(urgency, *disk, now);
        }
        let flushed_in = (0..1000).find(|&ms| schedule.take_due(now + Duration::from_millis(ms)));
        assert!(!schedule.is_planned());
        (answer, flushed_in)
    }

    const SAVE: (Urgency, DiskState) = (Urgency::Background, OwnUnflushed);
    const WRITE: (Urgency, DiskState) = (Urgency::Write, OwnUnflushed);
    const UNHURRIED: (Urgency, DiskState) = (Urgency::UnhurriedWrite, OwnUnflushed);

    #[test]
    fn saves_gather_until_somebody_waits_for_them() {
        assert_eq!(after(&[SAVE, SAVE]), (AfterFlush, Some(200)));
        assert_eq!(after(&[SAVE, (Urgency::Read, OthersUnflushed)]), (AtOnce, Some(200)));
        assert_eq!(after(&[SAVE, (Urgency::DurableRead, OthersUnflushed)]), (AfterFlush, Some(25)));
        assert_eq!(after(&[SAVE, UNHURRIED]), (AfterFlush, Some(10)));
        assert_eq!(after(&[SAVE, UNHURRIED, WRITE]), (AfterFlush, Some(0)));
    }

    #[test]
    fn reads_need_no_flush_unless_they_write() {
        assert_eq!(after(&[(Urgency::Read, AllOnDisk)]), (AtOnce, None));
        assert_eq!(after(&[(Urgency::DurableRead, AllOnDisk)]), (AtOnce, None));
        assert_eq!(after(&[(Urgency::Read, OwnUnflushed)]), (AtOnce, Some(200)));
    }

    #[test]
    fn a_write_that_changes_nothing_waits_only_for_what_it_may_have_read() {
        let idle = (Urgency::WriteIfChanged, OthersUnflushed);
        assert_eq!(after(&[SAVE, idle.clone()]), (AtOnce, Some(200)));
        assert_eq!(after(&[WRITE, idle.clone()]), (AfterFlush, Some(0)));
        assert_eq!(after(&[UNHURRIED, idle]), (AfterFlush, Some(10)));
        assert_eq!(after(&[(Urgency::WriteIfChanged, OwnUnflushed)]), (AfterFlush, Some(0)));
    }
}
