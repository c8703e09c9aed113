//! A sign-in code, on a screen that has to be asked for: whoever sees it can be that player.

use ratatui::{
    layout::{Alignment, Rect, Size},
    style::Style,
};

use crate::{
    screens::{
        chrome::Chrome,
        screen::{Context, Effect, Screen},
    },
    term::Hue,
    ui::{Canvas, Input, below, centred, keys, kit},
};

const WARNING: &str = "This line makes you the same player again, from any machine. Whoever has it \
                       can play as you. Write it down: it is shown in this visit only.";

pub struct Secret;

/// The line that signs in with the code made in this visit, if the store has that code.
pub fn line(cx: &Context) -> Option<String> {
    let visitor = &cx.visitor;
    let is_kept = visitor.is_enrolled && visitor.player.code.is_some();
    visitor.code.as_ref().filter(|_| is_kept).map(|code| cx.venue.ssh(code))
}

/// Gives the area under it. A long line breaks at a space if it can, and never at the code's hyphens.
pub fn draw_line(canvas: &mut Canvas, area: Rect, line: &str) -> Rect {
    let parts = kit::wrap(line, area.width);
    for (place, part) in area.rows().zip(&parts) {
        canvas.centre(place, part, Style::new().fg(canvas.theme.accent).bold());
    }
    below(area, parts.len() as u16)
}

impl Screen for Secret {
    fn input(&mut self, input: &Input, cx: &mut Context) {
        if cx.action(input, &[keys::BACK, keys::SELECT]).is_some() {
            cx.ask(Effect::Close);
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, cx: &Context) -> Chrome {
        let page = centred(body, Size::new(body.width.saturating_sub(2).min(76), 13));
        let mut rest = kit::heading(canvas, page, "Your way back", Hue::Amber, "keep it secret");
        if let Some(line) = line(cx) {
            rest = draw_line(canvas, below(rest, 1), &line);
        }
        rest = kit::wrapped(canvas, below(rest, 1), WARNING, canvas.theme.text, Alignment::Center);
        kit::button(canvas, below(rest, 1), "Hide it", Input::Act(keys::BACK));
        Chrome::new("Profile · Sign-in code", [(keys::BACK, "hide")])
    }
}
