//! A player's finished games.

use ratatui::{
    layout::{Constraint, Rect, Size},
    text::{Line, Span},
    widgets::{Row, Table},
};

use super::level_table;
use crate::{
    cabinet::Outcome,
    games::catalogue,
    players::{Among, HistoryFilter},
    referee::{Finished, HistoryPlace},
    screens::{
        art,
        chrome::Chrome,
        news::News,
        requests::AccountEffect,
        screen::{Context, Effect, Screen},
    },
    term::{Hue, Key},
    ui::{Action, Canvas, Input, Menu, below, format, inset, keys, kit, row},
};

/// Older games are in `export`.
const DEEPEST: usize = 2000;

const LEVEL: Action = Action::new("history.level", "Level", &[Key::Char('g')]);
const OUTCOME: Action = Action::new("history.outcome", "Outcome", &[Key::Char('o')]);
const MARKS: Action = Action::new("history.marks", "Marks", &[Key::Char('u')]);
const OUTCOMES: [Option<Outcome>; 3] = [None, Some(Outcome::Won), Some(Outcome::Lost)];

pub struct History {
    filter: HistoryFilter,
    games: Vec<Finished>,
    /// Where older games go on.
    next: Option<HistoryPlace>,
    menu: Menu,
}

impl History {
    pub fn open(among: Among, cx: &mut Context) {
        let filter = HistoryFilter { among, ..HistoryFilter::default() };
        cx.open(Self::new(filter.clone()));
        cx.ask_account(AccountEffect::History(filter, None));
    }

    fn new(filter: HistoryFilter) -> Self {
        Self { filter, games: Vec::new(), next: None, menu: Menu::default() }
    }

    /// The filter that the input asks for.
    fn next_filter(&self, input: &Input, cx: &Context) -> Option<HistoryFilter> {
        let mut filter = self.filter.clone();
        match cx.action(input, &[LEVEL, OUTCOME, MARKS])? {
            LEVEL => {
                let levels =
                    level_table::levels(cx).into_iter().map(|(id, _)| Among::Level(id.clone()));
                filter.among = Menu::after(
                    &[Among::All].into_iter().chain(levels).collect::<Vec<_>>(),
                    &filter.among,
                );
            }
            OUTCOME => filter.outcome = Menu::after(&OUTCOMES, &filter.outcome),
            _ => filter.is_unbroken = !filter.is_unbroken,
        }
        Some(filter)
    }

    fn draw_filters(&self, canvas: &mut Canvas, line: Rect) {
        let HistoryFilter { among, outcome, is_unbroken } = &self.filter;
        let level = format::shortened(&among.title(), line.width.saturating_sub(27).into());
        let outcome = outcome.map_or("any end", Outcome::name);
        let marks = if *is_unbroken { "unbroken" } else { "any marks" };
        kit::filters(canvas, line, &[(&level, LEVEL), (outcome, OUTCOME), (marks, MARKS)]);
    }
}

impl Screen for History {
    fn input(&mut self, input: &Input, cx: &mut Context) {
        let count = self.games.len();
        if let Some(filter) = self.next_filter(input, cx) {
            *self = Self::new(filter.clone());
            cx.ask_account(AccountEffect::History(filter, None));
        } else if let Some(chosen) = self.menu.input(input, cx.settings(), count) {
            cx.ask(Effect::Replay(self.games[chosen].id));
        } else if cx.settings().asks(input, keys::BACK) {
            cx.ask(Effect::Close);
        } else if self.menu.selected + 20 > count && count < DEEPEST && self.next.is_some() {
            cx.ask_account(AccountEffect::History(self.filter.clone(), self.next));
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, _cx: &Context) -> Chrome {
        const TITLE: &str = "Profile · Games";
        let page = kit::page(body, Size::new(110, 44));
        let more = if self.next.is_some() { "over " } else { "" };
        let count = format!("{more}{}", format::plural(self.games.len(), "game"));
        kit::heading(canvas, inset(page, 1, 0), "Your games", Hue::Sky, &count);
        self.draw_filters(canvas, row(page, 1));
        let inside = below(page, 2);
        let mut hints =
            vec![(LEVEL, "level"), (OUTCOME, "outcome"), (MARKS, "unbroken"), (keys::BACK, "back")];
        if self.games.is_empty() {
            let words = if self.filter == HistoryFilter::default() {
                "No finished games yet. Each one is kept here, to be replayed."
            } else {
                "None of your games is like that."
            };
            kit::invitation(canvas, inside, art::STAR, words);
            return Chrome::new(TITLE, hints);
        }
        let theme = canvas.theme;
        let is_wide = inside.width >= 72;
        let mut widths = vec![Constraint::Fill(1), Constraint::Length(9), Constraint::Length(8)];
        if is_wide {
            widths.insert(0, Constraint::Length(17));
        }
        let table = Table::default().widths(widths);
        self.menu.draw_table(canvas, inside, self.games.len(), table, |index, selected| {
            let game = &self.games[index];
            let result =
                game.summary.score.map_or_else(|| format::time(game.summary.time), format::count);
            let outcome = match game.summary.outcome {
                Outcome::Won => theme.good,
                Outcome::Lost => theme.bad,
                _ => theme.dim,
            };
            let outcome = selected.unwrap_or(outcome.into());
            let mut cells = vec![
                Line::from(catalogue::title(&game.level)),
                Line::styled(game.summary.outcome.name(), outcome).right_aligned(),
                Line::from(result).right_aligned(),
            ];
            if is_wide {
                let dim = selected.unwrap_or(theme.dim.into());
                cells[0]
                    .push_span(Span::styled(format!("  {}", game.marks.names().join(", ")), dim));
                cells.insert(0, Line::styled(format::date(game.ended_at), dim));
            }
            Row::new(cells).style(selected.unwrap_or(theme.text.into()))
        });
        hints.insert(0, (keys::SELECT, "replay"));
        Chrome::new(TITLE, hints)
    }

    fn news(&mut self, news: &News, _cx: &mut Context) {
        if let News::History(filter, older) = news
            && *filter == self.filter
        {
            self.games.extend_from_slice(&older.games);
            self.next = older.next;
        }
    }
}
