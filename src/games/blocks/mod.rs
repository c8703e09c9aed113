//! Blocks: falling pieces, by the modern rules.

mod badges;
mod bot;
mod levels;
mod rules;
#[cfg(test)]
mod tests;
mod view;

use clap::{Arg, ArgMatches, value_parser};

use self::{
    rules::Mode,
    view::{HandlingPage, controls},
};
use crate::{
    cabinet::{Badge, Cabinet, Dailies, Label, Level, Picker, puzzle::LevelList},
    term::Hue,
    ui::{Action, Artwork, artwork, settings::Choice},
};

const ABOUT: &str = "Move and turn the falling pieces so that they fill whole rows, which then go. \
                     The game is over when the stack reaches the top. New here? Try Marathon.";

pub struct Blocks;

impl Cabinet for Blocks {
    fn label(&self) -> Label {
        levels::LABEL
    }

    fn artwork(&self) -> Artwork {
        artwork!("art", Hue::Violet)
    }

    fn levels(&self) -> Vec<Level> {
        [levels::solo(), vec![levels::of(Mode::Battle)]].concat()
    }

    fn help(&self) -> &'static str {
        include_str!("help.txt")
    }

    fn arguments(&self, command: clap::Command) -> clap::Command {
        let mode = Arg::new("MODE").value_parser(value_parser!(Mode)).ignore_case(true);
        command.arg(mode.help("What ends the game, and what ranks it"))
    }

    fn choose(&self, arguments: &ArgMatches) -> Result<Option<Level>, String> {
        Ok(arguments.get_one("MODE").copied().map(levels::of))
    }

    fn level_named(&self, name: &str) -> Option<Level> {
        clap::ValueEnum::from_str(name, true).ok().map(levels::of)
    }

    fn picker(&self) -> Option<Box<dyn Picker>> {
        let blurb = "How held keys repeat, and the ghost. The keys themselves are in Settings.";
        let list = LevelList::new(levels::solo(), ABOUT);
        Some(Box::new(list.with_page("Handling", blurb, || Box::new(HandlingPage::default()))))
    }

    fn dailies(&self) -> Option<Dailies> {
        Some(Dailies {
            series: "blocks-daily",
            level: |daily| levels::of(Mode::Sprint).as_daily(daily),
            about: "One sprint of 40 lines, with the same pieces for everybody.",
        })
    }

    fn badges(&self) -> &'static [Badge] {
        badges::BADGES
    }

    fn choices(&self) -> &'static [Choice] {
        controls::CHOICES
    }

    fn actions(&self) -> &'static [Action] {
        &controls::ACTIONS
    }
}
