//! Asking for a name, before a player first meets others.

use ratatui::layout::Rect;

use crate::{
    screens::{
        chrome::Chrome,
        naming::{Named, Naming},
        news::News,
        screen::{Context, Effect, Screen},
    },
    ui::{Canvas, Input},
};

pub struct Introduction {
    naming: Naming,
    /// What the player was about to do. It is done whatever they answer.
    then: Option<Effect>,
}

impl Introduction {
    pub fn new(then: Option<Effect>, cx: &mut Context) -> Self {
        cx.was_introduced = true;
        Self { naming: Naming::new(cx), then }
    }

    fn go_on(&mut self, cx: &mut Context) {
        cx.ask(Effect::Close);
        cx.effects.extend(self.then.take());
    }
}

impl Screen for Introduction {
    fn input(&mut self, input: &Input, cx: &mut Context) {
        if self.naming.input(input, cx) == Named::Declined {
            self.go_on(cx);
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, cx: &Context) -> Chrome {
        self.naming.draw(canvas, body);
        let note =
            format!("What should the others call you? For now you are {}.", cx.visitor.player.name);
        let chrome = Chrome::new("Your name", self.naming.hints("not now")).noting(note);
        Chrome { has_text_field: true, ..chrome }
    }

    fn gives_way_to_play(&self) -> bool {
        true
    }

    fn news(&mut self, news: &News, cx: &mut Context) {
        if matches!(news, News::Renamed) {
            self.go_on(cx);
        }
    }
}
