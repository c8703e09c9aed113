//! Snake, the real-time game.

mod rules;
mod view;

use crate::cabinet::{Cabinet, Column, Level};

pub struct Snake;

impl Cabinet for Snake {
    fn name(&self) -> &'static str {
        "Snake"
    }

    fn levels(&self) -> Vec<Level> {
        let blurb = "Eat, grow, and keep off the walls and yourself.";
        let start = || Box::new(view::SnakeGame::default()) as _;
        vec![
            Level::scored(&Self, "snake", blurb, &[Column::SCORE, Column::TIME], start)
                .in_real_time(),
        ]
    }

    fn usage(&self) -> &'static [(&'static str, &'static str)] {
        &[("snake", "Snake")]
    }

    fn help(&self) -> &'static str {
        include_str!("help.txt")
    }
}
