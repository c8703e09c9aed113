//! The bar above a screen, and the line for a note under it.

use ratatui::{
    layout::{Alignment, Rect},
    style::Style,
};

use super::{
    chrome::{Chrome, Tab},
    screen::Context,
};
use crate::{
    term::{Hue, Key},
    ui::{Action, Canvas, Input, format, keys, kit},
};

/// No game has a use for this key.
pub const CHOOSE_NAME: Action = Action::new("choose_name", "Choose a name", &[Key::Ctrl('n')]);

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
    } else if let Some(note) =
        quiet_note(canvas, cx).filter(|_| !has_room_for_quiet_note(chrome, cx))
    {
        let note = format::shortened(&format!("● {note} "), rest.width.into());
        canvas.right(rest, &note, theme.hue(Hue::Pink));
    } else {
        draw_visitor(canvas, area, rest.width, chrome, cx);
    }
}

/// Draws the offer to choose a name over the visitor's generated one.
pub fn draw_naming_offer(canvas: &mut Canvas, title: Rect, cx: &Context) {
    let key = cx.settings().key_name(CHOOSE_NAME);
    let offer = if title.width >= 76 { "choose your name" } else { "name" };
    let width = cx.visitor.player.name.as_str().len() + 1;
    let text = format!("{:^width$}", format!(" {key} {offer} "));
    canvas.right_link(title, &text, canvas.theme.selected, Input::Act(CHOOSE_NAME));
}

/// The note about a new waiting item, until it expires.
fn quiet_note<'a>(canvas: &mut Canvas, cx: &'a Context) -> Option<&'a str> {
    let (note, until) = cx.away.quiet_note.as_ref().filter(|(_, until)| cx.now < *until)?;
    canvas.stale_in(*until - cx.now);
    Some(note)
}

/// False if a notice, a prompt or a game's note has the line. The quiet note then goes in the title
/// bar.
fn has_room_for_quiet_note(chrome: &Chrome, cx: &Context) -> bool {
    cx.notice.is_none()
        && chrome.prompt.is_none()
        && (chrome.tab.is_some() || chrome.note.is_none())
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
    let quiet_note = quiet_note(canvas, cx).filter(|_| has_room_for_quiet_note(chrome, cx));
    let (text, colour) = match (urgent, &chrome.note) {
        _ if cx.is_escape_in_doubt => ("Going back...", theme.accent),
        (Some(notice), _) => (notice.as_str(), theme.accent),
        _ if let Some(note) = quiet_note => (note, theme.hue(Hue::Pink)),
        (_, Some(note)) => (note.as_str(), theme.text),
        _ if cx.is_unsaved => (DELAYED, theme.accent),
        _ => return,
    };
    kit::wrapped(canvas, area, text, colour, Alignment::Left);
}

/// In the lowest row that has room for it beside all else, if one has.
pub fn draw_link(canvas: &mut Canvas, area: Rect, link: &str) {
    let text = format!(" {link} ");
    let board = canvas.drawn.board.unwrap_or_default();
    let mut rows = area.rows().rev().filter(|row| !row.intersects(board));
    if let Some(place) = rows.find_map(|row| canvas.blank_stretch(row, text.len() as u16)) {
        canvas.link(place, &text, canvas.theme.hue(Hue::Sky), Input::Act(keys::LINK));
    }
}

/// For a visitor whose command led straight to other players, and so skipped the naming screen.
pub fn naming_question(cx: &Context) -> String {
    let key = cx.settings().key_name(CHOOSE_NAME);
    let given = &cx.visitor.player.name;
    match &cx.visitor.suggested_name {
        Some(name) => format!("Be called {name}, not {given}? Press {key}."),
        None => format!("What is your name? Press {key}, or stay {given}."),
    }
}
