//! Snake, the real-time game.

mod badges;
mod bot;
mod rules;
mod view;

use self::{bot::SnakeBot, rules::Garden, view::SnakeView};
use crate::{
    cabinet::{Assembly, Badge, Cabinet, Column, Label, Level},
    term::Hue,
    ui::{Artwork, artwork},
};

pub struct Snake;

impl Cabinet for Snake {
    fn label(&self) -> Label {
        Label { command: "snake", name: "Snake" }
    }

    fn artwork(&self) -> Artwork {
        artwork!("art", Hue::Mint)
    }

    fn levels(&self) -> Vec<Level> {
        let blurb = "Eat, grow, and keep off the walls and yourself.";
        let start =
            || Assembly::new(Garden::default(), SnakeView::default()).with_bot(&SnakeBot).boxed();
        vec![
            Level::scored(self.label(), blurb, &[Column::SCORE, Column::TIME], start)
                .in_real_time(),
        ]
    }

    fn help(&self) -> &'static str {
        include_str!("help.txt")
    }

    fn badges(&self) -> &'static [Badge] {
        badges::BADGES
    }
}
