//! The operations that wait, and which of them go next.
//!
//! Only the first job of each queue is in a lane or in a batch. A job that is held goes back to a
//! lane, so it keeps only its own queue waiting.

use std::{
    collections::{HashMap, HashSet, VecDeque},
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use super::query_job::{Fate, JobLane, QueryJob};
use crate::support::sync::lock;

const MOST_JOBS: usize = 32_768;
/// A read is answered once its whole batch is done, so those batches are smaller.
const MOST_READS_AT_ONCE: usize = 16;
const MOST_WRITES_AT_ONCE: usize = 128;

/// Reads have threads of their own, which no lock holds up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ThreadRole {
    Reading,
    Writing,
}

impl ThreadRole {
    fn of(lane: &JobLane) -> Self {
        if *lane == JobLane::Reads { Self::Reading } else { Self::Writing }
    }
}

#[derive(Default)]
pub struct Agenda {
    state: Mutex<AgendaState>,
    for_readers: Condvar,
    for_writers: Condvar,
}

#[derive(Default)]
struct AgendaState {
    /// For each queue that has a job, those behind its first.
    queues: HashMap<u64, VecDeque<QueryJob>>,
    lanes: HashMap<JobLane, LaneJobs>,
    /// The leaderboards' lanes that have a batch under way. A second would find the lock taken.
    taken: HashSet<JobLane>,
    jobs: usize,
    is_closed: bool,
}

struct LaneJobs {
    /// The earliest of its jobs' times.
    due: Instant,
    jobs: VecDeque<QueryJob>,
}

impl Agenda {
    /// Drops the job if too many wait.
    pub fn add(&self, job: QueryJob) {
        let mut state = lock(&self.state);
        if state.jobs >= MOST_JOBS {
            return;
        }
        state.jobs += 1;
        let Some(behind) = state.queues.get_mut(&job.queue) else {
            state.queues.insert(job.queue, VecDeque::new());
            return self.admit(&mut state, job);
        };
        // It may be behind a save that is waiting for others.
        let is_urgent = job.lane != JobLane::Saves;
        behind.push_back(job);
        if is_urgent && let Some(saves) = state.lanes.get_mut(&JobLane::Saves) {
            saves.due = saves.due.min(Instant::now());
            self.for_writers.notify_one();
        }
    }

    /// Those that have a job now.
    pub fn queues(&self) -> Vec<u64> {
        lock(&self.state).queues.keys().copied().collect()
    }

    /// Waits for a lane to be due, and takes its jobs. `None` once it is closed and all are done.
    pub fn next_batch(&self, role: ThreadRole) -> Option<(JobLane, Vec<QueryJob>)> {
        let mut state = lock(&self.state);
        while !state.is_closed || state.jobs > 0 {
            let now = Instant::now();
            match state.first_due(role) {
                Some((due, lane)) if due <= now => {
                    let jobs = state.take(&lane);
                    if state.first_due(role).is_some() {
                        self.signal(role).notify_one();
                    }
                    return Some((lane, jobs));
                }
                next => state = self.wait(state, role, next.map(|(due, _)| due - now)),
            }
        }
        self.wake_all();
        None
    }

    /// Answers the jobs of a batch that are done, and puts the others back.
    pub fn settle(&self, lane: &JobLane, jobs: impl Iterator<Item = (QueryJob, Fate)>) {
        let mut held = Vec::new();
        let mut ended_queues = Vec::new();
        for (mut job, fate) in jobs {
            let done = match fate {
                Fate::Done(done) => Some(done),
                Fate::PutOff(obstacle) => job.put_off(obstacle).err().map(Err),
            };
            match done {
                Some(done) => {
                    ended_queues.push(job.queue);
                    job.work.answer(done);
                }
                None => held.push(job),
            }
        }
        let mut state = lock(&self.state);
        state.taken.remove(lane);
        state.jobs -= ended_queues.len();
        for queue in ended_queues {
            held.extend(state.next_in(queue));
        }
        for job in held {
            self.admit(&mut state, job);
        }
    }

    /// The threads end once every job is done.
    pub fn close(&self) {
        lock(&self.state).is_closed = true;
        self.wake_all();
    }

    fn admit(&self, state: &mut AgendaState, job: QueryJob) {
        let is_earlier = state.lanes.get(&job.lane).is_none_or(|lane| job.due < lane.due);
        if is_earlier {
            self.signal(ThreadRole::of(&job.lane)).notify_one();
        }
        let empty = || LaneJobs { due: job.due, jobs: VecDeque::new() };
        let lane = state.lanes.entry(job.lane.clone()).or_insert_with(empty);
        lane.due = lane.due.min(job.due);
        lane.jobs.push_back(job);
    }

    fn signal(&self, role: ThreadRole) -> &Condvar {
        match role {
            ThreadRole::Reading => &self.for_readers,
            ThreadRole::Writing => &self.for_writers,
        }
    }

