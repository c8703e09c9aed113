//! A cabinet's own way of choosing a level, beside that level's leaderboard.

use ratatui::layout::{Alignment, Constraint, Layout, Rect, Size};

use super::school::School;
use crate::{
    cabinet::{Cabinet, Level, Picked, Picker},
    leaderboards::Ladder,
    screens::{
        chrome::Chrome,
        help::Help,
        leaderboard,
        screen::{Context, Effect, Screen},
    },
    ui::{Canvas, Card, Input, below, centred, inset, keys, kit, top},
};

pub struct Levels {
    cabinet: &'static dyn Cabinet,
    picker: Box<dyn Picker>,
}

impl Levels {
    pub fn new(cabinet: &'static dyn Cabinet, picker: Box<dyn Picker>) -> Self {
        Self { cabinet, picker }
    }

    fn offered_lesson(&self, cx: &Context) -> Option<&'static Level> {
        cx.visitor
            .profile
            .first_lesson(self.cabinet.label())
            .filter(|_| !self.picker.has_text_field())
    }

    fn draw_sign(&self, canvas: &mut Canvas, area: Rect) {
        let art = self.cabinet.artwork();
        let [poster, name] =
            Layout::horizontal([Constraint::Length(Card::SIZE.width), Constraint::Fill(1)])
                .spacing(3)
                .areas(area);
        art.draw_poster(canvas, poster);
        kit::big(canvas, inset(name, 0, 1), self.cabinet.label().name, art.hue, Alignment::Left);
    }
}

impl Screen for Levels {
    fn input(&mut self, input: &Input, cx: &mut Context) {
        if let Some(lesson) =
            self.offered_lesson(cx).filter(|_| cx.settings().asks(input, keys::LESSON))
        {
            return cx.ask(Effect::start(lesson.clone()));
        }
        match cx.change_settings(|settings| self.picker.input(input, settings)) {
            Picked::Level(level) => cx.ask(Effect::Start(level)),
            Picked::School => cx.open(School::new(self.cabinet.label(), cx)),
            Picked::Back => cx.ask(Effect::Close),
            Picked::Nothing if cx.settings().asks(input, keys::HELP) => {
                cx.open(Help::new(Some(self.cabinet.label())))
            }
            Picked::Nothing => {}
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, cx: &Context) -> Chrome {
        let is_tall = body.height >= 38;
        let mut page = centred(body, if is_tall { Size::new(126, 41) } else { Size::new(110, 28) });
        if is_tall {
            self.draw_sign(canvas, inset(top(page, 6), 1, 0));
            page = below(page, 7);
        }
        if self.offered_lesson(cx).is_some() {
            let key = cx.settings().key_name(keys::LESSON);
            let offer = format!("New? Press {key} for a two-minute lesson");
            kit::button(canvas, top(page, 1), &offer, Input::Act(keys::LESSON));
            page = below(page, u16::from(page.width < 76));
        }
        let (left, right) = match page.width {
            ..76 => (page, Rect::ZERO),
            _ => {
                let columns =
                    Layout::horizontal([Constraint::Fill(2), Constraint::Fill(1)]).spacing(2);
                columns.areas::<2>(inset(below(page, 1), 1, 0)).into()
            }
        };
        self.picker.draw(canvas, left, cx);
        if let Some(level) = self.picker.highlighted(cx.settings()) {
            leaderboard::draw_records(canvas, right, &level, cx);
        }
        let hints =
            [self.picker.hints(), vec![(keys::HELP, "help"), (keys::BACK, "back")]].concat();
        let chrome =
            Chrome::new(self.cabinet.label().name, hints).noting(self.picker.note(cx.settings()));
        Chrome { has_text_field: self.picker.has_text_field(), ..chrome }
    }

    fn wants_scores(&self, cx: &Context) -> Option<(Ladder, usize)> {
        leaderboard::records_of(&self.picker.highlighted(cx.settings())?)
    }
}
