//! Minesweeper. `rules`, `solver` and `files` know nothing of the screen; `view` is the screen.

pub mod files;
mod game;
pub mod level;
pub mod rules;
pub mod solver;
#[cfg(test)]
mod testing;
mod together;
mod view;

use self::view::{LevelPicker, controls};
use crate::{
    cabinet::{Cabinet, Entry, Game, Level, LevelId, Mode, Opening, Picker},
    ui::{Action, settings::Choice},
};

pub struct Minesweeper;

fn parse(words: &[&str]) -> Option<Result<rules::Setup, String>> {
    level::parse(words).or_else(|| together::parse(words))
}

fn setup_of(level: &LevelId) -> Option<rules::Setup> {
    parse(&level.words())?.ok()
}

impl Cabinet for Minesweeper {
    fn name(&self) -> &'static str {
        "Minesweeper"
    }

    fn levels(&self) -> Vec<Level> {
        level::fixed_setups()
            .map(level::of)
            .chain(together::fixed_setups().map(together::level))
            .collect()
    }

    fn level(&self, words: &[&str]) -> Option<Result<Level, String>> {
        Some(parse(words)?.map(|setup| {
            if setup.mode == Mode::Solo { level::of(setup) } else { together::level(setup) }
        }))
    }

    fn usage(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("beginner | intermediate | expert", "Minesweeper; takes --no-guess"),
            ("evil | easy | medium | hard | hunt", "more ways to play it"),
            ("survey [--size N] [--density NAME]", "Minesweeper for points"),
            ("custom WxH/M [--no-guess]", "a board of your own"),
            ("daily", "everybody's board of the day"),
            ("race [LEVEL]", "a new room to race in"),
            ("coop [LEVEL | WxH/M]", "a new room with one board for all"),
        ]
    }

    fn help(&self) -> &'static str {
        include_str!("help.txt")
    }

    fn picker(&self) -> Option<Box<dyn Picker>> {
        Some(Box::<LevelPicker>::default())
    }

    fn sample(&self) -> Option<Box<dyn Game>> {
        game::MinesweeperGame::sample()
    }

    fn choices(&self) -> &'static [Choice] {
        &controls::CHOICES
    }

    fn actions(&self) -> &'static [Action] {
        &controls::REMAPPABLE
    }

    fn deal(&self, level: &LevelId, seed: [u8; 32]) -> Option<Opening> {
        together::deal(setup_of(level)?, seed)
    }

    fn export(&self, level: &Level, log: &[Entry], format: &str) -> Result<String, String> {
        if format != "rawvf" {
            return Err("the only format for Minesweeper is rawvf".into());
        }
        let setup = setup_of(&level.id).ok_or("that is not a Minesweeper level")?;
        let turns = log.iter().map(|entry| entry.what.read().map(|turn| (entry.at, turn)));
        let turns: Vec<_> = turns.collect::<Result<_, _>>().map_err(|error| error.to_string())?;
        files::write_rawvf(setup, &turns).ok_or("that game ended before its mines were laid".into())
    }
}
