//! The bot's part in a round: when it moves, and where its moves come from.

use std::{
    collections::VecDeque,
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

pub const BOT_PACES: [BotPace; 4] = [
    BotPace { name: "gentle", pause: Duration::from_millis(2500), strength: 1 },
    BotPace { name: "steady", pause: Duration::from_millis(1200), strength: 3 },
    BotPace { name: "quick", pause: Duration::from_millis(600), strength: 4 },
    BotPace { name: "expert", pause: Duration::from_millis(300), strength: 5 },
];
/// Which of those it has unless it is told.
pub const USUAL_BOT_PACE: usize = 1;

/// The least between two of its moves in one turn of a match, so that the opponent can follow them.
const KEPT_TURN: Duration = Duration::from_millis(500);

pub struct RoomBot {
    pace: &'static BotPace,
    solution: VecDeque<Move>,
    due: Option<Instant>,
    /// The length of the log that it last answered.
    answered: Option<usize>,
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

/// It races somebody who is alone, and plays whoever is left over in a round of matches.
pub fn has_place_for_bot(level: &Level, people: usize) -> bool {
    level.is_race() && people == 1 || level.matches.is_some() && people % 2 == 1
}

impl BotQuestion {
    /// For when the pool has no time.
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
        Self { pace, solution: solution.into(), due: None, answered: None, is_thinking: false }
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
        let is_time = if play.next_beat().is_some() {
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
            strength: Strength::new(self.pace.strength)?,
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
        answer.what
    }
}
