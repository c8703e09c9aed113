//! Four in a Row, a game for two.

mod badges;
pub mod bits;
pub mod bot;
mod lookahead;
mod notation;
mod positions;
pub mod review;
pub mod rules;
mod score;
pub mod solver;
mod tables;
#[cfg(test)]
mod tests;
mod tools;
mod view;

use self::{bot::RackBot, notation::RackNotation, rules::Rack, tools::FourTool, view::RackView};
use crate::{
    cabinet::{Assembly, Badge, Cabinet, Game, Label, Level, MatchTerms, TimeControl, tool::Tools},
    term::Hue,
    ui::{Action, Artwork, artwork},
};

const CLOCKS: &[TimeControl] = &[
    TimeControl::new(3, 2),
    TimeControl::new(1, 1),
    TimeControl::new(5, 3),
    TimeControl::new(10, 0),
];

/// The cabinet.
pub struct FourInARow;

fn start() -> Box<dyn Game> {
    let assembly = Assembly::new(Rack::default(), RackView::default());
    assembly.with_notation(&RackNotation).with_bot(&RackBot).boxed()
}

impl Cabinet for FourInARow {
    fn label(&self) -> Label {
        Label { command: "four", name: "Four in a Row" }
    }

    fn other_names(&self) -> &'static [&'static str] {
        &["4inarow", "connect4", "connectfour"]
    }

    fn artwork(&self) -> Artwork {
        artwork!("art", Hue::Sky)
    }

    fn levels(&self) -> Vec<Level> {
        let blurb = "Drop discs in turn, and be the first to line up four.";
        vec![Level::for_two(self.label(), blurb, MatchTerms::new(CLOCKS), start)]
    }

    fn help(&self) -> &'static str {
        include_str!("help.txt")
    }

    fn badges(&self) -> &'static [Badge] {
        badges::BADGES
    }

    fn actions(&self) -> &'static [Action] {
        &[view::LOSING_MOVE]
    }

    fn tools(&self) -> Option<Tools> {
        Some(Tools::of::<FourTool>())
    }
}
