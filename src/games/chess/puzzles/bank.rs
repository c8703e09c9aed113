//! The puzzles that `ssh-arcade chess generate` has found, a line each.
//!
//! A day's puzzle goes by the lines of `dailies.txt` and their order, so that file never changes.
//! No position is in both files, or practice would give a daily away.

use jiff::civil::Date;

use crate::cabinet::puzzle::Dice;

/// Each begins with a sacrifice or a quiet move.
pub const DAILIES: &str = include_str!("dailies.txt");
pub const PRACTICE: &str = include_str!("practice.txt");

pub fn for_practice(mate_in: u8, dice: &mut Dice) -> Option<&'static str> {
    let start = mate_in.to_string();
    let lines: Vec<&str> = PRACTICE.lines().filter(|line| line.starts_with(&start)).collect();
    lines.get(dice.below(lines.len())).copied()
}

/// The dice are seeded alike every day. They shuffle the dailies once, and the date picks from that
/// order.
pub fn of_day(day: Date, dice: &mut Dice) -> Option<&'static str> {
    let mut lines: Vec<&str> = DAILIES.lines().collect();
    dice.shuffle(&mut lines);
    let days = day.duration_since(Date::ZERO).as_hours() / 24;
    lines.get(days.checked_rem_euclid(lines.len() as i64)? as usize).copied()
}
