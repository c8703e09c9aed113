//! The cabinet's settings, one step from its modes: a stacker sets these before anything else.

use ratatui::layout::Rect;

use super::controls::CHOICES;
use crate::{
    cabinet::{Level, Picked, Picker, PlayerRecords},
    term::{Direction, Hue},
    ui::{
        Canvas, Hint, Input, Item, Menu, below, inset, keys, kit,
        settings::{Choice, Settings},
    },
};

#[derive(Default)]
pub struct HandlingPage {
    menu: Menu,
}

impl Picker for HandlingPage {
    fn input(&mut self, input: &Input, settings: &mut Settings) -> Picked {
        let is_chosen = self.menu.input(input, settings, CHOICES.len()).is_some();
        match Menu::nudge(input, settings).or(is_chosen.then_some(Direction::Right)) {
            Some(direction) => settings.turn(CHOICES[self.menu.selected], direction),
            None if settings.asks(input, keys::BACK) => return Picked::Back,
            None => {}
        }
        Picked::Nothing
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, _records: &dyn PlayerRecords) {
        let item = |&choice: &Choice| Item::adjustable(choice.label, canvas.settings.value(choice));
        let items: Vec<Item> = CHOICES.iter().map(item).collect();
        kit::heading(canvas, inset(area, 1, 0), "Handling", Hue::Mint, "");
        self.menu.draw(canvas, below(area, 1), &items);
    }

    fn highlighted(&self, _settings: &Settings) -> Option<Level> {
        None
    }

    fn note(&self, _settings: &Settings) -> &'static str {
        CHOICES[self.menu.selected].about
    }

    fn hints(&self) -> Vec<Hint> {
        vec![(keys::UP, ""), (keys::DOWN, "choose"), (keys::LEFT, ""), (keys::RIGHT, "change")]
    }
}
