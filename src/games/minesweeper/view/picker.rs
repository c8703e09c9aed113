//! Choosing a level in the lobby.

use ratatui::layout::Rect;

use super::{
    controls::NO_GUESS,
    forms::{CustomForm, SurveyForm},
    guide::{self, ENTRIES, Entry},
};
use crate::{
    cabinet::{Level, Picked, Picker, PlayerRecords},
    games::minesweeper::{
        level,
        rules::{Guessing, PRESETS, Preset, Setup},
    },
    term::Direction,
    ui::{Canvas, Hint, Input, Item, Menu, below, inset, keys, settings::Settings, top},
};

/// The rows that follow the presets.
const SURVEY: usize = PRESETS.len();
const CUSTOM: usize = SURVEY + 1;
const SCHOOL: usize = CUSTOM + 1;
const GUESSING: usize = SCHOOL + 1;

#[derive(Default)]
pub struct LevelPicker {
    menu: Menu,
    form: Option<Box<dyn Picker>>,
}

fn preset_level(preset: &'static Preset, settings: &Settings) -> Level {
    level::of(Setup::new(preset, settings.is_on(NO_GUESS)))
}

fn title_and_size(row: usize) -> (&'static str, String) {
    match row {
        SURVEY => (Preset::SURVEY.title, "5x5 to 30x30".into()),
        CUSTOM => (Preset::CUSTOM.title, "up to 100x100".into()),
        SCHOOL => ("School", "lessons, drills".into()),
        GUESSING => (NO_GUESS.label, String::new()),
        _ => {
            let Preset { title, shape, shows_count, .. } = PRESETS[row];
            let mines =
                if shows_count { format!(", {} mines", shape.mines) } else { String::new() };
            (title, format!("{}x{}{mines}", shape.grid.width, shape.grid.height))
        }
    }
}

/// What follows a level's name in a menu of this width: a few words if they fit, and a figure.
fn detail(entry: &Entry, figure: &str, width: u16) -> String {
    const NAMES_AND_MARGINS: usize = 16;
    const LONGEST_FIGURE: usize = 16;
    let room = usize::from(width).saturating_sub(NAMES_AND_MARGINS);
    let fits = |words: fn(&Entry) -> &str| {
        ENTRIES.iter().all(|entry| words(entry).len() + 1 + LONGEST_FIGURE <= room)
    };
    let words = if fits(|entry| entry.line) {
        entry.line
    } else if fits(|entry| entry.brief) {
        entry.brief
    } else {
        return figure.into();
    };
    format!("{words}{figure:>rest$}", rest = room - words.len())
}

impl Picker for LevelPicker {
    fn input(&mut self, input: &Input, settings: &mut Settings) -> Picked {
        if let Some(form) = &mut self.form {
            match form.input(input, settings) {
                Picked::Back => self.form = None,
                picked => return picked,
            }
            return Picked::Nothing;
        }
        match self.menu.input(input, settings, GUESSING + 1) {
            Some(SURVEY) => self.form = Some(Box::<SurveyForm>::default()),
            Some(CUSTOM) => self.form = Some(Box::<CustomForm>::default()),
            Some(SCHOOL) => return Picked::School,
            Some(GUESSING) => settings.turn(NO_GUESS, Direction::Right),
            Some(row) => return Picked::Level(preset_level(&PRESETS[row], settings).into()),
            None if settings.asks(input, keys::BACK) => return Picked::Back,
            None => {
                if let Some(way) = Menu::nudge(input, settings) {
                    settings.turn(NO_GUESS, way);
                }
            }
        }
        Picked::Nothing
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, records: &dyn PlayerRecords) {
        if let Some(form) = &mut self.form {
            return form.draw(canvas, area, records);
        }
        let mut items: Vec<Item> = (0..GUESSING)
            .map(|row| {
                let entry = &ENTRIES[row];
                let (title, size) = title_and_size(row);
                let level = PRESETS.get(row).map(|preset| preset_level(preset, canvas.settings));
                let standing =
                    level.map(|level| records.standing(&level)).filter(|text| !text.is_empty());
                let detail = detail(entry, &standing.unwrap_or(size), area.width);
                Item::new(title, detail).under(entry.group)
            })
            .collect();
        let guessing = Item::adjustable(NO_GUESS.label, canvas.settings.value(NO_GUESS));
        items.push(guessing.under(ENTRIES[GUESSING].group));
        let rows = Menu::height(&items);
        // The last column is for the signs that the menu scrolls.
        let menu = Rect { width: area.width.saturating_sub(1), ..top(area, rows) };
        self.menu.draw(canvas, menu, &items);

        let row = self.menu.selected;
        let about = inset(below(area, rows + u16::from(area.height > rows + 4)), 1, 0);
        let grid = PRESETS.get(row).map(|preset| preset.shape.grid);
        guide::draw_about(canvas, about, title_and_size(row).0, ENTRIES[row].about, grid);
    }

    fn highlighted(&self, settings: &Settings) -> Option<Level> {
        match (&self.form, self.menu.selected) {
            (Some(form), _) => form.highlighted(settings),
            (None, SURVEY) => SurveyForm::default().highlighted(settings),
            (None, CUSTOM) => CustomForm::default().highlighted(settings),
            (None, row) => PRESETS.get(row).map(|preset| preset_level(preset, settings)),
        }
    }

    fn note(&self, settings: &Settings) -> &'static str {
        self.highlighted(settings).map_or_else(
            || match (&self.form, self.menu.selected) {
                (Some(_), _) => "",
                (None, SCHOOL) => "A first lesson, the patterns, and your own mistakes.",
                (None, _) => NO_GUESS.about,
            },
            |level| level.blurb,
        )
    }

    fn has_text_field(&self) -> bool {
        self.form.is_some()
    }

    fn hints(&self) -> Vec<Hint> {
        if let Some(form) = &self.form {
            return form.hints();
        }
        let row = self.menu.selected;
        let select = match row {
            SURVEY | CUSTOM => "set up",
            SCHOOL => "learn",
            GUESSING => "change",
            _ => "play",
        };
        let mut hints = vec![(keys::UP, ""), (keys::DOWN, "choose"), (keys::SELECT, select)];
        if PRESETS.get(row).is_some_and(|preset| preset.guessing == Guessing::PlayersChoice) {
            hints.push((keys::RIGHT, "no guessing"));
        }
        hints
    }
}
