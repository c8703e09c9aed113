//! The picture of a match that has an empty seat.

use ratatui::{
    layout::{Alignment, Rect, Size},
    style::Style,
    text::Line,
};

use crate::{
    cabinet::{Level, Seat},
    games::catalogue,
    matches::{Match, situation},
    screens::screen::Context,
    term::Hue,
    ui::{Action, Canvas, Input, below, centred, inset, kit, row, top},
};

/// The rows of the heading, the code, the command and the situation, with the gaps between them.
const ROWS_OF_WORDS: u16 = 9;

/// An invitation shows its code, and a search its cabinet's poster, with a button for `bot` if
/// that is on offer.
pub fn draw(
    canvas: &mut Canvas,
    body: Rect,
    level: &Level,
    current: &Match,
    seat: Seat,
    bot: Option<Action>,
    cx: &Context,
) {
    let theme = canvas.theme;
    let code = current.invitation().map(|code| code.to_string());
    let art_rows = match (&code, body.height) {
        (Some(_), _) if !canvas.has_pixels => 0,
        (_, 30..) => 13,
        (_, 18..) => 8,
        (_, rows) => rows.saturating_sub(ROWS_OF_WORDS).min(6),
    };
    let page = centred(inset(body, 1, 0), Size::new(76, art_rows + ROWS_OF_WORDS));
    let title = if code.is_some() { "Invite a friend" } else { "Quick match" };
    let inside = below(kit::heading(canvas, page, title, Hue::Mint, &current.pace.title()), 1);
    let art = top(inside, art_rows);
    let mut words = below(inside, art_rows + 1);
    if let Some(code) = code {
        kit::big(canvas, art, &code, Hue::Amber, Alignment::Center);
        canvas.centre(row(words, 0), &format!(" Code: {code} "), theme.selected);
        let command = format!("{} join {code}", cx.venue.ssh_with_terminal());
        canvas.paragraph(top(below(words, 2), 2), Line::styled(command, theme.dim).centered());
        words = below(words, 4);
    } else if let Some(cabinet) = catalogue::cabinet(level.cabinet.command) {
        let artwork = cabinet.artwork();
        artwork.draw_poster_centred(canvas, art, 2);
    }
    let style = Style::new().fg(theme.accent).bold();
    canvas.paragraph(words, Line::styled(situation(current, seat), style).centered());
    if let Some(action) = bot {
        let label = format!("{}  Play the bot instead", cx.settings().key_name(action));
        kit::button(canvas, below(words, 3), &label, Input::Act(action));
    }
}
