//! The bot's part in a round: when it moves, and where its moves come from.

use std::{
    collections::VecDeque,
    sync::LazyLock,
    time::{Duration, Instant},
};

use crate::{
    cabinet::{Actor, Game, Level, Move, Seat, Strength, Viewer},
    referee::{GameId, Play},
};

/// How well the bot plays.
pub struct BotPace {
    pub name: &'static str,
    /// Between two moves of a known solution. A bot that has to choose needs more moves, and so
    /// waits half as long.
    pause: Duration,
    strength: u8,
}

impl BotPace {
    const fn new(name: &'static str, pause_ms: u64, strength: u8) -> Self {
        Self { name, pause: Duration::from_millis(pause_ms), strength }
    }
}

static USUAL_PACES: [BotPace; 4] = [
    BotPace::new("gentle", 2500, 1),
    BotPace::new("steady", 1200, 3),
    BotPace::new("quick", 600, 4),
    BotPace::new("expert", 300, 5),
];
/// A battle's bot keeps its own time, by its strength.
static BATTLE_PACES: LazyLock<[BotPace; 6]> = LazyLock::new(|| {
    Strength::ALL.map(|strength| BotPace::new(strength.title(), 0, strength.number()))
});
/// The default, as an index into `bot_paces`.
pub const USUAL_BOT_PACE: usize = 1;

/// The least between two of its moves in one turn of a match, so that the opponent can follow them.
const KEPT_TURN: Duration = Duration::from_millis(500);

pub struct RoomBot {
    pace: &'static BotPace,
    solution: VecDeque<Move>,
    due: Option<Instant>,
    /// The length of the log that it last answered.
    answered: Option<usize>,
    /// The length of the log at which it last found no move. To ask again would be a busy loop.
    passed: Option<usize>,
    is_thinking: bool,
}

/// What the bot does next.
pub enum BotStep {
    Move(Move),
    /// Work for the pool.
    Think(BotQuestion),
}

pub struct BotQuestion {
    /// The game's id, and the length of its log.
    position: (GameId, usize),
    game: Box<dyn Game>,
    strength: Strength,
}

pub struct BotAnswer {
    position: (GameId, usize),
    what: Option<Move>,
}

/// The slowest first.
pub fn bot_paces(level: &Level) -> &'static [BotPace] {
    if level.is_battle() { &*BATTLE_PACES } else { &USUAL_PACES }
}

/// It races somebody who is alone, and plays whoever is left over in a round of matches. It joins any
/// battle but a quick match's, where it would take the others' ratings out of play.
pub fn has_place_for_bot(level: &Level, people: usize, is_quick_match: bool) -> bool {
    level.is_race() && people == 1
        || level.is_battle() && !is_quick_match
        || level.matches.is_some() && people % 2 == 1
}

impl BotQuestion {
    /// An answer without a move, for when the pool refuses the work.
    pub fn pass(&self) -> BotAnswer {
        BotAnswer { position: self.position, what: None }
    }

    pub fn answer(self) -> BotAnswer {
        let what = self.game.bot_move(self.strength, &mut rand::rng());
        BotAnswer { position: self.position, what }
    }
}

impl RoomBot {
    pub fn new(pace: &'static BotPace, solution: Vec<Move>) -> Self {
        Self {
            pace,
            solution: solution.into(),
            due: None,
            answered: None,
            passed: None,
            is_thinking: false,
        }
    }

    /// When it next wants to be asked for a step.
    pub fn due(&self) -> Option<Instant> {
        self.due
    }

    pub fn rest(&mut self) {
        self.due = None;
    }

    /// `None` while it waits.
    pub fn step(&mut self, play: &Play, seat: Seat, now: Instant) -> Option<BotStep> {
        if self.is_thinking || play.game.turn() != seat {
            return None;
        }
        if !self.solution.is_empty() {
            let pause = self.pace.pause * play.level.thought;
            let due = *self.due.get_or_insert(now + pause);
            if now < due {
                return None;
            }
            self.due = Some(due + pause);
            return self.solution.pop_front().map(BotStep::Move);
        }
        let strength = Strength::new(self.pace.strength)?;
        let is_time = if let Some(time) = play.game.bot_moves_at(strength) {
            let wait = time.saturating_sub(play.clock.read(now));
            self.due = Some(now + wait).filter(|_| !wait.is_zero());
            wait.is_zero() && self.passed != Some(play.log().len())
        } else if play.next_beat().is_some() {
            self.answered != Some(play.log().len())
        } else {
            let wait = self.time_to_choose(play, seat);
            *self.due.get_or_insert(now + wait) <= now
        };
        if !is_time {
            return None;
        }
        self.due = None;
        self.is_thinking = true;
        Some(BotStep::Think(BotQuestion {
            position: (play.id, play.log().len()),
            game: play.game.disguised(Viewer::Seat(seat), &mut rand::rng()),
            strength,
        }))
    }

    fn time_to_choose(&self, play: &Play, seat: Seat) -> Duration {
        let usual = self.pace.pause / 2;
        let moved_last = play.log().last().is_some_and(|last| last.by == Actor::Seat(seat));
        if play.level.matches.is_some() && moved_last { usual.max(KEPT_TURN) } else { usual }
    }

    /// The move to make, unless the game has moved on meanwhile.
    pub fn take(&mut self, answer: BotAnswer, play: &Play) -> Option<Move> {
        self.is_thinking = false;
        let length = play.log().len();
        if answer.position != (play.id, length) {
            return None;
        }
        self.answered = Some(length + usize::from(answer.what.is_some()));
        self.passed = answer.what.is_none().then_some(length);
        answer.what
    }
}
