//! A game for one in progress: its clock and its log, and the turns of chance and the timer.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use jiff::Timestamp;
use rand::{SeedableRng, rngs::ChaCha8Rng};

use super::{
    clock::Clock,
    record::{Finished, GameId, Marks, Save},
};
use crate::{
    cabinet::{
        Actor, Conduct, Daily, Due, Entry, Game, Level, Move, Outcome, Refusal, Scene, Seat, Seed,
        Status, Work,
    },
    games::catalogue,
    sound::Cue,
    support::interrupt,
};

/// Hours of the fastest real-time game, or twenty clicks on each of 10,000 cells.
const LONGEST_LOG: usize = 200_000;
/// A move is a few bytes, but a hint can be a thousand.
const MOST_LOG_BYTES: usize = 4 << 20;
/// A real-time game waits this long after a pause, for the player to find their place.
const BREATH: Duration = Duration::from_millis(800);

pub struct Play {
    pub id: GameId,
    pub level: Arc<Level>,
    pub game: Box<dyn Game>,
    pub clock: Clock,
    pub(super) log: Vec<Entry>,
    /// Of all moves that were ever in the log.
    log_bytes: usize,
    marks: Marks,
    pub(super) paused: bool,
    last_move: Option<Instant>,
    next_beat: Option<Instant>,
    /// How often the end of the log has been taken back.
    pub(super) rewinds: u32,
    /// What chance draws from, if others must get the same. It is never stored, so whoever resumes such
    /// a game sets it again.
    pub seed: Option<Seed>,
    /// What chance did in the game that this one answers. It does the same here where it can.
    luck: Option<Arc<[Move]>>,
    chance_moves: u64,
    pub reached: ReachedShare,
}

/// A game's `Rules::progress`, and the time from which it has had that.
#[derive(Clone, Copy, Default)]
pub struct ReachedShare {
    pub share: Option<f64>,
    pub since: Duration,
}

/// A point of a game to go back to.
pub struct Checkpoint {
    game: Box<dyn Game>,
    length: usize,
    chance_moves: u64,
    reached: ReachedShare,
    clock: Duration,
}

impl Checkpoint {
    /// Of the log at that point.
    pub fn length(&self) -> usize {
        self.length
    }

    pub fn conduct(&self) -> Conduct {
        self.game.conduct()
    }
}

impl Play {
    /// How long after a move it is saved.
    pub const SAVE_DELAY: Duration = Duration::from_secs(1);

    pub fn new(level: impl Into<Arc<Level>>) -> Self {
        let mut play = Self::blank(GameId::random(), level.into());
        play.begin();
        play
    }

    /// A game whose opening the player did not make, such as a given board. With a seed, all that
    /// chance does later is the same for everybody who has that seed.
    pub fn given(
        level: impl Into<Arc<Level>>,
        opening: &[Move],
        seed: Option<Seed>,
        marks: Marks,
    ) -> Result<Self, Refusal> {
        Self { marks, seed, ..Self::blank(GameId::random(), level.into()) }.opened_with(opening)
    }

    /// A practice game in which chance repeats what it did in another.
    pub fn answering(
        id: GameId,
        level: impl Into<Arc<Level>>,
        opening: &[Move],
        luck: Arc<[Move]>,
    ) -> Result<Self, Refusal> {
        let marks = Marks { practice: true, ..Marks::default() };
        let mut play = Self { marks, ..Self::blank(id, level.into()) };
        play.repeat_luck(luck);
        play.opened_with(opening)
    }

    /// It is never stored, so whoever resumes such a game gives it again. Where chance cannot do the
    /// same, it draws from the game's id, so that resuming changes nothing.
    pub fn repeat_luck(&mut self, luck: Arc<[Move]>) {
        self.luck = Some(luck);
        self.seed = Some(ChaCha8Rng::seed_from_u64(self.id.0).get_seed());
    }

    fn opened_with(mut self, opening: &[Move]) -> Result<Self, Refusal> {
        for what in opening {
            self.record(Entry { at: Duration::ZERO, by: Actor::Chance, what: what.clone() })?;
        }
        self.begin();
        Ok(self)
    }

    fn begin(&mut self) {
        self.let_chance_move(Duration::ZERO);
        self.start_if_shown(Instant::now());
    }

    /// A room starts its clocks itself, after its countdown.
    fn start_if_shown(&mut self, now: Instant) {
        if self.has_begun() && self.level.room.is_none() {
            self.clock.start(now);
        }
    }

    /// What a new puzzle waits for. It is work for the pool, and gives a move of chance's.
    pub fn missing_deal(&self) -> Option<Work> {
        if !self.level.is_puzzle() || !self.log.is_empty() {
            return None;
        }
        let deal = self.level.deal.clone();
        Some(Box::new(move || {
            let first = deal(rand::random()).and_then(|opening| opening.moves.into_iter().next());
            first.map(Some).ok_or(Refusal::new("No puzzle could be dealt just now."))
        }))
    }

