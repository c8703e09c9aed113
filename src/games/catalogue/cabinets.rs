//! The list of cabinets.

use crate::{
    cabinet::{
        Badge, Cabinet, Feat,
        tool::{Analyzer, Tools},
    },
    games,
};

pub static CABINETS: &[&dyn Cabinet] = &[
    // In the order of the lobby.
    &games::minesweeper::Minesweeper,
    &games::snake::Snake,
    &games::twenty48::Twenty48,
    &games::four::FourInARow,
    &games::minesweeper::flags::Flags,
    &games::word::Word,
    &games::sudoku::Sudoku,
    &games::nonogram::Nonogram,
    &games::solitaire::FreeCell,
    &games::solitaire::Klondike,
    &games::blocks::Blocks,
    &games::chess::Chess,
    &games::minesweeper::endless::Endless,
];

pub fn cabinet(command: &str) -> Option<&'static dyn Cabinet> {
    CABINETS.iter().copied().find(|cabinet| cabinet.label().command == command)
}

/// By its command, its name or another name, however that is spaced or hyphenated.
pub fn cabinet_called(name: &str) -> Option<&'static dyn Cabinet> {
    let name = letters_of(name);
    CABINETS.iter().copied().find(|cabinet| {
        let label = cabinet.label();
        name == label.command
            || name.chars().eq(letters(label.name))
            || cabinet.other_names().contains(&&*name)
    })
}

/// A name without its case, spaces and hyphens.
pub fn letters_of(name: &str) -> String {
    letters(name).collect()
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|sign| ![' ', '-', '_', '·'].contains(sign)).flat_map(char::to_lowercase)
}

/// Of every cabinet, in the order of the lobby.
pub fn badges() -> impl Iterator<Item = &'static Badge> {
    CABINETS.iter().flat_map(|cabinet| cabinet.badges())
}

/// Among those of the feat's cabinet.
pub fn badges_earned(feat: &Feat) -> impl Iterator<Item = &'static Badge> {
    let own = cabinet(feat.level.cabinet.command).map_or(&[][..], |cabinet| cabinet.badges());
    own.iter().filter(|badge| (badge.is_earned)(feat))
}

pub fn tools() -> impl Iterator<Item = Tools> {
    CABINETS.iter().filter_map(|cabinet| cabinet.tools())
}

pub fn analyzer() -> Option<Analyzer> {
    CABINETS.iter().find_map(|cabinet| cabinet.analyzer())
}
