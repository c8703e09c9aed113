//! A player's finished games.

use ratatui::{
    layout::{Constraint, Rect, Size},
    text::{Line, Span},
    widgets::{Row, Table},
};

use crate::{
    cabinet::Outcome,
    games::catalogue,
    referee::Finished,
    screens::{
        art,
        chrome::Chrome,
        news::News,
        requests::AccountEffect,
        screen::{Context, Effect, Screen},
    },
    term::Hue,
    ui::{Canvas, Input, Menu, below, centred, format, inset, keys, kit},
};

/// Older games are in `export`.
const DEEPEST: usize = 2000;

pub struct History {
    games: Vec<Finished>,
    menu: Menu,
}

impl History {
    pub fn new(games: Vec<Finished>) -> Self {
        Self { games, menu: Menu::default() }
    }
}

impl Screen for History {
    fn input(&mut self, input: &Input, cx: &mut Context) {
        let count = self.games.len();
        if let Some(chosen) = self.menu.input(input, cx.settings(), count) {
            cx.ask(Effect::Replay(self.games[chosen].id));
        } else if cx.settings().asks(input, keys::BACK) {
            cx.ask(Effect::Close);
        } else if self.menu.selected + 20 > count
            && count < DEEPEST.min(cx.visitor.profile.overall.games as usize)
        {
            cx.ask_account(AccountEffect::History(
                self.games.last().map(|game| (game.ended_at, game.id)),
            ));
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, cx: &Context) -> Chrome {
        const TITLE: &str = "Profile · Games";
        let page = centred(body, Size::new(110, 44));
        let page = inset(below(page, u16::from(page.height >= 18)), 1, 0);
        let count = format::plural(cx.visitor.profile.overall.games as usize, "game");
        kit::heading(canvas, inset(page, 1, 0), "Your games", Hue::Sky, &count);
        let inside = below(page, 1);
        if self.games.is_empty() {
            let words = "No finished games yet. Each one is kept here, to be replayed.";
            kit::invitation(canvas, inside, art::STAR, words);
            return Chrome::new(TITLE, [(keys::BACK, "back")]);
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
        Chrome::new(
            TITLE,
            [
                (keys::UP, ""),
                (keys::DOWN, "choose"),
                (keys::SELECT, "replay"),
                (keys::BACK, "back"),
            ],
        )
    }

    fn news(&mut self, news: &News, _cx: &mut Context) {
        if let News::History(older) = news {
            self.games.extend_from_slice(older);
        }
    }
}
