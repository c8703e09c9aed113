//! Snake, the real-time game.

mod rules;
mod view;

use self::{rules::Garden, view::SnakeView};
use crate::cabinet::{Assembly, Cabinet, Column, Label, Level};

pub struct Snake;

impl Cabinet for Snake {
    fn label(&self) -> Label {
        Label { command: "snake", name: "Snake" }
    }

    fn levels(&self) -> Vec<Level> {
        let blurb = "Eat, grow, and keep off the walls and yourself.";
        let start = || Assembly::new(Garden::default(), SnakeView::default()).boxed();
        vec![
            Level::scored(self.label(), blurb, &[Column::SCORE, Column::TIME], start)
                .in_real_time(),
        ]
    }

    fn help(&self) -> &'static str {
        include_str!("help.txt")
    }
}
