//! 2048, the turn-based game.

mod notation;
mod rules;
mod view;

use self::{notation::TrayNotation, rules::Tray, view::TrayView};
use crate::cabinet::{Assembly, Cabinet, Column, Label, Level};

const COLUMNS: &[Column] =
    &[Column::SCORE, Column { title: "tile", show: |_, game| game.figure("tile").to_string() }];

pub struct Twenty48;

impl Cabinet for Twenty48 {
    fn label(&self) -> Label {
        Label { command: "2048", name: "2048" }
    }

    fn levels(&self) -> Vec<Level> {
        let blurb = "Slide equal tiles together until they make 2048.";
        let start = || {
            Assembly::new(Tray::default(), TrayView::default()).with_notation(&TrayNotation).boxed()
        };
        vec![Level::scored(self.label(), blurb, COLUMNS, start)]
    }

    fn help(&self) -> &'static str {
        include_str!("help.txt")
    }
}
