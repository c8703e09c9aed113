//! A player's statistics, and the ways to their history and account.

use ratatui::{
    layout::{
        Alignment,
        Constraint::{Fill, Length},
        Layout, Rect, Size,
    },
    style::Style,
};

use super::{
    history::History, identity, level_table, progress, records::RecordsScreen, secret::Secret,
    sign_in::Account,
};
use crate::{
    cabinet::Level,
    games::catalogue,
    players::{Among, HistoryFilter},
    referee::Finished,
    screens::{
        art,
        avatar::Avatar,
        chrome::{Chrome, Tab},
        news::News,
        requests::FriendEffect,
        screen::{Context, Effect, Screen},
    },
    term::{Hue, Key},
    ui::{Action, Canvas, Input, Menu, below, centred, format, inset, keys, kit, row, top},
};

const HISTORY: Action = Action::new("history", "History", &[Key::Char('g')]);
const ACCOUNT: Action = Action::new("account", "Account", &[Key::Char('n')]);
const BADGES: Action = Action::new("badges", "Badges", &[Key::Char('b')]);
const CODE: Action = Action::new("code", "Sign-in code", &[Key::Char('c')]);

#[derive(Default)]
pub struct ProfileScreen {
    menu: Menu,
    /// The latest games, newest first.
    recent: Vec<Finished>,
}

fn draw_welcome(canvas: &mut Canvas, body: Rect, cx: &Context) {
    const WORDS: &str = "Finish a game, and your figures appear here.";
    let theme = canvas.theme;
    let name = cx.visitor.player.name.as_str();
    let zoom = (body.height / 10).clamp(1, 4);
    let (avatar_rows, letter_rows) =
        if canvas.has_pixels { (Avatar::size(zoom).height, (3 * zoom).max(4)) } else { (0, 1) };
    let width = body.width.saturating_sub(2);
    let rows = avatar_rows + letter_rows + kit::wrapped_rows(WORDS, width) + 5;
    let page = centred(body, Size::new(width, rows));
    Avatar::of(name).draw(canvas, top(page, avatar_rows), zoom);
    let rest = below(page, avatar_rows);
    kit::big(
        canvas,
        inset(top(rest, letter_rows), 0, u16::from(zoom > 1)),
        "Hello!",
        Hue::Amber,
        Alignment::Center,
    );
    let rest = below(rest, letter_rows);
    canvas.centre(rest, &format!("You are {name}."), Style::new().fg(theme.text).bold());
    let rest = kit::wrapped(canvas, below(rest, 1), WORDS, theme.dim, Alignment::Center);
    kit::button(canvas, row(rest, 1), "Pick a game", Input::Act(Tab::Play.action()));
    draw_code_button(canvas, row(rest, 3), cx);
}

/// For a guest, whose code is their only way back.
fn draw_code_button(canvas: &mut Canvas, line: Rect, cx: &Context) {
    if cx.way_back().is_some() {
        let theme = canvas.theme;
        let label = format!(" {} show my code ", cx.settings().key_name(CODE));
        let place = canvas.centre(line, &label, Style::new().fg(theme.accent).bg(theme.bar).bold());
        canvas.button(place, Input::Act(CODE));
    }
}

fn draw_figures(canvas: &mut Canvas, area: Rect, cx: &Context) {
    let overall = cx.visitor.profile.overall;
    let figures = [
        ("Games", overall.games, Hue::Teal, String::new()),
        ("Wins", overall.wins, Hue::Mint, format::percent(overall.win_rate())),
        ("Streak", overall.streak, Hue::Violet, format!("best {}", overall.best_streak)),
    ];
    let places = Layout::horizontal([Fill(1); 3]).spacing(2).split(area);
    for (&place, (label, value, hue, note)) in places.iter().zip(figures) {
        let inside = kit::heading(canvas, place, label, hue, &note);
        kit::big(canvas, inside, &value.to_string(), hue, Alignment::Center);
    }
}

