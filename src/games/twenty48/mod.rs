//! 2048, the turn-based game.

mod badges;
mod bot;
mod notation;
mod rules;
mod view;

use self::{
    bot::TrayBot,
    notation::TrayNotation,
    rules::{RACE_TILE, Tray},
    view::TrayView,
};
use crate::{
    cabinet::{Assembly, Badge, Cabinet, Column, Game, Label, Level},
    term::Hue,
    ui::{Artwork, artwork},
};

const COLUMNS: &[Column] =
    &[Column::SCORE, Column { title: "tile", show: |_, game| game.figure("tile").to_string() }];

pub struct Twenty48;

fn start(tray: Tray) -> Box<dyn Game> {
    let assembly = Assembly::new(tray, TrayView::default());
    assembly.with_notation(&TrayNotation).with_bot(&TrayBot).boxed()
}

impl Cabinet for Twenty48 {
    fn label(&self) -> Label {
        Label { command: "2048", name: "2048" }
    }

    fn artwork(&self) -> Artwork {
        artwork!("art", Hue::Violet)
    }

    fn levels(&self) -> Vec<Level> {
        let blurb = "Slide equal tiles together until they make 2048.";
        let race_blurb = "The same tiles for each. The first to make 512 wins.";
        let goal = format!("{RACE_TILE} tile");
        vec![
            Level::scored(self.label(), blurb, COLUMNS, || start(Tray::default())),
            Level::race(self.label(), &goal, race_blurb, || start(Tray::for_race())),
        ]
    }

    fn help(&self) -> &'static str {
        include_str!("help.txt")
    }

    fn badges(&self) -> &'static [Badge] {
        badges::BADGES
    }
}
