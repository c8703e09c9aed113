//! The words that can be guessed, and those that can be the answer. `make.sh` makes both lists.

use std::sync::LazyLock;

use jiff::civil::Date;

use super::letters::Letters;
use crate::cabinet::puzzle::Dice;

/// In the order of the alphabet.
pub static GUESSES: LazyLock<Vec<Letters>> = LazyLock::new(|| read(include_str!("guesses.txt")));
pub static ANSWERS: LazyLock<Vec<Letters>> = LazyLock::new(|| read(include_str!("answers.txt")));

/// The dailies of so many days in a row come from one share of the answers.
const SEASON: i64 = 366;

fn read(list: &str) -> Vec<Letters> {
    list.lines().filter_map(|line| Letters::of(line.as_bytes())).collect()
}

pub fn is_word(word: Letters) -> bool {
    GUESSES.binary_search(&word).is_ok()
}

/// The dice are the same on every day. They split the answers into shares, which the seasons use in
/// turn, each time in a new order. So an answer returns only after all the other shares.
pub fn answer_of_day(dice: &mut Dice, day: Date) -> Letters {
    let days = day.duration_since(Date::ZERO).as_hours() / 24;
    let season = days.div_euclid(SEASON);
    let mut answers = ANSWERS.clone();
    dice.shuffle(&mut answers);
    let shares = answers.len() / SEASON as usize;
    let share_length = answers.len() / shares;
    let first = season.rem_euclid(shares as i64) as usize * share_length;
    let share = &mut answers[first..first + share_length];
    dice.on_stream(season.unsigned_abs() + 1).shuffle(share);
    share[days.rem_euclid(SEASON) as usize]
}
