//! Asking before something that cannot be undone.

use ratatui::layout::{Alignment, Rect, Size};

use super::{
    art,
    chrome::Chrome,
    screen::{Context, Effect, Screen},
    sign,
};
use crate::{
    term::Hue,
    ui::{Canvas, Card, Input, Item, Menu, below, centred, inset, keys, kit, top},
};

/// A screen with two answers, of which the second has an effect.
pub struct Question {
    text: String,
    /// The harmless answer comes first.
    answers: [Item; 2],
    menu: Menu,
    on_yes: Option<Effect>,
}

impl Question {
    pub fn new(text: impl Into<String>, no: &str, yes: &str, on_yes: Effect) -> Self {
        let answers = [no, yes].map(|answer| Item::new(answer, ""));
        Self { text: text.into(), answers, menu: Menu::default(), on_yes: Some(on_yes) }
    }
}

impl Screen for Question {
    fn input(&mut self, input: &Input, cx: &mut Context) {
        let answer = self.menu.input(input, cx.settings(), self.answers.len());
        if answer == Some(1) {
            cx.effects.extend(self.on_yes.take());
        }
        if answer.is_some() || cx.settings().asks(input, keys::BACK) {
            cx.ask(Effect::Close);
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, _cx: &Context) -> Chrome {
        let width = body.width.min(66);
        let text_rows = kit::wrapped_rows(&self.text, width.saturating_sub(2));
        let rows = text_rows + 5;
        let sign_rows = if body.height > rows + Card::POSTER_ROWS { Card::POSTER_ROWS } else { 0 };
        let page = centred(body, Size::new(width, rows + sign_rows + 1));
        // The answers have the first claim on the room.
        let answers = below(page, page.height.saturating_sub(2));
        let above = inset(top(page, page.height - answers.height), 1, 0);
        let rest = sign::draw(canvas, above, sign_rows, art::HELP, "Sure?");
        let rest = kit::heading(canvas, rest, "Before you go on", Hue::Coral, "");
        let text = below(rest, u16::from(rest.height > text_rows + 1));
        kit::wrapped(canvas, text, &self.text, canvas.theme.text, Alignment::Left);
        self.menu.draw(canvas, answers, &self.answers);
        Chrome::new(
            "Are you sure?",
            [(keys::UP, ""), (keys::DOWN, "choose"), (keys::SELECT, "answer"), (keys::BACK, "no")],
        )
    }
}
