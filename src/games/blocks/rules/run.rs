//! One game of Blocks.

use std::time::Duration;

use rand::Rng;

use super::{
    clear::{Clear, Streak},
    control::Control,
    falling::{Falling, row_time},
    field::{RowSet, VISIBLE_ROWS, WIDTH},
    garbage::Garbage,
    glimpse::FieldGlimpse,
    held::{HeldKeys, Repeat},
    mode::Mode,
    piece::{Piece, Way},
    shape::Shape,
    step::Step,
    supply::Supply,
    tally::{LastLock, Tally},
    well::{Tile, Well},
};
use crate::{
    cabinet::{
        Actor, Conduct, Due, Glimpse, Outcome, Refusal, RivalAct, Rules, Seat, Status, Summary,
        puzzle::Dice,
    },
    sound::Cue,
};

/// A drop that comes this soon after a piece has locked by itself was meant for that piece. It covers
/// the round trip of a slow link.
const LATE_DROP: Duration = Duration::from_millis(250);
/// After a pause the piece waits this long, for the player to find their place.
const WAIT_AFTER_PAUSE: Duration = Duration::from_millis(800);
/// What a piece counts for against the server's limit on pace. The default limit is then 7.5 pieces
/// a second.
const ACTS_A_PIECE: u32 = 2;
/// The pace is judged only from this many lines on, since holding the drop key places pieces fast
/// but clears few lines.
const LINES_TO_JUDGE_PACE: u32 = 10;

#[derive(Clone, Debug)]
pub struct Run {
    pub mode: Mode,
    pub status: Status,
    /// The time of the latest move.
    pub now: Duration,
    /// That of the player's latest key.
    pub last_key_at: Duration,
    pub well: Well,
    pub supply: Supply,
    pub falling: Option<Falling>,
    pub garbage: Garbage,
    pub tally: Tally,
    pub latest_clear: Option<Cleared>,
    held: HeldKeys,
    streak: Streak,
    /// Until then a drop is taken to be late.
    no_drop_before: Duration,
}

/// A clear, with where and when it was.
#[derive(Clone, Copy, Debug)]
pub struct Cleared {
    pub clear: Clear,
    pub rows: RowSet,
    pub at: Duration,
    /// How many pieces had been placed with it.
    pub pieces: u32,
}

impl Rules for Run {
    type Move = Step;

    fn made_by(step: &Step) -> Option<Actor> {
        match step {
            Step::Tick | Step::Resume => Some(Actor::Timer),
            Step::Deal(_) | Step::Bury(_) => Some(Actor::Chance),
            Step::Garbage { .. } | Step::Outlast => Some(Actor::Rival),
            _ => None,
        }
    }

    fn apply(&mut self, _by: Actor, at: Duration, step: &Step) -> Result<Option<Cue>, Refusal> {
        if !self.allows(*step) {
            return Err(Refusal::new("That cannot be done now."));
        }
        self.now = self.now.max(at);
        if self.mode.time_limit().is_some_and(|limit| limit <= self.now) {
            self.end(Outcome::Won);
            return Ok(None);
        }
        let cue = self.take(*step);
        self.repeat_held_keys();
        if self.falling.is_some_and(|falling| falling.has_overstayed(self.now)) {
            return Ok(self.lock_by_time());
        }
        Ok(cue)
    }

    fn due(&self, rng: &mut dyn Rng) -> Option<Due<Step>> {
        if self.lacks_garbage() {
            return Some(Due::Chance(Step::Bury(self.another_hole(rng))));
        }
        if self.lacks_piece() {
            let bag = &self.supply.bag;
            return Some(Due::Chance(Step::Deal(bag[Dice::drawn_from(rng).below(bag.len())])));
        }
        let falling = self.falling.filter(|_| self.status == Status::Playing)?;
        let can_go = |way: Way| falling.piece.stepped(way, &self.well.field).is_some();
        let repeats = self.held.pending(self.now).filter(|&(way, _)| can_go(way));
        let times = repeats.map(|(_, time)| time).chain(self.mode.time_limit());
        let first = times.fold(falling.due_at(), Duration::min);
        // The clock reads whole milliseconds.
        let millis = first.as_nanos().div_ceil(1_000_000) as u64;
        Some(Due::At(Duration::from_millis(millis), Step::Tick))
    }

    fn status(&self) -> Status {
        self.status
    }

    fn summary(&self, _seat: Seat, time: Duration) -> Summary {
        let time = self.mode.time_limit().map_or(time, |limit| limit.min(time));
        let is_scored = matches!(self.mode, Mode::Marathon | Mode::Ultra);
        Summary {
            score: is_scored.then_some(self.tally.score),
            figures: self.tally.figures(self.mode),
            ..Summary::new(self.status, time, self.tally.keys)
        }
    }

