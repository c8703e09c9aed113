//! The referee, for any game: it keeps the clock and the log, and lets chance take its turns.

mod clock;
#[cfg(test)]
mod conformance;
mod link;
mod live;
mod record;
mod replay;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use jiff::Timestamp;

pub use clock::Clock;
pub use link::LinkWatch;
pub use live::{Dispatch, Live, Replica};
pub use record::{Finished, GameId, Marks, Save};
pub use replay::{MOVES_AT_ONCE, Replay, ReplayLog};

use crate::{
    cabinet::{Entry, Game, Level, Measure, Mode, Move, Outcome, Refusal, Scene, Status},
    games::catalogue,
    sound::Cue,
    support::interrupt,
};

/// Hours of the fastest Snake, or twenty clicks on each cell of the largest board.
const LONGEST_LOG: usize = 200_000;
/// A real-time game waits this long after a pause, for the player to find their place.
const BREATH: Duration = Duration::from_millis(800);

pub struct Play {
    pub id: GameId,
    pub level: Level,
    pub game: Box<dyn Game>,
    pub clock: Clock,
    log: Vec<Entry>,
    marks: Marks,
    paused: bool,
    last_move: Option<Instant>,
    next_beat: Option<Instant>,
    /// How often the end of the log has been taken back.
    rewinds: u32,
}

/// A point of a game to go back to.
pub struct Checkpoint {
    game: Box<dyn Game>,
    length: usize,
    clock: Duration,
}

impl Checkpoint {
    /// Of the log at that point.
    pub fn length(&self) -> usize {
        self.length
    }
}

impl Play {
    pub fn new(level: Level) -> Self {
        let mut play = Self::blank(GameId::random(), level);
        play.let_chance_move(Duration::ZERO);
        play
    }

    /// A game that begins with a move which the player did not make, such as a given board.
    pub fn given(level: Level, opening: Move, marks: Marks) -> Result<Self, Refusal> {
        let mut play = Self { marks, ..Self::new(level) };
        play.record(Entry { at: Duration::ZERO, what: opening })?;
        Ok(play)
    }

    /// A saved game comes back paused. With more than `MOVES_AT_ONCE`, this is work for the pool.
    pub fn resume(level: Level, save: &Save, log: Vec<Entry>) -> Result<Self, Refusal> {
        let mut play = Self { marks: save.marks, ..Self::blank(save.id, level) };
        for entry in log {
            if interrupt::should_stop() {
                return Err(Refusal::new("Nobody is waiting for this game."));
            }
            play.record(entry)?;
        }
        play.clock = Clock::stopped_at(save.clock);
        if matches!(play.level.mode, Mode::Daily(_)) && play.status() == Status::Playing {
            let away =
                Timestamp::now().duration_since(save.saved_at).try_into().unwrap_or_default();
            play.clock = Clock::stopped_at(save.clock.saturating_add(away));
            play.clock.start(Instant::now());
        }
        play.pause(Instant::now());
        Ok(play)
    }

    fn blank(id: GameId, level: Level) -> Self {
        Self {
            id,
            game: (level.start)(),
            level,
            clock: Clock::default(),
            log: Vec::new(),
            marks: Marks::default(),
            paused: false,
            last_move: None,
            next_beat: None,
            rewinds: 0,
        }
    }

    pub fn log(&self) -> &[Entry] {
        &self.log
    }

