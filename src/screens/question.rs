//! Asking before something that cannot be undone.

use ratatui::layout::{Constraint, Layout, Rect, Size};

use super::{
    chrome::Chrome,
    screen::{Context, Effect, Screen},
};
use crate::ui::{Canvas, Input, Item, Menu, centred, inset, keys};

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
        let inside = canvas.panel(centred(body, Size::new(64, 13)), "");
        let [text, answers] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(2)]).areas(inside);
        canvas.paragraph(inset(text, 1, 1), self.text.as_str());
        self.menu.draw(canvas, answers, &self.answers);
        Chrome::new(
            "Are you sure?",
            [(keys::UP, ""), (keys::DOWN, "choose"), (keys::SELECT, "answer"), (keys::BACK, "no")],
        )
    }
}