    fn conduct(&self) -> Conduct {
        let Tally { lines, pieces, timed_locks, sent, .. } = self.tally;
        let effort = if lines >= LINES_TO_JUDGE_PACE { ACTS_A_PIECE * pieces } else { 0 };
        Conduct { effort, timeouts: timed_locks, attack: sent, ..Conduct::default() }
    }

    fn resumption(&self) -> Option<Step> {
        Some(Step::Resume)
    }

    fn rival_move(&self, act: RivalAct, rng: &mut dyn Rng) -> Option<Step> {
        Some(match act {
            RivalAct::Attack(rows) => Step::Garbage {
                rows: rows.try_into().unwrap_or(u8::MAX),
                hole: Dice::drawn_from(rng).below(WIDTH) as u8,
            },
            RivalAct::Yield => Step::Outlast,
        })
    }

    fn glimpse(&self) -> Option<Glimpse> {
        (self.mode == Mode::Battle).then(|| Glimpse::of(&self.field_glimpse()))
    }

    fn progress(&self) -> Option<f64> {
        let goal = self.mode.goal()?;
        Some(f64::from(self.done().min(goal)) / f64::from(goal))
    }
}

impl Run {
    pub fn new(mode: Mode) -> Self {
        Self {
            mode,
            // A battle starts at once, or a player could survive by never starting.
            status: if mode == Mode::Battle { Status::Playing } else { Status::Ready },
            now: Duration::ZERO,
            last_key_at: Duration::ZERO,
            well: Well::EMPTY,
            supply: Supply::new(),
            falling: None,
            garbage: Garbage::default(),
            tally: Tally::default(),
            latest_clear: None,
            held: HeldKeys::default(),
            streak: Streak::default(),
            no_drop_before: Duration::ZERO,
        }
    }

    /// Towards the mode's goal.
    pub fn done(&self) -> u32 {
        match (self.mode, self.mode.goal()) {
            (Mode::Dig, _) if self.status == Status::Ready => 0,
            (Mode::Dig, Some(rows)) => rows.saturating_sub(self.well.garbage_rows()),
            _ => self.tally.lines,
        }
    }

    pub fn field_glimpse(&self) -> FieldGlimpse {
        FieldGlimpse {
            rows: self.well.tiles[..self.well.field.height().min(VISIBLE_ROWS)].into(),
            piece: self.falling.map(|falling| falling.piece),
            taken: self.supply.taken(),
            lines: self.tally.lines,
            sent: self.tally.sent,
        }
    }

    fn lacks_garbage(&self) -> bool {
        self.mode == Mode::Dig
            && self.status == Status::Ready
            && Some(self.well.garbage_rows()) < self.mode.goal()
    }

    fn lacks_piece(&self) -> bool {
        self.supply.is_short() && !self.status.is_over()
    }

    /// Not under the hole of the bottom row, so that each row of a dig is work.
    fn another_hole(&self, rng: &mut dyn Rng) -> u8 {
        let is_covered = |&x: &usize| self.well.tiles[0][x] == Tile::Garbage;
        let mut columns: Vec<usize> = (0..WIDTH).filter(is_covered).collect();
        if columns.is_empty() {
            columns.extend(0..WIDTH);
        }
        columns[Dice::drawn_from(rng).below(columns.len())] as u8
    }

    fn allows(&self, step: Step) -> bool {
        let is_column = |hole: u8| usize::from(hole) < WIDTH;
        match step {
            Step::Bury(hole) => self.lacks_garbage() && is_column(hole),
            _ if self.lacks_garbage() => false,
            Step::Deal(shape) => self.lacks_piece() && self.supply.bag.contains(&shape),
            _ if self.lacks_piece() => false,
            Step::Start => self.status == Status::Ready,
            Step::Tap(_) | Step::Press(..) => !self.status.is_over(),
            Step::Garbage { hole, .. } => self.mode == Mode::Battle && is_column(hole),
            Step::Outlast => self.mode == Mode::Battle,
            _ => self.status == Status::Playing,
        }
    }

    fn take(&mut self, step: Step) -> Option<Cue> {
        match step {
            Step::Start => self.status = Status::Playing,
            Step::Tap(control) => return self.tap(control),
            Step::Press(way, repeat) => self.press(way, repeat),
            Step::KeepDown(way, repeat) => self.keep_down(way, repeat),
            Step::Release(way) => self.held.release(way, self.now),
            Step::ReleaseAll => self.held = HeldKeys::default(),
            Step::Tick => return self.tick(),
            Step::Resume => {
                self.held = HeldKeys::default();
                self.falling.as_mut()?.wait_until(self.now + WAIT_AFTER_PAUSE);
            }
            Step::Deal(shape) => {
                self.supply.deal(shape);
                if self.falling.is_none() {
                    self.bring_in_next();
                }
            }
            Step::Bury(hole) => self.well.raise(hole),
            Step::Garbage { rows, hole } => {
                self.garbage.receive(rows, hole, self.now);
                return Some(Cue::Threat);
            }
            Step::Outlast => self.end(Outcome::Won),
        }
        None
    }