    fn wake_all(&self) {
        self.for_readers.notify_all();
        self.for_writers.notify_all();
    }

    fn wait<'a>(
        &self,
        state: MutexGuard<'a, AgendaState>,
        role: ThreadRole,
        longest: Option<Duration>,
    ) -> MutexGuard<'a, AgendaState> {
        let signal = self.signal(role);
        match longest {
            Some(longest) => {
                signal.wait_timeout(state, longest).unwrap_or_else(PoisonError::into_inner).0
            }
            None => signal.wait(state).unwrap_or_else(PoisonError::into_inner),
        }
    }
}

impl AgendaState {
    fn first_due(&self, role: ThreadRole) -> Option<(Instant, JobLane)> {
        let is_open = |lane: &JobLane| ThreadRole::of(lane) == role && !self.taken.contains(lane);
        let open = self.lanes.iter().filter(|(lane, _)| is_open(lane));
        let (lane, first) = open.min_by_key(|(_, waiting)| waiting.due)?;
        Some((first.due, lane.clone()))
    }

    fn take(&mut self, lane: &JobLane) -> Vec<QueryJob> {
        let Some(LaneJobs { mut jobs, .. }) = self.lanes.remove(lane) else { return Vec::new() };
        let most = if *lane == JobLane::Reads { MOST_READS_AT_ONCE } else { MOST_WRITES_AT_ONCE };
        let batch = jobs.drain(..most.min(jobs.len())).collect();
        if let Some(due) = jobs.iter().map(|job| job.due).min() {
            self.lanes.insert(lane.clone(), LaneJobs { due, jobs });
        }
        if matches!(lane, JobLane::Leaderboard(_)) {
            self.taken.insert(lane.clone());
        }
        batch
    }

    /// The job that follows one that has ended.
    fn next_in(&mut self, queue: u64) -> Option<QueryJob> {
        let behind = self.queues.get_mut(&queue)?;
        let Some(mut next) = behind.pop_front() else {
            self.queues.remove(&queue);
            return None;
        };
        if !behind.is_empty() {
            next.due = next.due.min(Instant::now());
        }
        Some(next)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        cabinet::LeaderboardId,
        store::{
            job::{Queue, Urgency},
            postgres::query_job::Obstacle,
        },
    };

    fn agenda_of(jobs: impl IntoIterator<Item = (u64, Urgency)>) -> Agenda {
        let agenda = Agenda::default();
        for (queue, urgency) in jobs {
            agenda.add(QueryJob::new(Queue::Of(queue), urgency, |_| Ok(())).0);
        }
        agenda
    }

    /// Gives the queues of the batch. The job of `held` is put off, and the others are done.
    fn run_batch(agenda: &Agenda, role: ThreadRole, held: Option<u64>) -> Vec<u64> {
        let (lane, jobs) = agenda.next_batch(role).unwrap();
        let queues: Vec<u64> = jobs.iter().map(|job| job.queue).collect();
        let fate = |&queue: &u64| match held == Some(queue) {
            true => Fate::PutOff(Obstacle::Busy),
            false => Fate::Done(Ok(())),
        };
        agenda.settle(&lane, jobs.into_iter().zip(queues.iter().map(fate)));
        queues
    }

    #[test]
    fn a_job_that_is_put_off_keeps_only_its_own_queue_waiting() {
        let first = [1, 2].map(|queue| (queue, Urgency::Background));
        let agenda = agenda_of(first.into_iter().chain([1, 2].map(|queue| (queue, Urgency::Read))));
        assert_eq!(run_batch(&agenda, ThreadRole::Writing, Some(1)), [1, 2]);
        assert_eq!(run_batch(&agenda, ThreadRole::Reading, None), [2]);
        assert_eq!(run_batch(&agenda, ThreadRole::Writing, None), [1]);
        assert_eq!(run_batch(&agenda, ThreadRole::Reading, None), [1]);
        agenda.close();
        assert!(agenda.next_batch(ThreadRole::Reading).is_none());
    }

    #[test]
    fn a_leaderboard_has_one_batch_at_a_time_and_others_go_past_it() {
        let on = |board: &str| Urgency::Ranking(LeaderboardId(board.into()));
        let many = (0..=MOST_WRITES_AT_ONCE as u64).map(|queue| (queue, on("expert")));
        let agenda = agenda_of(many.chain([(1000, on("snake"))]));
        let (lane, jobs) = agenda.next_batch(ThreadRole::Writing).unwrap();
        assert_eq!(jobs.len(), MOST_WRITES_AT_ONCE);
        assert_eq!(run_batch(&agenda, ThreadRole::Writing, None), [1000]);
        agenda.settle(&lane, jobs.into_iter().map(|job| (job, Fate::Done(Ok(())))));
        assert_eq!(run_batch(&agenda, ThreadRole::Writing, None), [MOST_WRITES_AT_ONCE as u64]);
    }
}
