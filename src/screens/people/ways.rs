//! The posters that lead to a race and to co-op.

use ratatui::{
    layout::{Alignment, Constraint::Fill, Layout, Rect},
    style::Style,
};

use crate::{
    screens::{art, screen::Context, sign},
    term::{Hue, Key},
    ui::{Action, Canvas, Card, Input, below, kit, top},
};

pub const RACE: Action = Action::new("people.race", "Race", &[Key::Char('r')]);
pub const COOP: Action = Action::new("people.coop", "Co-op", &[Key::Char('c')]);

pub fn draw(canvas: &mut Canvas, area: Rect, cx: &Context) {
    let inside = kit::heading(canvas, area, "Play together", Hue::Mint, "");
    let ways = [
        (
            RACE,
            art::RACE,
            Card::busy_status(cx.crowd.racers_waiting, "waiting", "or the bot"),
            "A board each, and the first to finish wins.",
        ),
        (
            COOP,
            art::COOP,
            Card::busy_status(cx.crowd.open_boards, "open", "by code"),
            "One board, with a cursor for each of you.",
        ),
    ];
    let has_posters = inside.height >= Card::POSTER_ROWS;
    let inside = below(inside, u16::from(inside.height > Card::POSTER_ROWS));
    let places = Layout::horizontal([Fill(1); 2]).spacing(1).split(inside);
    for (&place, (action, art, (status, status_hue), about)) in places.iter().zip(ways) {
        let card = Card { art, name: action.label.into(), status, status_hue };
        if has_posters {
            draw_way(canvas, place, &card, &cx.settings().key_name(action), about);
        } else {
            card.draw_small(canvas, place, false);
        }
        canvas.button(place, Input::Act(action));
    }
}

fn draw_way(canvas: &mut Canvas, area: Rect, card: &Card, key: &str, about: &str) {
    let theme = canvas.theme;
    let mut words = sign::poster(canvas, area, card.art);
    let name = &card.name;
    if canvas.has_pixels && area.height >= 2 * Card::POSTER_ROWS {
        kit::big(canvas, top(words, 4), name, card.art.hue, Alignment::Left);
        words = below(words, 6);
    }
    let rest = canvas.text(words, key, Style::new().fg(theme.accent).bold());
    canvas.text(rest, &format!(" {name}"), Style::new().fg(theme.hue(card.art.hue)).bold());
    let rest = kit::wrapped(canvas, below(words, 1), about, theme.text, Alignment::Left);
    if let Some(hue) = card.status_hue {
        canvas.text(below(rest, 1), &card.status, theme.hue(hue));
    }
}
