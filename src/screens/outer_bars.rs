//! The bars round a picture that is seen away from the arcade: what it shows, and how to get in.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect, Size,
    },
    style::Style,
};

use super::visitor::Venue;
use crate::ui::{Canvas, format};

/// The rows that the bars take.
const ROWS: u16 = 2;

/// What the bars leave of a picture of this size.
pub const fn body_of(whole: Size) -> Size {
    Size::new(whole.width, whole.height - ROWS)
}

/// The size of the picture that has this body.
pub const fn around(body: Size) -> Size {
    Size::new(body.width, body.height + ROWS)
}

/// Gives the area between the bars.
pub fn draw(canvas: &mut Canvas, venue: &Venue, title: &str) -> Rect {
    let theme = canvas.theme;
    let [above, body, under] =
        Layout::vertical([Length(1), Fill(1), Length(1)]).areas(canvas.area());
    canvas.fill(above, Style::new().bg(theme.bar));
    let rest = canvas.text(above, &format!(" {} ", venue.title), theme.selected);
    let title = format::shortened(&format!(" {title}"), rest.width.into());
    canvas.text(rest, &title, Style::new().fg(theme.text).bold());
    canvas.fill(under, Style::new().bg(theme.bar));
    canvas.centre(under, &venue.ssh("play"), Style::new().fg(theme.accent).bold());
    body
}
