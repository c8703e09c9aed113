//! The endless minefield: one world that everybody clears together.

mod badges;
mod edges;
mod ground;
mod mines;
mod notation;
mod packing;
mod rules;
mod surroundings;
#[cfg(test)]
mod tests;
mod view;

use self::{notation::EndlessNotation, rules::EndlessRules, view::EndlessView};
use super::{level, together};
use crate::{
    cabinet::{
        Badge, Cabinet, Column, Label, Leaderboard, Level, Measure, Summary,
        world::{Gains, WorldGame},
    },
    term::Hue,
    ui::{Action, Artwork, artwork, format, settings::Choice},
};

const LABEL: Label = Label { command: "endless", name: "Endless" };

const WORLD: WorldGame = WorldGame {
    rules: &EndlessRules,
    notation: &EndlessNotation,
    view: || Box::<EndlessView>::default(),
};

const COLUMNS: &[Column] = &[
    Column { title: Gains::OPENED, show: |_, gains| count(gains, Gains::OPENED) },
    Column { title: Gains::FLAGGED, show: |_, gains| count(gains, Gains::FLAGGED) },
    Column { title: Gains::MISTAKES, show: |_, gains| count(gains, Gains::MISTAKES) },
    Column::SCORE,
];

fn count(gains: &Summary, figure: &str) -> String {
    format::count(gains.figure(figure) as u32)
}

/// The cabinet.
pub struct Endless;

impl Cabinet for Endless {
    fn label(&self) -> Label {
        LABEL
    }

    fn other_names(&self) -> &'static [&'static str] {
        &["endlessminefield", "minefield", "infinite"]
    }

    fn artwork(&self) -> Artwork {
        artwork!("art", Hue::Violet)
    }

    fn levels(&self) -> Vec<Level> {
        let leaderboard = Leaderboard::new(LABEL.command, LABEL.name, Measure::Score, COLUMNS);
        // A level must have a `start`, though this one's is never called.
        let never_started = || level::start(together::daily_setup());
        vec![Level {
            blurb: "One minefield without an edge, which everybody clears together.",
            leaderboards: vec![leaderboard],
            world: Some(&WORLD),
            ..Level::new(LABEL, LABEL.command, Measure::Score, never_started)
        }]
    }

    /// The lobby shows the world's map instead.
    fn demo_level(&self) -> Option<Level> {
        None
    }

    fn help(&self) -> &'static str {
        include_str!("help.txt")
    }

    fn arguments(&self, command: clap::Command) -> clap::Command {
        command.about("The minefield that everybody clears together")
    }

    fn badges(&self) -> &'static [Badge] {
        badges::BADGES
    }

    fn choices(&self) -> &'static [Choice] {
        &[view::CELL_SIZE]
    }

    fn actions(&self) -> &'static [Action] {
        &view::ACTIONS
    }
}
