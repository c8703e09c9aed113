//! The bar above a screen, and the line for a note under it.

use ratatui::{layout::Rect, style::Style, text::Line};

use super::{
    chrome::{Chrome, Tab},
    screen::Context,
};
use crate::ui::{Canvas, Input, format};

const DELAYED: &str = "Saving is delayed until the store is back. You can play on.";
/// Below this width the arcade's name gives way to the screen's.
const WIDTH_FOR_NAME: u16 = 56;

pub fn draw_title(canvas: &mut Canvas, area: Rect, chrome: &Chrome, cx: &Context) {
    let theme = canvas.theme;
    canvas.fill(area, Style::new().bg(theme.bar));
    let mut rest = area;
    if area.width >= WIDTH_FOR_NAME
        || chrome.tab.is_none()
            && chrome.title.len() + cx.venue.title.len() + 4 <= area.width.into()
    {
        rest = canvas.text(rest, &format!(" {} ", cx.venue.title), theme.selected);
    }
    rest = match chrome.tab {
        Some(tab) => draw_lobby_tabs(canvas, rest, tab),
        None => {
            let (first, more) =
                chrome.title.split_at(chrome.title.find(" · ").unwrap_or(chrome.title.len()));
            let rest = canvas.text(rest, &format!(" {first}"), Style::new().fg(theme.text).bold());
            let more = format::shortened(more, rest.width.into());
            canvas.text(rest, &format!("{more} "), theme.dim)
        }
    };
    if cx.is_unsaved {
        canvas.right(area, " NOT BEING SAVED ", theme.danger);
    } else {
        draw_visitor(canvas, area, rest.width, chrome, cx);
    }
}

fn draw_lobby_tabs(canvas: &mut Canvas, area: Rect, open: Tab) -> Rect {
    let theme = canvas.theme;
    let is_roomy = area.width >= 66;
    let mut rest = if is_roomy { canvas.text(area, " ", Style::new()) } else { area };
    for tab in Tab::ALL {
        let label = tab.action().label;
        let (text, style) = match (tab == open, is_roomy) {
            (true, _) if theme.plain => (format!("[{label}]"), Style::new().bold()),
            (true, true) => {
                (format!(" ▸ {label} "), Style::new().fg(theme.accent).bg(theme.background).bold())
            }
            (true, false) => {
                (format!("▸{label} "), Style::new().fg(theme.accent).bg(theme.background).bold())
            }
            (false, true) if !theme.plain => (format!("  {label}  "), theme.dim.into()),
            (false, _) => (format!(" {label} "), theme.dim.into()),
        };
        rest = canvas.link(rest, &text, style, Input::Act(tab.action()));
    }
    rest
}

/// The name is left out where it does not fit, but watchers always have to be seen.
fn draw_visitor(canvas: &mut Canvas, area: Rect, room: u16, chrome: &Chrome, cx: &Context) {
    let theme = canvas.theme;
    let company = match cx.watchers {
        0 if chrome.tab.is_some() => format!("{} online", cx.online),
        0 => String::new(),
        watchers => format!("{watchers} watching"),
    };
    let name = cx.visitor.player.name.as_str();
    let company_width = if company.is_empty() { 0 } else { company.len() + 3 };
    let mut rest = area;
    let mut room = usize::from(room);
    if name.len() + 1 + if cx.watchers > 0 { company_width } else { 0 } <= room {
        rest = canvas.right(rest, &format!("{name} "), Style::new().fg(theme.text).bold());
        room -= name.len() + 1;
    }
    if !company.is_empty() && (company_width <= room || cx.watchers > 0) {
        rest = canvas.right(rest, &format!(" {company} "), theme.dim);
        canvas.right(rest, "●", theme.good);
    }
}

pub fn draw_note(canvas: &mut Canvas, area: Rect, chrome: &Chrome, cx: &Context) {
    let theme = canvas.theme;
    let announcement =
        cx.announcement.as_ref().filter(|(_, until)| cx.now < *until && chrome.prompt.is_none());
    if let Some((_, until)) = announcement {
        canvas.stale_in(*until - cx.now);
    }
    let urgent =
        cx.notice.as_ref().or(chrome.prompt.as_ref()).or(announcement.map(|(text, _)| text));
    let (text, colour) = match (urgent, &chrome.note) {
        _ if cx.is_escape_in_doubt => ("Going back...", theme.accent),
        (Some(notice), _) => (notice.as_str(), theme.accent),
        (_, Some(note)) => (note.as_str(), theme.text),
        _ if cx.is_unsaved => (DELAYED, theme.accent),
        _ => return,
    };
    if area.height == 1 {
        canvas.text(area, text, colour);
    } else {
        canvas.paragraph(area, Line::styled(text, colour));
    }
}
