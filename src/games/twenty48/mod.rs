//! 2048, the turn-based game.

mod rules;
mod view;

use crate::cabinet::{Cabinet, Column, Level};

const COLUMNS: &[Column] =
    &[Column::SCORE, Column { title: "tile", show: |_, game| game.figure("tile").to_string() }];

pub struct Twenty48;

impl Cabinet for Twenty48 {
    fn name(&self) -> &'static str {
        "2048"
    }

    fn levels(&self) -> Vec<Level> {
        let blurb = "Slide equal tiles together until they make 2048.";
        vec![Level::scored(&Self, "2048", blurb, COLUMNS, || Box::<view::TileGame>::default())]
    }

    fn usage(&self) -> &'static [(&'static str, &'static str)] {
        &[("2048", "2048")]
    }

    fn help(&self) -> &'static str {
        include_str!("help.txt")
    }
}
