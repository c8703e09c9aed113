//! A player's finished games.

use ratatui::layout::{Rect, Size};

use crate::{
    games::catalogue,
    referee::Finished,
    screens::context::AccountEffect,
    screens::{
        context::{Context, Effect, News},
        screen::{Chrome, Screen},
    },
    ui::{Canvas, Input, Menu, centred, format, keys},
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

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, _cx: &Context) -> Chrome {
        let inside = canvas.panel(centred(body, Size::new(100, 40)), "");
        if self.games.is_empty() {
            canvas.centre(inside, "No finished games yet.", canvas.theme.dim);
        }
        self.menu.draw_rows(canvas, inside, self.games.len(), |canvas, area, index, selected| {
            let game = &self.games[index];
            let style = selected.unwrap_or(canvas.theme.text.into());
            let result =
                game.summary.score.map_or_else(|| format::time(game.summary.time), format::count);
            let mut rest = canvas.right(
                area,
                &format!(" {:>9} {result:>9}", game.summary.outcome.name()),
                style,
            );
            if area.width >= 70 {
                let dim = selected.unwrap_or(canvas.theme.dim.into());
                rest = canvas.right(rest, &format!(" {}", game.marks.names().join(", ")), dim);
                rest = canvas.text(rest, &format!("{}  ", format::date(game.ended_at)), dim);
            }
            canvas.text(rest, &catalogue::title(&game.level), style);
        });
        Chrome::new(
            "Profile · Games",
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
