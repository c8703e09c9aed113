//! Choosing a level in the lobby.

use ratatui::layout::Rect;

use super::{
    controls::NO_GUESS,
    forms::{CustomForm, SurveyForm},
};
use crate::{
    cabinet::{Level, Picked, Picker},
    games::minesweeper::{
        level,
        rules::{PRESETS, Preset, Setup},
    },
    term::Direction,
    ui::{Canvas, Hint, Input, Item, Menu, keys, settings::Settings},
};

/// The rows that follow the presets.
const SURVEY: usize = PRESETS.len();
const CUSTOM: usize = SURVEY + 1;
const GUESSING: usize = CUSTOM + 1;

#[derive(Default)]
pub struct LevelPicker {
    menu: Menu,
    form: Option<Box<dyn Picker>>,
}

fn preset_level(preset: &'static Preset, settings: &Settings) -> Level {
    level::of(Setup::new(preset, settings.is_on(NO_GUESS)))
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

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, standing: &dyn Fn(&Level) -> String) {
        if let Some(form) = &mut self.form {
            return form.draw(canvas, area, standing);
        }
        let item = |preset: &'static Preset| {
            let grid = preset.shape.grid;
            let mines = preset.shape.mines;
            let detail = match standing(&preset_level(preset, canvas.settings)) {
                standing if !standing.is_empty() => standing,
                _ if preset.shows_count => format!("{}x{}, {mines} mines", grid.width, grid.height),
                _ => format!("{}x{}", grid.width, grid.height),
            };
            Item::new(preset.title, detail)
                .under(["easy", "hunt"].contains(&preset.id).then_some(""))
        };
        let mut items: Vec<Item> = PRESETS.iter().map(item).collect();
        items.extend([
            Item::new("Survey", "for points"),
            Item::new("Custom", "your own board"),
            Item::adjustable(NO_GUESS.label, canvas.settings.value(NO_GUESS)).under(Some("")),
        ]);
        let inside = canvas.panel(area, "Level");
        self.menu.draw(canvas, inside, &items);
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
            || if self.form.is_none() { NO_GUESS.about } else { "" },
            |level| level.blurb,
        )
    }

    fn hints(&self) -> Vec<Hint> {
        let own = || {
            vec![
                (keys::UP, ""),
                (keys::DOWN, "choose"),
                (keys::SELECT, "play"),
                (keys::RIGHT, "no guessing"),
            ]
        };
        self.form.as_ref().map_or_else(own, |form| form.hints())
    }
}