    /// A saved game comes back paused. With more than `MOVES_AT_ONCE`, this is work for the pool.
    pub fn resume(
        level: impl Into<Arc<Level>>,
        save: &Save,
        log: Vec<Entry>,
    ) -> Result<Self, Refusal> {
        let mut play = Self { marks: save.marks, ..Self::blank(save.id, level.into()) };
        for entry in log {
            if interrupt::should_stop() {
                return Err(Refusal::new("Nobody is waiting for this game."));
            }
            play.record(Entry { by: play.game.author(&entry), ..entry })?;
        }
        play.clock = Clock::stopped_at(save.clock);
        if play.level.daily.is_some() && play.has_begun() {
            let away =
                Timestamp::now().duration_since(save.saved_at).try_into().unwrap_or_default();
            play.clock = Clock::stopped_at(save.clock.saturating_add(away));
            play.clock.start(Instant::now());
        }
        play.pause(Instant::now());
        Ok(play)
    }

    fn blank(id: GameId, level: Arc<Level>) -> Self {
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
            seed: None,
            luck: None,
            chance_moves: 0,
            log_bytes: 0,
            reached: ReachedShare::default(),
        }
    }

    pub fn log(&self) -> &[Entry] {
        &self.log
    }

    pub fn status(&self) -> Status {
        self.game.status()
    }

    pub fn is_practice(&self) -> bool {
        self.marks.practice
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Whether its clock has started, and it is not over.
    pub fn has_begun(&self) -> bool {
        match self.status() {
            Status::Ready => self.level.is_puzzle() && !self.log.is_empty(),
            Status::Playing => true,
            Status::Over(_) => false,
        }
    }

    /// What chance has dealt is kept even before the first move, so that it cannot be rerolled; but
    /// not for a guest who has only looked, and who is not `is_enrolled`.
    pub fn is_worth_saving(&self, is_enrolled: bool) -> bool {
        let is_same_each_time = self.level.daily.is_some() || self.level.lesson.is_some();
        let is_dealt = !self.log.is_empty() && is_enrolled && !is_same_each_time;
        self.has_begun() || self.status() == Status::Ready && is_dealt
    }

    /// A puzzle that has been seen is saved at once, so that nobody can look and come back afresh.
    pub fn first_save_at(&self) -> Option<Instant> {
        self.has_begun().then(Instant::now)
    }

    pub fn is_running(&self) -> bool {
        self.has_begun() && !self.paused
    }

    /// Plays a move, and then any that chance makes in answer.
    pub fn play(&mut self, by: Actor, what: Move, now: Instant) -> Result<Option<Cue>, Refusal> {
        if self.paused {
            return Err(Refusal::new("The game is paused."));
        }
        if let Some(Daily { day, .. }) = self.level.daily
            && self.status() == Status::Ready
            && !self.has_begun()
        {
            // A try counts for the day on which it begins, and so must begin on that day.
            self.marks.practice |= day < catalogue::today();
        }
        let at = self.clock.read(now);
        let cue = self.record(Entry { at, by, what })?;
        self.let_chance_move(at);
        self.last_move = Some(now);
        Ok(match self.status() {
            Status::Ready => {
                self.start_if_shown(now);
                cue
            }
            Status::Playing => {
                self.start(now);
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

    /// Starts the clock if it stands, and sets the time of the next beat.
    pub fn start(&mut self, now: Instant) {
        self.clock.start(now);
        self.next_beat = match self.due() {
            Some(Due::Timer(wait, _)) => self.next_beat.or(Some(now + wait)),
            Some(Due::At(time, _)) => Some(now + time.saturating_sub(self.clock.read(now))),
            Some(Due::Chance(_)) | None => None,
        };
    }

    pub fn is_full(&self) -> bool {
        self.log.len() >= LONGEST_LOG || self.log_bytes >= MOST_LOG_BYTES
    }

    fn record(&mut self, entry: Entry) -> Result<Option<Cue>, Refusal> {
        if self.is_full() {
            self.next_beat = None;
            return Err(Refusal::new(
                "This game has had all the moves it can hold. Start a new one.",
            ));
        }
        let cue = self.game.apply(&entry)?;
        self.chance_moves += u64::from(entry.by == Actor::Chance);
        self.log_bytes += entry.what.0.len();
        let share = self.game.progress();
        if share != self.reached.share {
            self.reached = ReachedShare { share, since: entry.at };
        }
        self.log.push(entry);
        Ok(cue)
    }

    fn due(&self) -> Option<Due<Move>> {
        let Some(seed) = self.seed else { return self.game.due(&mut rand::rng()) };
        // A stream for each draw, so that a resumed game goes on as it would have.
        let mut rng = ChaCha8Rng::from_seed(seed);
        rng.set_stream(self.chance_moves);
        self.game.due(&mut rng)
    }

    fn let_chance_move(&mut self, at: Duration) {
        while let Some(Due::Chance(what)) = self.due() {
            let repeated =
                self.luck.as_ref().and_then(|luck| luck.get(self.chance_moves as usize)).cloned();
            let mut choices = repeated.into_iter().chain([what]);
            if !choices.any(|what| self.record(Entry { at, by: Actor::Chance, what }).is_ok()) {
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
        match self.due()? {
            Due::Timer(wait, what) => {
                self.next_beat = Some((due + wait).max(now + wait / 2));
                Some(what)
            }
            Due::At(_, what) => Some(what),
            Due::Chance(_) => None,
        }
    }

    pub fn pause(&mut self, now: Instant) {
        if self.status().is_over() {
            return;
        }
        self.paused = true;
        self.next_beat = None;
        if self.level.daily.is_none() {
            self.marks.paused |= self.level.marks_pauses() && self.has_begun();
            self.clock.stop(now);
        }
    }

    pub fn unpause(&mut self, now: Instant) {
        self.paused = false;
        if !self.has_begun() {
            return;
        }
        self.next_beat = Some(now + BREATH);
        self.start(now);
        if let Some(what) = self.game.resumption() {
            self.play(Actor::Timer, what, now).ok();
        }
    }

    /// The game as this move of the timer's would leave it.
    pub fn after_beat(&self, what: &Move, now: Instant) -> Box<dyn Game> {
        let mut trial = self.game.copy();
        // A refused move changes nothing.
        trial.apply(&Entry { at: self.clock.read(now), by: Actor::Timer, what: what.clone() }).ok();
        trial
    }

    /// For a beat that has been taken and not played.
    pub fn postpone_beat(&mut self, until: Instant) {
        self.next_beat = Some(until);
    }

    pub fn checkpoint(&self, now: Instant) -> Checkpoint {
        Checkpoint {
            game: self.game.copy(),
            length: self.log.len(),
            chance_moves: self.chance_moves,
            reached: self.reached,
            clock: self.clock.read(now),
        }
    }

    /// Takes back the moves since then, none of which may have been saved, and pauses. A daily's
    /// clock runs on, or a stall on purpose would buy time.
    pub fn rewind(&mut self, to: Checkpoint, now: Instant) {
        self.pause(now);
        self.game = to.game;
        self.log.truncate(to.length);
        self.chance_moves = to.chance_moves;
        self.reached = to.reached;
        if self.level.daily.is_none() {
            self.clock = Clock::stopped_at(to.clock);
        }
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

    /// A program has played it. The mark stays on the game.
    pub fn mark_as_machine(&mut self) {
        self.marks.machine = true;
    }

    fn marks(&self) -> Marks {
        Marks {
            hinted: self.marks.hinted || self.game.conduct().is_hinted,
            practice: self.marks.practice || self.level.is_for_practice(),
            ..self.marks
        }
    }

    pub fn save(&self, now: Instant) -> Save {
        let least = if self.has_begun() { Save::BEGUN } else { Duration::ZERO };
        Save {
            id: self.id,
            level: self.level.id.clone(),
            clock: self.clock.read(now).max(least),
            marks: self.marks(),
            saved_at: Timestamp::now(),
        }
    }

    /// Like `finish`, for a game that is given up for a new one.
    pub fn restart(&self, now: Instant, max_pace: u32) -> Finished {
        let mut game = self.finish(now, max_pace);
        if self.level.is_time_trial() || self.level.lesson.is_some() {
            game.summary.figures.insert(Finished::RESTART.into(), 1.0);
        }
        game
    }

    /// Before giving up. True if the game now shows what its player missed.
    pub fn concede(&mut self, now: Instant) -> bool {
        let Some(what) = self.game.concession().filter(|_| self.has_begun()) else { return false };
        self.unpause(now);
        self.play(Actor::PLAYER, what, now).is_ok()
    }

    /// The game as it stands, for the history. `max_pace` is in acts a second; 0 allows any.
    pub fn finish(&self, now: Instant, max_pace: u32) -> Finished {
        let summary = self.game.summary(Seat::First, self.clock.read(now));
        let measure = self.level.measure;
        let humanly = f64::from(max_pace) * summary.time.as_secs_f64();
        let is_timed_win = measure.is_timed() && summary.outcome == Outcome::Won;
        let gains_by_pace =
            is_timed_win || self.level.leaderboards.iter().any(|board| board.judges_pace);
        let is_too_fast =
            gains_by_pace && max_pace > 0 && f64::from(self.game.conduct().effort) > humanly;
        Finished {
            id: self.id,
            level: self.level.id.clone(),
            measure,
            leaderboards: self.level.leaderboards.iter().map(|board| board.id.clone()).collect(),
            summary,
            marks: Marks { machine: self.marks.machine || is_too_fast, ..self.marks() },
            ended_at: Timestamp::now(),
        }
    }
}
