//! A cabinet's own way of choosing a level, beside that level's leaderboard.

use ratatui::layout::{Rect, Size};

use crate::{
    cabinet::{Cabinet, Picked, Picker},
    leaderboards::Ladder,
    screens::{
        chrome::Chrome,
        help::Help,
        leaderboard,
        screen::{Context, Effect, Screen},
    },
    ui::{Canvas, Input, centred, keys},
};

pub struct Levels {
    cabinet: &'static dyn Cabinet,
    picker: Box<dyn Picker>,
}

impl Levels {
    pub fn new(cabinet: &'static dyn Cabinet, picker: Box<dyn Picker>) -> Self {
        Self { cabinet, picker }
    }
}

impl Screen for Levels {
    fn input(&mut self, input: &Input, cx: &mut Context) {
        match cx.change_settings(|settings| self.picker.input(input, settings)) {
            Picked::Level(level) => cx.ask(Effect::Start(*level)),
            Picked::Back => cx.ask(Effect::Close),
            Picked::Nothing if cx.settings().asks(input, keys::HELP) => {
                cx.open(Help::new(Some(self.cabinet.label())))
            }
            Picked::Nothing => {}
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, cx: &Context) -> Chrome {
        let (left, right) = leaderboard::split(centred(body, Size::new(100, 24)));
        self.picker.draw(canvas, left, &|level| cx.standing(level));
        if let Some(level) = self.picker.highlighted(cx.settings()) {
            leaderboard::draw_records(canvas, right, &level, cx);
        }
        let hints =
            [self.picker.hints(), vec![(keys::HELP, "help"), (keys::BACK, "back")]].concat();
        Chrome::new(self.cabinet.label().name, hints).noting(self.picker.note(cx.settings()))
    }

    fn wants_scores(&self, cx: &Context) -> Option<(Ladder, usize)> {
        leaderboard::records_of(&self.picker.highlighted(cx.settings())?)
    }
}