/// Who the player is and their key figures, side by side if they fit. Gives the area under them.
fn draw_header(canvas: &mut Canvas, page: Rect, cx: &Context) -> Rect {
    const IDENTITY_ROWS: u16 = 4;
    let zoom = if canvas.has_pixels && page.height >= 34 && page.width >= 120 { 2 } else { 1 };
    let inside = inset(page, 1, 0);
    let (identity, figures) = if page.width >= 76 {
        let rows = if canvas.has_pixels { 4 * zoom + 1 } else { IDENTITY_ROWS };
        let width = if zoom > 1 { inside.width * 2 / 5 + 8 } else { 27 };
        Layout::horizontal([Length(width), Fill(1)]).areas::<2>(top(inside, rows)).into()
    } else {
        let rows = if canvas.has_pixels { 4 } else { 2 };
        (top(inside, IDENTITY_ROWS), top(below(inside, IDENTITY_ROWS), rows))
    };
    let portrait = if canvas.has_pixels { Avatar::size(zoom) } else { Size::new(0, 4) };
    let identity = top(identity, portrait.height + zoom - 1);
    identity::draw(canvas, identity, zoom, cx);
    let last = row(identity, identity.height.saturating_sub(1));
    let indent = if zoom > 1 { last.width.saturating_sub(20) } else { portrait.width };
    let button = Rect { x: last.x + indent, width: 18, ..last }.intersection(last);
    draw_code_button(canvas, button, cx);
    draw_figures(canvas, figures, cx);
    below(page, figures.bottom() - page.y + u16::from(page.height >= 18))
}

impl ProfileScreen {
    fn draw_statistics(&mut self, canvas: &mut Canvas, body: Rect, cx: &Context) {
        const LEAST_CHART_ROWS: u16 = 6;
        let page = centred(body, Size::new(140, 44));
        let page = below(page, u16::from(page.height >= 18));
        let page = inset(page, u16::from(page.width >= 100), 0);
        let rest = draw_header(canvas, page, cx);
        // The last column is for the arrows of a list that scrolls.
        let rest = Rect { width: rest.width.saturating_sub(1), ..rest };
        let levels = level_table::levels(cx);
        if levels.is_empty() {
            let words =
                "Your dailies are under Today. Other games get their totals and charts here.";
            return kit::invitation(canvas, inset(rest, 1, 0), art::STAR, words);
        }
        let wanted = levels.len() as u16 + 2;
        let table_rows = match rest.height.checked_sub(LEAST_CHART_ROWS + 1) {
            Some(room) if room >= wanted.min(5) => wanted.min(room).min(rest.height / 2),
            _ => rest.height,
        };
        level_table::draw(canvas, top(rest, table_rows), &mut self.menu, cx);
        let Some(&(level, _)) = levels.get(self.menu.selected) else { return };
        let games: Vec<_> = self.recent.iter().rev().filter(|game| game.level == *level).collect();
        let charts = top(below(rest, table_rows + 1), 22);
        progress::draw(canvas, inset(charts, 1, 0), &games);
    }
}

impl Screen for ProfileScreen {
    fn input(&mut self, input: &Input, cx: &mut Context) {
        let levels = level_table::levels(cx);
        if let Some(chosen) = self.menu.input(input, cx.settings(), levels.len()) {
            let id = levels[chosen].0.clone();
            return match catalogue::level(&id).filter(Level::is_time_trial) {
                Some(level) => RecordsScreen::open(level, cx),
                None => History::open(Among::Level(id), cx),
            };
        }
        match cx.action(input, &[HISTORY, BADGES, ACCOUNT, CODE, keys::BACK]) {
            Some(HISTORY) => History::open(Among::All, cx),
            Some(BADGES) => cx.ask(Effect::Friend(FriendEffect::ShowProfile(None))),
            Some(ACCOUNT) => cx.open(Account::new(cx)),
            Some(CODE) if cx.way_back().is_some() => cx.open(Secret),
            Some(keys::BACK) => cx.ask(Effect::Close),
            _ => {}
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, cx: &Context) -> Chrome {
        let mut hints =
            vec![(ACCOUNT, "name, sign-in code"), (BADGES, "badges"), (keys::BACK, "back")];
        if cx.visitor.profile.overall.games == 0 {
            draw_welcome(canvas, body, cx);
        } else {
            self.draw_statistics(canvas, body, cx);
            hints.splice(..0, [(HISTORY, "your games"), (keys::SELECT, "records")]);
        }
        Chrome::new("Profile", hints)
    }

    fn news(&mut self, news: &News, _cx: &mut Context) {
        if let News::History(filter, page) = news
            && *filter == HistoryFilter::default()
            && self.recent.is_empty()
        {
            self.recent.clone_from(&page.games);
        }
    }
}
