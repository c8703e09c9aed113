//! Choosing a FreeCell deal by its number.

use ratatui::layout::{Alignment, Rect, Size};

use crate::{
    cabinet::{Level, Picked, Picker, PlayerRecords},
    games::solitaire::dealer::read_number,
    term::{Hue, Key},
    ui::{
        Canvas, Hint, Input, TextInput, below, centred, inset, keys, kit, row, settings::Settings,
        top,
    },
};

const KEY_WIDTH: u16 = 3;

pub struct NumberPicker {
    level_of: fn(u32) -> Level,
    field: TextInput,
}

impl NumberPicker {
    pub fn new(level_of: fn(u32) -> Level) -> Self {
        Self { level_of, field: TextInput::new("1", 10, |sign| sign.is_ascii_digit()) }
    }
}

impl Picker for NumberPicker {
    fn input(&mut self, input: &Input, settings: &mut Settings) -> Picked {
        match (settings.action(input, &[keys::SELECT, keys::BACK]), self.highlighted(settings)) {
            (Some(keys::SELECT), Some(level)) => return Picked::Level(level.into()),
            (Some(keys::BACK), _) => return Picked::Back,
            _ => _ = self.field.input(input),
        }
        Picked::Nothing
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, _records: &dyn PlayerRecords) {
        let inside = kit::heading(canvas, inset(area, 1, 0), "Deal number", Hue::Mint, "");
        kit::big(
            canvas,
            top(below(inside, 1), 4),
            self.field.text(),
            Hue::Amber,
            Alignment::Center,
        );
        let digits = ('1'..='9').chain(['0']).map(|digit| (format!(" {digit} "), Key::Char(digit)));
        let mut rest = centred(row(inside, 6), Size::new(11 * KEY_WIDTH, 1));
        for (label, key) in digits.chain([(" ← ".into(), Key::Backspace)]) {
            rest = canvas.link(rest, &label, canvas.theme.accent, Input::Key(key));
        }
        kit::button(canvas, row(inside, 8), "Deal", Input::Act(keys::SELECT));
    }

    fn highlighted(&self, _settings: &Settings) -> Option<Level> {
        read_number(self.field.text()).ok().map(self.level_of)
    }

    fn note(&self, settings: &Settings) -> &'static str {
        self.highlighted(settings)
            .map_or("Type a number from 1 to 2147483647.", |level| level.blurb)
    }

    fn hints(&self) -> Vec<Hint> {
        vec![(keys::SELECT, "deal")]
    }
}
