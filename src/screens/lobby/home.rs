//! The lobby's first tab: the wall of cabinets, with as much round it as the window holds.

use std::time::Instant;

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect, Size,
    },
    style::Style,
};

use super::{
    attract::AttractMode,
    happening::{self, CONTINUE},
    machine,
    offers::{Offer, offers},
    wall::Wall,
};
use crate::{
    cabinet::Level,
    leaderboards::Ladder,
    screens::{
        chrome::{Chrome, Tab},
        friends::away::{self, AwayPanel},
        leaderboard,
        news::News,
        people::acquaintances,
        people::open_rooms::{self, ROOMS},
        screen::{Context, Screen},
        sign,
    },
    ui::{Canvas, Card, Input, below, centred, format, inset, keys, row, top},
};

/// From this size of body there is an arcade machine beside the wall.
const LARGE: Size = Size::new(116, 32);
const WIDEST: u16 = 190;
const TALLEST: u16 = 56;
const SIGN_ROWS: u16 = 6;
const STANDING_ROWS: u16 = 2;

#[derive(Default)]
pub struct Home {
    wall: Wall,
    attract: AttractMode,
    /// The latest picture had the machine.
    is_large: bool,
    /// The latest picture had the records under the machine.
    shows_records: bool,
}

impl Home {
    fn selected(&self) -> Offer {
        offers().get(self.wall.selected).copied().unwrap_or(Offer::Help)
    }

    /// The level whose leaderboard goes with the selected card.
    pub fn featured(&self, cx: &Context) -> Option<Level> {
        self.selected().level(cx).filter(|level| !level.leaderboards.is_empty())
    }

    /// Gives the tab that the input leads to, if it does.
    pub fn choose(&mut self, input: &Input, cx: &mut Context) -> Option<Tab> {
        if happening::input(input, cx) {
            return None;
        }
        let is_chosen = self.wall.input(input, cx.settings(), offers().len());
        if is_chosen { self.selected().open(cx) } else { None }
    }

    /// The wall, with what waits and the sign above it, and what is happening under it.
    fn draw_wall(&mut self, canvas: &mut Canvas, area: Rect, cx: &Context) -> bool {
        let panel = AwayPanel::on(area, cx);
        panel.draw(canvas, cx);
        let area = below(area, panel.area.height);
        let cards: Vec<Card> = offers().into_iter().map(|offer| offer.card(cx)).collect();
        let wall = Wall::size(cards.len(), below(area, STANDING_ROWS).as_size());
        let Some(spare) =
            area.height.checked_sub(wall.height + STANDING_ROWS).filter(|_| wall.width >= 48)
        else {
            self.wall.draw(canvas, area, &cards);
            return false;
        };
        let area = centred(area, Size::new(wall.width, area.height));
        let sign_rows = if spare >= SIGN_ROWS { SIGN_ROWS } else { 0 };
        let [sign, cards_place, standing, rest] = Layout::vertical([
            Length(sign_rows),
            Length(wall.height),
            Length(STANDING_ROWS),
            Fill(1),
        ])
        .areas(area);
        draw_sign(canvas, inset(sign, 1, 0), cx);
        self.wall.draw(canvas, cards_place, &cards);
        happening::draw_standing(canvas, inset(standing, 1, 0), self.selected().about(cx), cx);
        happening::draw_crowd(canvas, inset(below(rest, 1), 1, 0), cx);
        true
    }

    fn draw_machine(&mut self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        self.shows_records = area.height >= 40;
        let records_rows = if self.shows_records { 8 } else { 0 };
        let [machine, records] = Layout::vertical([Fill(1), Length(records_rows)]).areas(area);
        let offer = self.selected();
        let screen = machine::draw(canvas, machine, offer);
        if self.wants_attraction(cx).is_none() || !self.attract.draw(canvas, screen, offer, cx) {
            machine::draw_title_screen(canvas, screen, offer, cx);
        }
        match self.featured(cx) {
            Some(level) => {
                leaderboard::draw_records(canvas, inset(below(records, 1), 1, 0), &level, cx)
            }
            None => happening::draw_way_in(canvas, inset(below(records, 1), 1, 0), cx),
        }
    }
}

