//! Choosing a live game, and watching it.

use std::time::Instant;

use ratatui::{
    layout::{Rect, Size},
    style::Style,
};

use super::scoreboard::draw_scoreboard;
use crate::{
    cabinet::{Counters, Scene, Status, Viewer},
    games::catalogue,
    players::Name,
    presence::Activity,
    referee::{Clock, Replica},
    screens::{
        chrome::Chrome,
        news::News,
        screen::{Context, Effect, Screen},
        stage::{self, Stage},
    },
    ui::{Canvas, Input, Menu, centred, keys},
};

/// A live game on one line: who, what, and how far.
pub fn draw_activity(
    canvas: &mut Canvas,
    area: Rect,
    (name, activity): &(Name, Activity),
    selected: Option<Style>,
) {
    let theme = canvas.theme;
    let width = area.width / 4;
    let words = Rect { width: area.width.saturating_sub(width + 1), ..area };
    let rest = canvas.text(
        words,
        &format!("{name:w$} ", w = usize::from(area.width / 4)),
        selected.unwrap_or(theme.text.into()),
    );
    canvas.text(rest, &catalogue::title(&activity.level), selected.unwrap_or(theme.dim.into()));
    if let Some(percent) = activity.percent {
        let bar = Rect { x: area.right() - width, width, ..area };
        canvas.fill(bar, Style::new());
        canvas.progress(bar, f64::from(percent) / 100.0, theme.good);
    }
}

#[derive(Default)]
pub struct LiveGames {
    menu: Menu,
}

impl Screen for LiveGames {
    fn input(&mut self, input: &Input, cx: &mut Context) {
        if let Some(chosen) = self.menu.input(input, cx.settings(), cx.crowd.games.len()) {
            cx.ask(Effect::Watch(cx.crowd.games[chosen].0.clone()));
        } else if cx.settings().asks(input, keys::BACK) {
            cx.ask(Effect::Close);
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, cx: &Context) -> Chrome {
        let inside = canvas.panel(centred(body, Size::new(78, 42)), "Live now");
        let games = &cx.crowd.games;
        if games.is_empty() {
            canvas.centre(
                centred(inside, Size::new(inside.width, 1)),
                "Nobody is playing just now.",
                canvas.theme.dim,
            );
        }
        self.menu.draw_rows(canvas, inside, games.len(), |canvas, area, index, selected| {
            draw_activity(canvas, area, &games[index], selected)
        });
        Chrome::new(
            "Watch",
            [(keys::UP, ""), (keys::DOWN, "choose"), (keys::SELECT, "watch"), (keys::BACK, "back")],
        )
    }

    fn wants_crowd(&self) -> bool {
        true
    }
}

pub struct WatchScreen {
    player: Name,
    replica: Option<Replica>,
    /// The game is a daily that the watcher may not see.
    is_secret: bool,
    /// Where the latest picture had the game, and with what clock, unless it was hidden.
    staged: Option<(Stage, Clock)>,
}

impl WatchScreen {
    pub fn new(player: Name) -> Self {
        Self { player, replica: None, is_secret: false, staged: None }
    }
}

impl Screen for WatchScreen {
    fn input(&mut self, input: &Input, cx: &mut Context) {
        if cx.settings().asks(input, keys::BACK) {
            cx.ask(Effect::Close);
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, cx: &Context) -> Chrome {
        let chrome = Chrome::new(format!("Watching {}", self.player), [(keys::BACK, "back")]);
        let Some(replica) = &mut self.replica else {
            let why = if self.is_secret {
                "Win today's daily, and you can watch others play it.".into()
            } else {
                format!("Waiting for {}'s next game.", self.player)
            };
            canvas.centre(centred(body, Size::new(body.width, 1)), &why, canvas.theme.dim);
            return chrome;
        };
        let scene = Scene { viewer: Viewer::Watcher, ..replica.scene(cx.now) };
        let scoreboard = replica.live.scoreboard.as_deref();
        let body = match scoreboard {
            Some(scoreboard) => draw_scoreboard(canvas, body, scoreboard, &*replica.game, cx.now),
            None => body,
        };
        let mut stage = Stage::set(canvas, body, &*replica.game, cx);
        let may_retouch = !replica.live.is_paused && scoreboard.is_none();
        self.staged = may_retouch.then_some((stage, replica.live.clock));
        if replica.live.is_paused {
            stage.curtain(canvas, "Paused", "");
        } else {
            replica.game.draw(canvas, stage.area, &scene);
        }
        let headline = match replica.game.status() {
            Status::Over(outcome) if scoreboard.is_none() => {
                Some(stage::headline(canvas, outcome, false))
            }
            _ => None,
        };
        stage.dashboard(
            canvas,
            "",
            headline,
            &replica.game.dashboard(&scene),
            replica.game.progress(),
        );
        Chrome {
            title: format!("{} · {}", chrome.title, replica.live.level.title),
            note: scoreboard.and_then(|scoreboard| scoreboard.verdict.clone()),
            shows_way_back: stage.shows_way_back,
            ..chrome
        }
    }

    fn retouch(&mut self, canvas: &mut Canvas, cx: &Context) -> Option<()> {
        let replica = self.replica.as_mut().filter(|replica| !replica.live.is_paused)?;
        let (mut stage, _) = self.staged.filter(|(_, clock)| *clock == replica.live.clock)?;
        let scene = Scene { viewer: Viewer::Watcher, ..replica.scene(cx.now) };
        let game = &mut replica.game;
        if game.retouch(canvas, stage.area, &scene)? == Counters::Changed {
            stage.dashboard(canvas, "", None, &game.dashboard(&scene), game.progress());
        }
        Some(())
    }

    fn wake_at(&self) -> Option<Instant> {
        self.replica.as_ref()?.wake_at()
    }

    fn news(&mut self, news: &News, cx: &mut Context) {
        let live = match (news, &self.replica) {
            (News::Live(live), _) => live.clone(),
            (News::Woken, Some(replica)) => Some(replica.live.clone()),
            _ => return,
        };
        let shown = live
            .as_ref()
            .filter(|live| cx.visitor.profile.may_see(&live.level.id, catalogue::today()));
        self.is_secret = live.is_some() && shown.is_none();
        cx.effects.extend(Replica::follow(&mut self.replica, shown, cx.now).map(Effect::Sound));
        if let Some(replica) = &mut self.replica {
            replica.game.point(replica.live.cursor, Vec::new());
        }
    }
}
