//! Choosing a picture of the gallery. It shows only those that the player has solved.

use ratatui::layout::{Alignment, Constraint, Layout, Rect};

use super::painting;
use crate::{
    cabinet::{Level, Picked, Picker, PlayerRecords},
    games::nonogram::gallery::PICTURES,
    term::Hue,
    ui::{Canvas, Hint, Input, Item, Menu, inset, keys, kit, settings::Settings},
};

/// The largest picture takes a column for each cell.
const LEAST_PAINTING_WIDTH: u16 = 20;

pub struct GalleryPicker {
    /// By a picture's place.
    level_of: fn(usize) -> Option<Level>,
    menu: Menu,
}

impl GalleryPicker {
    pub fn new(level_of: fn(usize) -> Option<Level>) -> Self {
        Self { level_of, menu: Menu::default() }
    }
}

impl Picker for GalleryPicker {
    fn input(&mut self, input: &Input, settings: &mut Settings) -> Picked {
        match self.menu.input(input, settings, PICTURES.len()).and_then(self.level_of) {
            Some(level) => Picked::Level(level.into()),
            None if settings.asks(input, keys::BACK) => Picked::Back,
            None => Picked::Nothing,
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, records: &dyn PlayerRecords) {
        let levels: Vec<Level> = (0..PICTURES.len()).filter_map(self.level_of).collect();
        let solved: Vec<bool> = levels.iter().map(|level| records.has_won(level)).collect();
        let item = |(index, level): (usize, &Level)| {
            let picture = &PICTURES[index];
            let name = match (solved[index], records.standing(level).is_empty()) {
                (true, _) => picture.name,
                (false, true) => "?",
                (false, false) => "? begun",
            };
            Item::new(format!("{:>2} {name}", index + 1), picture.side().to_string())
        };
        let items: Vec<Item> = levels.iter().enumerate().map(item).collect();
        let count = format!(
            "{} of {} solved",
            solved.iter().filter(|&&is_solved| is_solved).count(),
            solved.len()
        );
        let inside = kit::heading(canvas, inset(area, 1, 0), "Gallery", Hue::Mint, &count);
        let [list, frame] =
            Layout::horizontal([Constraint::Max(26), Constraint::Min(LEAST_PAINTING_WIDTH)])
                .areas(inside);
        self.menu.draw(canvas, list, &items);
        let picture = &PICTURES[self.menu.selected];
        if solved[self.menu.selected] {
            painting::draw(canvas, frame, &picture.solution(), Some(picture));
        } else {
            kit::big(
                canvas,
                inset(frame, frame.width / 4, frame.height / 4),
                "?",
                Hue::Silver,
                Alignment::Center,
            );
        }
    }

    fn highlighted(&self, _settings: &Settings) -> Option<Level> {
        (self.level_of)(self.menu.selected)
    }

    fn hints(&self) -> Vec<Hint> {
        vec![(keys::UP, ""), (keys::DOWN, "choose"), (keys::SELECT, "play")]
    }
}