    fn press(&mut self, way: Way, repeat: Repeat) {
        self.tap(Control::Shift(way));
        self.held.press(way, repeat, self.now);
        self.tally.note_held_key(way, repeat);
    }

    /// The press may have come during a pause or a countdown.
    fn keep_down(&mut self, way: Way, repeat: Repeat) {
        if !self.held.is_down(way) {
            self.count_key(Control::Shift(way));
            self.tally.note_held_key(way, repeat);
        }
        self.held.keep_down(way, repeat, self.now);
    }

    fn count_key(&mut self, control: Control) {
        self.last_key_at = self.now;
        self.tally.keys += 1;
        if let Some(falling) = &mut self.falling {
            falling.count_key(control);
        }
    }

    fn tap(&mut self, control: Control) -> Option<Cue> {
        self.status = Status::Playing;
        self.count_key(control);
        let falling = self.falling.as_mut()?;
        let field = &self.well.field;
        match control {
            Control::Shift(way) => _ = falling.step(way, field, self.now),
            Control::Slide(way) => _ = falling.slide(way, field, self.now),
            Control::Turn(turn) => falling.turn(turn, field, self.now),
            Control::Drop if self.now < self.no_drop_before => {}
            Control::Drop => {
                falling.hard_drop(field);
                return self.lock();
            }
            Control::Hold => return self.hold(),
        }
        None
    }

    fn hold(&mut self) -> Option<Cue> {
        let falling = self.falling.filter(|falling| falling.may_hold)?;
        let shape = self.supply.swap(falling.piece.shape)?;
        self.bring_in(shape);
        self.falling.as_mut()?.may_hold = false;
        Some(Cue::Flag)
    }

    fn tick(&mut self) -> Option<Cue> {
        self.falling.as_mut()?.fall(&self.well.field, self.now);
        self.repeat_held_keys();
        if self.falling?.must_lock(self.now) { self.lock_by_time() } else { None }
    }

    fn lock_by_time(&mut self) -> Option<Cue> {
        self.tally.timed_locks += 1;
        self.no_drop_before = self.now + LATE_DROP;
        self.lock()
    }

    /// A key that is blocked stays charged, and acts as soon as the way is free.
    fn repeat_held_keys(&mut self) {
        let Self { falling: Some(falling), held, well, now, .. } = self else { return };
        let mut has_moved = true;
        while std::mem::take(&mut has_moved) {
            for (way, _) in held.pending(*now).filter(|(_, due)| due <= now) {
                let go = if held.is_instant(way) { Falling::slide } else { Falling::step };
                if go(falling, way, &well.field, *now) {
                    held.note_repeat(way, *now);
                    has_moved = true;
                }
            }
        }
    }

    fn lock(&mut self) -> Option<Cue> {
        let falling = self.falling.take()?;
        let spin = falling.spin(&self.well.field);
        self.tally.faults += u32::from(falling.is_finesse_fault(&self.well.field));
        self.tally.pieces += 1;
        self.tally.last_lock = LastLock { at: self.now, keys: self.tally.keys };
        let rows = self.well.lock(falling.piece);
        let clear = self.streak.judge(rows.count(), spin, self.well.field.height() == 0);
        if let Some(clear) = clear {
            self.reward(Cleared { clear, rows, at: self.now, pieces: self.tally.pieces });
        }
        if rows.count() == 0 {
            for hole in self.garbage.take_due(self.now) {
                self.well.raise(hole);
            }
        }
        let is_out_of_sight = falling.piece.cells().iter().all(|&(_, y)| y >= VISIBLE_ROWS as i8);
        if self.mode.goal().is_some_and(|goal| goal <= self.done()) {
            self.end(Outcome::Won);
        } else if is_out_of_sight && rows.count() == 0 {
            self.end(Outcome::Lost);
        } else {
            self.bring_in_next();
        }
        Some(clear.map_or(Cue::Open, Clear::cue))
    }

    fn reward(&mut self, cleared: Cleared) {
        self.tally.add(cleared.clear);
        self.tally.sent += self.garbage.cancel(cleared.clear.garbage());
        let done = self.done();
        let splits_reached = self.mode.splits().iter().filter(|&&split| split <= done).count();
        self.tally.splits.resize(splits_reached, self.now);
        self.latest_clear = Some(cleared);
    }

    fn bring_in_next(&mut self) {
        if let Some(shape) = self.supply.next.pop_front() {
            self.bring_in(shape);
        }
    }

    fn bring_in(&mut self, shape: Shape) {
        let field = &self.well.field;
        let row_time = row_time(self.tally.level());
        match Piece::entering(shape, field) {
            Some(piece) => self.falling = Some(Falling::new(piece, field, row_time, self.now)),
            None => self.end(Outcome::Lost),
        }
    }

    fn end(&mut self, outcome: Outcome) {
        self.status = Status::Over(outcome);
        self.falling = None;
    }
}
