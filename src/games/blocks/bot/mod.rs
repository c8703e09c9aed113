//! A bot that presses the keys that a player has, one at a time and at a player's pace.

mod plan;
#[cfg(test)]
mod tests;
mod worth;

use std::time::Duration;

use rand::Rng;

use self::plan::{Position, Skill};
use super::rules::{Control, Run, Step};
use crate::cabinet::{Bot, Status, Strength};

/// It gives up on a piece after this many keys, since gravity can put its target out of reach.
const MOST_KEYS: u32 = 10;

pub struct BlocksBot;

/// The milliseconds between two of its keys, and how well it judges.
fn manner(strength: Strength) -> (u64, Skill) {
    let plain = Skill { blur: 0, holds: false, goes_for_fours: false, looks_ahead: false };
    let bold = Skill { holds: true, goes_for_fours: true, ..plain };
    match strength.number() {
        1 => (520, Skill { blur: 120, ..plain }),
        2 => (320, Skill { blur: 70, holds: true, ..plain }),
        3 => (205, Skill { blur: 70, ..bold }),
        4 => (145, Skill { blur: 30, ..bold }),
        5 => (105, Skill { blur: 10, looks_ahead: true, ..bold }),
        _ => (82, Skill { looks_ahead: true, ..bold }),
    }
}

impl Bot<Run> for BlocksBot {
    fn choose(&self, run: &Run, strength: Strength, _rng: &mut dyn Rng) -> Option<Step> {
        let falling = run.falling?;
        if falling.steering_keys >= MOST_KEYS {
            return Some(Step::Tap(Control::Drop));
        }
        let position = Position {
            field: run.well.field,
            piece: falling.piece,
            hold: run.supply.hold,
            may_hold: falling.may_hold,
            next: [*run.supply.next.front()?, *run.supply.next.get(1)?],
            piece_number: run.tally.pieces,
        };
        let (_, skill) = manner(strength);
        position.best_key(skill).map(Step::Tap)
    }

    /// It takes twice as long over its first look at a piece.
    fn moves_at(&self, run: &Run, strength: Strength) -> Option<Duration> {
        let (gap_ms, _) = manner(strength);
        let gap = Duration::from_millis(gap_ms);
        let last_lock = run.tally.last_lock;
        let is_new_piece = last_lock.keys == run.tally.keys;
        let time = if is_new_piece { last_lock.at + 2 * gap } else { run.last_key_at + gap };
        (run.status == Status::Playing).then_some(time)
    }
}