impl Screen for Home {
    fn input(&mut self, input: &Input, cx: &mut Context) {
        self.choose(input, cx);
    }

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, cx: &Context) -> Chrome {
        self.is_large = body.width >= LARGE.width && body.height >= LARGE.height;
        self.shows_records = false;
        self.attract.hide();
        let page = centred(body, Size::new(WIDEST, TALLEST));
        let shows_standing = if self.is_large {
            let wall_width = if page.width >= 140 { 80 } else { 64 };
            let [left, right] = Layout::horizontal([Length(wall_width), Fill(1)])
                .spacing(2)
                .areas(inset(page, 1, 0));
            self.draw_machine(canvas, below(right, 1), cx);
            self.draw_wall(canvas, left, cx)
        } else {
            self.draw_wall(canvas, page, cx)
        };

        let saved = happening::saved_game(cx);

        let mut hints = Vec::from_iter(saved.is_some().then_some((CONTINUE, "continue")));
        hints.extend(away::hints(cx));
        let has_rooms = !open_rooms::listed(cx).is_empty();
        hints.extend(has_rooms.then_some((ROOMS, "join a room")));
        hints.extend(keys::arrow_hints("choose", body.width >= Card::SIZE.width * 4));
        hints.push((keys::SELECT, "open"));
        let unsaid = away::line(cx).or(saved.map(|(words, _)| words)).filter(|_| !shows_standing);
        let welcome = (!cx.visitor.profile.has_played()).then_some(&cx.venue.greeting);
        let feed = cx.crowd.feed.as_ref().or(welcome).cloned();
        let note = unsaid.unwrap_or_else(|| with_company(feed, body.width, cx));
        Chrome::new("", hints).noting(note)
    }

    fn news(&mut self, news: &News, cx: &mut Context) {
        self.attract.news(news, cx);
    }

    fn wake_at(&self) -> Option<Instant> {
        self.attract.wake_at()
    }

    fn wants_scores(&self, cx: &Context) -> Option<(Ladder, usize)> {
        if !self.shows_records {
            return None;
        }
        leaderboard::records_of(&self.featured(cx)?)
    }

    fn wants_attraction(&self, cx: &Context) -> Option<Level> {
        match self.selected() {
            offer @ Offer::Cabinet(_) if self.is_large => offer.level(cx),
            _ => None,
        }
    }
}

/// The arcade's name in the colours of the rainbow, and a greeting.
fn draw_sign(canvas: &mut Canvas, area: Rect, cx: &Context) {
    let theme = canvas.theme;
    let title = &cx.venue.title;
    let letters = top(below(area, 1), 4);
    let mut rest = row(letters, 1);
    if let Some(width) = sign::logo(canvas, letters, title) {
        rest.x += width;
        rest.width -= width;
    } else {
        rest = canvas.text(rest, &format!(" {} ", format::spaced(title)), theme.selected);
    }
    let name = &cx.visitor.player.name;
    let greeting = if cx.visitor.profile.has_played() {
        format!("Welcome back, {name}.")
    } else {
        "Welcome to the arcade.".into()
    };
    if greeting.len() + 2 <= rest.width.into() {
        canvas.right(rest, &greeting, Style::new().fg(theme.text).bold());
        canvas.right(Rect { y: rest.y + 1, ..rest }, "Free play. No coins needed.", theme.dim);
    }
}

/// Adds who is here to the feed. If both do not fit, a record is kept and a greeting is dropped.
fn with_company(feed: Option<String>, width: u16, cx: &Context) -> String {
    const HERE: &str = "Here now: ";
    let room = usize::from(width).saturating_sub(HERE.len() + 3);
    let people = acquaintances::acquaintances(cx);
    let Some(all) = acquaintances::company(&people, cx, room) else {
        return feed.unwrap_or_default();
    };
    let Some(feed) = feed else { return format!("{HERE}{all}.") };
    let room = room.saturating_sub(feed.chars().count() + 2);
    match acquaintances::company(&people, cx, room).filter(|few| few.len() <= room) {
        Some(few) => format!("{feed}  {HERE}{few}."),
        None if cx.crowd.feed.is_some() => feed,
        None => format!("{HERE}{all}."),
    }
}
