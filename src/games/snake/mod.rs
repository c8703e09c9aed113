//! Snake, the real-time game.

mod badges;
mod bot;
mod rules;
mod view;

use self::{
    bot::SnakeBot,
    rules::{Garden, RACE_APPLES},
    view::SnakeView,
};
use crate::{
    cabinet::{Assembly, Badge, Cabinet, Column, Game, Label, Level},
    term::Hue,
    ui::{Artwork, artwork},
};

pub struct Snake;

fn start(garden: Garden) -> Box<dyn Game> {
    Assembly::new(garden, SnakeView::default()).with_bot(&SnakeBot).boxed()
}

impl Cabinet for Snake {
    fn label(&self) -> Label {
        Label { command: "snake", name: "Snake" }
    }

    fn artwork(&self) -> Artwork {
        artwork!("art", Hue::Mint)
    }

    fn levels(&self) -> Vec<Level> {
        let blurb = "Eat, grow, and keep off the walls and yourself.";
        let race_blurb = "The same apples for each. First to 25 wins; a crash puts you out.";
        let columns = &[Column::SCORE, Column::TIME];
        let alone = Level::scored(self.label(), blurb, columns, || start(Garden::default()));
        let goal = format!("{RACE_APPLES} apples");
        let race = Level::race(self.label(), &goal, race_blurb, || start(Garden::for_race()));
        vec![alone.in_real_time(), Level { is_real_time: true, ..race }]
    }

    fn help(&self) -> &'static str {
        include_str!("help.txt")
    }

    fn badges(&self) -> &'static [Badge] {
        badges::BADGES
    }
}
