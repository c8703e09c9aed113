//! Choosing one of a few levels in the lobby.

use ratatui::layout::{Alignment, Rect};

use crate::{
    cabinet::{Level, Picked, Picker, PlayerRecords},
    term::Hue,
    ui::{Canvas, Hint, Input, Item, Menu, below, inset, keys, kit, settings::Settings, top},
};

/// A row that opens a page of the cabinet's own.
struct SubPage {
    title: &'static str,
    blurb: &'static str,
    open: fn() -> Box<dyn Picker>,
}

pub struct LevelList {
    levels: Vec<Level>,
    /// The game explained to a newcomer.
    about: &'static str,
    last_row: Option<SubPage>,
    menu: Menu,
    open_page: Option<Box<dyn Picker>>,
}

impl LevelList {
    pub fn new(levels: Vec<Level>, about: &'static str) -> Self {
        Self { levels, about, last_row: None, menu: Menu::default(), open_page: None }
    }

    pub fn with_page(
        self,
        title: &'static str,
        blurb: &'static str,
        open: fn() -> Box<dyn Picker>,
    ) -> Self {
        Self { last_row: Some(SubPage { title, blurb, open }), ..self }
    }
}

impl Picker for LevelList {
    fn input(&mut self, input: &Input, settings: &mut Settings) -> Picked {
        if let Some(page) = &mut self.open_page {
            match page.input(input, settings) {
                Picked::Back => self.open_page = None,
                picked => return picked,
            }
            return Picked::Nothing;
        }
        let rows = self.levels.len() + usize::from(self.last_row.is_some());
        match self.menu.input(input, settings, rows) {
            Some(row) if row < self.levels.len() => {
                return Picked::Level(self.levels[row].clone().into());
            }
            Some(_) => self.open_page = self.last_row.as_ref().map(|page| (page.open)()),
            None if settings.asks(input, keys::BACK) => return Picked::Back,
            None => {}
        }
        Picked::Nothing
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, records: &dyn PlayerRecords) {
        if let Some(page) = &mut self.open_page {
            return page.draw(canvas, area, records);
        }
        let item = |level: &Level| Item::new(&level.title, records.standing(level));
        let mut items: Vec<Item> = self.levels.iter().map(item).collect();
        items.extend(self.last_row.as_ref().map(|page| Item::new(page.title, "")));
        let list = kit::heading(canvas, inset(area, 1, 0), "Play", Hue::Mint, "");
        let rows = Menu::height(&items);
        self.menu.draw(canvas, top(below(area, 1), rows), &items);
        let about = kit::heading(canvas, below(list, rows + 1), "The idea", Hue::Sky, "");
        kit::wrapped(canvas, about, self.about, canvas.theme.text, Alignment::Left);
    }

    fn highlighted(&self, settings: &Settings) -> Option<Level> {
        match &self.open_page {
            Some(page) => page.highlighted(settings),
            None => self.levels.get(self.menu.selected).cloned(),
        }
    }

    fn note(&self, settings: &Settings) -> &'static str {
        match (&self.open_page, self.levels.get(self.menu.selected)) {
            (Some(page), _) => page.note(settings),
            (None, Some(level)) => level.blurb,
            (None, None) => self.last_row.as_ref().map_or("", |page| page.blurb),
        }
    }

    fn hints(&self) -> Vec<Hint> {
        match &self.open_page {
            Some(page) => page.hints(),
            None => vec![(keys::UP, ""), (keys::DOWN, "choose"), (keys::SELECT, "play")],
        }
    }

    fn has_text_field(&self) -> bool {
        self.open_page.as_ref().is_some_and(|page| page.has_text_field())
    }
}
