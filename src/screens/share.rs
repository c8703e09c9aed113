//! A text to share. It goes to the clipboard, and stays on show for a terminal that refuses that.

use ratatui::{
    layout::{Alignment, Rect, Size},
    style::Style,
};

use super::{
    art,
    chrome::Chrome,
    screen::{Context, Effect, Screen},
};
use crate::{
    term::{Hue, Key},
    ui::{Action, Canvas, Input, Sprite, below, centred, keys, kit, top},
};

pub const SHARE: Action = Action::new("daily.share", "Share", &[Key::Char('s')]);

pub struct ShareScreen {
    text: String,
    heading: &'static str,
    picture: Sprite,
    advice: &'static str,
}

impl ShareScreen {
    pub fn open_card(text: String, cx: &mut Context) {
        let advice = "It is on your clipboard, if your terminal allows that. If not, select it with \
                      Shift held, or print it with the command today.";
        Self { text, heading: "Your card", picture: art::FLAME, advice }.open(cx);
    }

    pub fn open_link(text: String, cx: &mut Context) {
        let advice = "Anybody can watch the game there, and a daily once its day is over. The link \
                      is on your clipboard, if your terminal allows that. \
                      If not, select it with Shift held.";
        Self { text, heading: "This game's link", picture: art::STAR, advice }.open(cx);
    }

    fn open(self, cx: &mut Context) {
        cx.ask(Effect::Copy(self.text.clone()));
        cx.open(self);
    }
}

impl Screen for ShareScreen {
    fn input(&mut self, input: &Input, cx: &mut Context) {
        match cx.action(input, &[SHARE, keys::LINK, keys::SELECT, keys::BACK]) {
            Some(SHARE | keys::LINK) => cx.ask(Effect::Copy(self.text.clone())),
            Some(_) => cx.ask(Effect::Close),
            None => {}
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, _cx: &Context) -> Chrome {
        let theme = canvas.theme;
        let longest = self.text.lines().map(str::len).max().unwrap_or_default();
        let width = body.width.saturating_sub(2).min(longest.max(60) as u16);
        let text_rows: u16 = self.text.lines().map(|line| kit::wrapped_rows(line, width)).sum();
        let rows = 3 + text_rows + kit::wrapped_rows(self.advice, width);
        let picture_rows = if canvas.has_pixels && body.height >= rows + 6 { 5 } else { 0 };
        let page = centred(body, Size::new(width, rows + picture_rows));
        kit::picture(canvas, top(page, picture_rows.saturating_sub(1)), self.picture, 1);
        let inside = kit::heading(canvas, below(page, picture_rows), self.heading, Hue::Orange, "");
        // Nothing else is on its rows, so that a selection takes only the text.
        let mut rest = below(inside, 1);
        let style = Style::new().fg(theme.text).bold();
        for line in self.text.lines() {
            rest = kit::wrapped(canvas, rest, line, style, Alignment::Left);
        }
        kit::wrapped(canvas, below(rest, 1), self.advice, theme.dim, Alignment::Left);
        Chrome::new("Share", [(SHARE, "copy again"), (keys::BACK, "back")])
    }

    fn gives_way_to_play(&self) -> bool {
        true
    }
}