    pub fn status(&self) -> Status {
        self.game.status()
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    pub fn is_running(&self) -> bool {
        self.status() == Status::Playing && !self.paused
    }

    /// Plays a move, and then any that chance makes in answer.
    pub fn play(&mut self, what: Move, now: Instant) -> Result<Option<Cue>, Refusal> {
        if self.paused {
            return Err(Refusal::new("The game is paused."));
        }
        if let (Mode::Daily(day), Status::Ready) = (self.level.mode, self.status()) {
            // A try counts for the day on which it begins, and so must begin on that day.
            self.marks.practice |= day < catalogue::today();
        }
        let at = self.clock.read(now);
        let cue = self.record(Entry { at, what })?;
        self.let_chance_move(at);
        self.last_move = Some(now);
        Ok(match self.status() {
            Status::Ready => cue,
            Status::Playing => {
                self.clock.start(now);
                self.next_beat = self.next_beat.or(self.game.beat().map(|(wait, _)| now + wait));
                cue
            }
            Status::Over(outcome) => {
                self.clock = Clock::stopped_at(at);
                self.next_beat = None;
                Some(match outcome {
                    Outcome::Won => Cue::Win,
                    Outcome::Lost => Cue::Loss,
                    _ => Cue::Score,
                })
            }
        })
    }

    fn record(&mut self, entry: Entry) -> Result<Option<Cue>, Refusal> {
        if self.log.len() >= LONGEST_LOG {
            self.next_beat = None;
            return Err(Refusal::new(
                "This game has had all the moves it can hold. Start a new one.",
            ));
        }
        let cue = self.game.apply(&entry.what)?;
        self.log.push(entry);
        Ok(cue)
    }

    fn let_chance_move(&mut self, at: Duration) {
        while let Some(what) = self.game.chance(&mut rand::rng()) {
            if self.record(Entry { at, what }).is_err() {
                break;
            }
        }
    }

    /// When a real-time game next moves by itself.
    pub fn next_beat(&self) -> Option<Instant> {
        self.next_beat
    }

    /// The move that time makes, if it is due. Beats that the server was too late for are not
    /// made up, since the player could not have answered them.
    pub fn beat(&mut self, now: Instant) -> Option<Move> {
        let due = self.next_beat.take_if(|due| *due <= now)?;
        let (wait, what) = self.game.beat()?;
        self.next_beat = Some((due + wait).max(now + wait / 2));
        Some(what)
    }

    pub fn pause(&mut self, now: Instant) {
        if self.status().is_over() {
            return;
        }
        self.paused = true;
        self.next_beat = None;
        if !matches!(self.level.mode, Mode::Daily(_)) {
            self.marks.paused |= self.level.marks_pauses() && self.status() == Status::Playing;
            self.clock.stop(now);
        }
    }

    pub fn unpause(&mut self, now: Instant) {
        self.paused = false;
        if self.status() == Status::Playing {
            self.clock.start(now);
            self.next_beat = self.game.beat().map(|_| now + BREATH);
        }
    }

    pub fn would_lose(&self, what: &Move) -> bool {
        let mut trial = self.game.copy();
        trial.apply(what).is_ok() && trial.status() == Status::Over(Outcome::Lost)
    }

    pub fn checkpoint(&self, now: Instant) -> Checkpoint {
        Checkpoint { game: self.game.copy(), length: self.log.len(), clock: self.clock.read(now) }
    }

    /// Takes back the moves since then, none of which may have been saved, and pauses.
    pub fn rewind(&mut self, to: Checkpoint, now: Instant) {
        self.pause(now);
        self.game = to.game;
        self.log.truncate(to.length);
        self.clock = Clock::stopped_at(to.clock);
        self.rewinds += 1;
    }

    pub fn scene(&self, now: Instant) -> Scene {
        Scene {
            clock: self.clock.read(now),
            clock_runs: self.clock.runs(),
            since_move: self.last_move.map_or(Duration::MAX, |then| now - then),
            ..Scene::default()
        }
    }

    fn marks(&self) -> Marks {
        Marks { hinted: self.marks.hinted || self.game.hinted(), ..self.marks }
    }

    pub fn save(&self, now: Instant) -> Save {
        Save {
            id: self.id,
            level: self.level.id.clone(),
            clock: self.clock.read(now),
            marks: self.marks(),
            saved_at: Timestamp::now(),
        }
    }

    /// The game as it stands, for the history. `max_pace` is in acts a second; 0 allows any.
    pub fn finish(&self, now: Instant, max_pace: u32) -> Finished {
        let summary = self.game.summary(self.clock.read(now));
        let measure = self.level.measure;
        let humanly = f64::from(max_pace) * summary.time.as_secs_f64();
        let is_timed_win = measure == Measure::Time && summary.outcome == Outcome::Won;
        let machine = is_timed_win && max_pace > 0 && f64::from(self.game.effort()) > humanly;
        Finished {
            id: self.id,
            level: self.level.id.clone(),
            measure,
            leaderboards: self.level.leaderboards.iter().map(|board| board.id.clone()).collect(),
            summary,
            marks: Marks { machine, ..self.marks() },
            ended_at: Timestamp::now(),
        }
    }
}
