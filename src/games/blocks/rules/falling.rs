//! The piece in play, with its gravity and its lock delay.

use std::time::Duration;

use super::{
    control::Control,
    field::{Field, VISIBLE_ROWS},
    finesse::fewest_keys,
    piece::{Kick, Piece, Spin, Way},
    shape::Turn,
};

const LOCK_DELAY: Duration = Duration::from_millis(500);
const MOST_RESETS: u8 = 15;
/// From this level on a piece is on the floor within a frame.
const FASTEST_LEVEL: u32 = 20;
/// Quicker falls are made several at a time.
const FRAME: Duration = Duration::from_millis(16);

/// How long a row takes. The product is written out because `powi` may differ between machines.
pub fn row_time(level: u32) -> Duration {
    let level = level.min(FASTEST_LEVEL);
    let base = 0.8 - 0.007 * f64::from(level - 1);
    Duration::from_secs_f64((1..level).map(|_| base).product())
}

#[derive(Clone, Copy, Debug)]
pub struct Falling {
    pub piece: Piece,
    pub may_hold: bool,
    /// If its last move was a turn.
    kick: Option<Kick>,
    row_time: Duration,
    falls_at: Duration,
    /// When it last fell, or came in.
    fell_at: Duration,
    is_grounded: bool,
    locks_at: Option<Duration>,
    /// How often the lock delay has been reset since the piece reached its lowest row.
    resets: u8,
    lowest: i8,
    /// The keys that have moved it sideways or turned it.
    pub steering_keys: u32,
}

impl Falling {
    pub fn new(piece: Piece, field: &Field, row_time: Duration, now: Duration) -> Self {
        let is_grounded = piece.stepped(Way::Down, field).is_none();
        Self {
            piece,
            may_hold: true,
            kick: None,
            row_time,
            falls_at: now + row_time,
            fell_at: now,
            is_grounded,
            locks_at: is_grounded.then_some(now + LOCK_DELAY),
            resets: 0,
            lowest: piece.y,
            steering_keys: 0,
        }
    }

    fn go_to(&mut self, piece: Piece, kick: Option<Kick>, field: &Field, now: Duration) {
        let was_grounded = self.is_grounded;
        self.piece = piece;
        self.kick = kick;
        self.is_grounded = piece.stepped(Way::Down, field).is_none();
        if piece.y < self.lowest {
            self.lowest = piece.y;
            self.resets = 0;
            self.locks_at = None;
        } else if was_grounded && self.resets < MOST_RESETS {
            self.resets += 1;
            self.locks_at = None;
        }
        if self.is_grounded {
            self.locks_at.get_or_insert(now + LOCK_DELAY);
        } else if was_grounded {
            self.falls_at = now + self.row_time;
        }
    }

    /// False if it is blocked.
    pub fn step(&mut self, way: Way, field: &Field, now: Duration) -> bool {
        let Some(piece) = self.piece.stepped(way, field) else { return false };
        self.go_to(piece, None, field, now);
        if way == Way::Down {
            self.falls_at = now + self.row_time;
        }
        true
    }

    /// It is one move, however far it goes.
    pub fn slide(&mut self, way: Way, field: &Field, now: Duration) -> bool {
        let piece = self.piece.slid(way, field);
        let has_moved = piece != self.piece;
        if has_moved {
            self.go_to(piece, None, field, now);
        }
        has_moved
    }

    pub fn turn(&mut self, turn: Turn, field: &Field, now: Duration) {
        if let Some((piece, kick)) = self.piece.turned(turn, field) {
            self.go_to(piece, Some(kick), field, now);
        }
    }

    pub fn hard_drop(&mut self, field: &Field) {
        let landed = self.piece.slid(Way::Down, field);
        if landed != self.piece {
            self.piece = landed;
            self.kick = None;
        }
    }

    /// By all the rows that are due.
    pub fn fall(&mut self, field: &Field, now: Duration) {
        while self.falls_at <= now
            && let Some(lower) = self.piece.stepped(Way::Down, field)
        {
            self.falls_at += self.row_time;
            self.fell_at = now;
            self.go_to(lower, None, field, now);
        }
    }

    pub fn must_lock(&self, now: Duration) -> bool {
        self.is_grounded && self.locks_at.is_some_and(|due| due <= now)
    }

    /// Whether it must lock now. Waiting for a tick would let another key lift it again.
    pub fn has_overstayed(&self, now: Duration) -> bool {
        self.resets == MOST_RESETS && self.must_lock(now)
    }

    /// When it next falls or locks.
    pub fn due_at(&self) -> Duration {
        let lock = self.locks_at.filter(|_| self.is_grounded);
        lock.unwrap_or(self.falls_at.max(self.fell_at + FRAME))
    }

    /// Puts its next fall and its lock off until this time, if they are due earlier.
    pub fn wait_until(&mut self, time: Duration) {
        self.falls_at = self.falls_at.max(time);
        self.locks_at = self.locks_at.map(|due| due.max(time));
    }

    pub fn count_key(&mut self, control: Control) {
        let is_steering = match control {
            Control::Shift(way) | Control::Slide(way) => way != Way::Down,
            Control::Turn(_) => true,
            Control::Drop | Control::Hold => false,
        };
        self.steering_keys += u32::from(is_steering);
    }

    /// A piece that has been tucked or turned under something is not judged.
    pub fn is_finesse_fault(&self, field: &Field) -> bool {
        let from_above = Piece { y: self.piece.y.max(VISIBLE_ROWS as i8), ..self.piece };
        let is_open_above = from_above.slid(Way::Down, field) == self.piece;
        is_open_above && fewest_keys(self.piece).is_some_and(|least| self.steering_keys > least)
    }

    pub fn spin(&self, field: &Field) -> Option<Spin> {
        self.piece.spin(self.kick?, field)
    }
}
