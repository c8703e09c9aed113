//! Flags: Minesweeper for two, in which the mines are what is sought.

mod badges;
pub mod bot;
mod notation;
pub mod rules;
#[cfg(test)]
mod tests;
mod view;

use self::{bot::FlagsBot, notation::FlagsNotation, rules::FlagsGame, view::FlagsView};
use crate::{
    cabinet::{Assembly, Badge, Cabinet, Game, Label, Level, MatchTerms, TimeControl},
    term::Hue,
    ui::{Action, Artwork, artwork},
};

const CLOCKS: &[TimeControl] = &[
    TimeControl::new(5, 3),
    TimeControl::new(2, 1),
    TimeControl::new(3, 2),
    TimeControl::new(10, 5),
];

/// The cabinet.
pub struct Flags;

fn start() -> Box<dyn Game> {
    let assembly = Assembly::new(FlagsGame::default(), FlagsView::default());
    assembly.with_notation(&FlagsNotation).with_bot(&FlagsBot).boxed()
}

impl Cabinet for Flags {
    fn label(&self) -> Label {
        Label { command: "flags", name: "Flags" }
    }

    fn other_names(&self) -> &'static [&'static str] {
        &["minesweeperflags"]
    }

    fn artwork(&self) -> Artwork {
        artwork!("art", Hue::Teal)
    }

    fn levels(&self) -> Vec<Level> {
        let blurb = "Minesweeper for two: the first to find 26 mines wins.";
        vec![Level::for_two(self.label(), blurb, MatchTerms::new(CLOCKS), start)]
    }

    fn help(&self) -> &'static str {
        include_str!("help.txt")
    }

    fn badges(&self) -> &'static [Badge] {
        badges::BADGES
    }

    fn actions(&self) -> &'static [Action] {
        &[view::BLAST]
    }
}
