//! Watching a live game.

use std::time::Instant;

use ratatui::{
    layout::{Alignment, Rect, Size},
    style::Style,
};

use crate::{
    cabinet::{Counters, Scene, Seat, Status, Viewer},
    games::catalogue,
    players::Name,
    presence::Activity,
    referee::{Clock, Replica},
    screens::{
        avatar::Avatar,
        chrome::Chrome,
        exhibit::Exhibit,
        news::News,
        screen::{Context, Effect, Screen},
        stage::Stage,
    },
    ui::{Canvas, Input, below, centred, format, keys, kit, top},
};

/// A live game on one line: who, what, and how far.
pub fn draw_activity(
    canvas: &mut Canvas,
    area: Rect,
    (name, activity): &(Name, Activity),
    selected: Option<Style>,
) {
    let doing = catalogue::title(&activity.level);
    draw_person(canvas, area, name, &doing, activity.percent, selected);
}

/// The bar is drawn on whatever background the line has.
pub fn draw_person(
    canvas: &mut Canvas,
    area: Rect,
    name: &Name,
    doing: &str,
    percent: Option<u8>,
    selected: Option<Style>,
) {
    let theme = canvas.theme;
    let bar_width = if percent.is_some() { area.width / 6 } else { 0 };
    let words = Rect { width: area.width.saturating_sub(bar_width + 1), ..area };
    let name_style = Style::new().fg(theme.hue(Avatar::of(name.as_str()).hue)).bold();
    let padded = format!("{:width$} ", name.as_str(), width = Name::LONGEST);
    let rest = canvas.text(words, &padded, selected.unwrap_or(name_style));
    let doing = format::shortened(doing, rest.width.into());
    canvas.text(rest, &doing, selected.unwrap_or(theme.dim.into()));
    if let Some(percent) = percent {
        let bar = Rect { x: area.right() - bar_width, width: bar_width, ..area };
        let colour = selected.and_then(|style| style.fg).unwrap_or(theme.good);
        canvas.progress(bar, f64::from(percent) / 100.0, colour);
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

    /// The wanted size of its body, or as much more as shows the game whole.
    pub fn size_for(&self, wanted: Size) -> Size {
        self.replica.as_ref().map_or(wanted, |replica| Exhibit::size_for(&*replica.game, wanted))
    }

    pub fn player(&self) -> &Name {
        &self.player
    }

    /// Whether a game is on show that is neither paused nor over.
    pub fn is_going(&self) -> bool {
        self.replica.as_ref().is_some_and(|Replica { live, game, .. }| {
            !live.is_paused && !live.has_verdict() && !game.status().is_over()
        })
    }

    /// What is on show, in a sentence.
    pub fn situation(&self) -> String {
        let player = &self.player;
        let Some(Replica { live, game, .. }) = &self.replica else {
            let why = if self.is_secret {
                "is at a daily, which is still a secret"
            } else {
                "is between games"
            };
            return format!("{player} {why}.");
        };
        let verdict = live.scoreboard.as_ref().and_then(|scoreboard| scoreboard.verdict.clone());
        let state = match game.status() {
            Status::Over(outcome) => outcome.name(),
            _ if live.is_paused => "paused",
            _ => "playing",
        };
        verdict.unwrap_or(format!("{player} · {}: {state}.", live.level.path()))
    }

    fn draw_interval(&self, canvas: &mut Canvas, body: Rect) {
        let why = if self.is_secret {
            "Win today's daily, and you can watch others play it in the arcade.".into()
        } else {
            format!("Waiting for {}'s next game.", self.player)
        };
        let zoom = (body.height / 10).clamp(1, 4);
        let rows = if canvas.has_pixels { Avatar::size(zoom).height } else { 0 };
        let place = centred(body, Size::new(body.width, rows + 3));
        Avatar::of(self.player.as_str()).draw(canvas, top(place, rows), zoom);
        kit::wrapped(canvas, below(place, rows + 1), &why, canvas.theme.text, Alignment::Center);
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
            self.draw_interval(canvas, body);
            return chrome;
        };
        let scoreboard = replica.live.scoreboard.as_deref();
        let followed = scoreboard.and_then(|board| board.seat_of(self.player.as_str()));
        let followed = followed.unwrap_or_default();
        let scene = Scene { viewer: Viewer::Watcher, followed, ..replica.scene(cx.now) };
        let is_over = replica.game.status().is_over() && scoreboard.is_none();
        let result = is_over.then(|| replica.game.summary(Seat::First, scene.clock));
        let exhibit = Exhibit {
            game: &mut *replica.game,
            scene,
            measure: replica.live.level.measure,
            scoreboard,
            result: result.as_ref(),
            is_paused: replica.live.is_paused,
        };
        let stage = exhibit.draw(canvas, body, cx.now);
        let may_retouch = scoreboard.is_none() && !is_over;
        self.staged = stage.filter(|_| may_retouch).map(|stage| (stage, replica.live.clock));
        Chrome {
            title: format!("{} · {}", chrome.title, replica.live.level.title),
            note: scoreboard.and_then(|scoreboard| scoreboard.verdict.clone()),
            ..chrome
        }
    }

    fn retouch(&mut self, canvas: &mut Canvas, cx: &Context) -> Option<()> {
        let is_in_play =
            |replica: &&mut Replica| !replica.live.is_paused && !replica.game.status().is_over();
        let replica = self.replica.as_mut().filter(is_in_play)?;
        let (mut stage, _) = self.staged.filter(|(_, clock)| *clock == replica.live.clock)?;
        let scene = Scene { viewer: Viewer::Watcher, ..replica.scene(cx.now) };
        let game = &mut replica.game;
        if game.retouch(canvas, stage.area, &scene)? == Counters::Changed {
            stage.dashboard(canvas, None, &game.dashboard(&scene), game.progress());
        }
        Some(())
    }

    fn wake_at(&self) -> Option<Instant> {
        self.replica.as_ref()?.wake_at()
    }

    fn news(&mut self, news: &News, cx: &mut Context) {
        let live = match (news, &self.replica) {
            (News::Live(live), _) => {
                cx.active_at = cx.now;
                live.clone()
            }
            (News::Woken, Some(replica)) => Some(replica.live.clone()),
            _ => return,
        };
        if let Some(name) = live.as_ref().and_then(|live| live.player_name.as_ref()?.parse().ok()) {
            // The title is no part of a retouch.
            self.staged = self.staged.filter(|_| name == self.player);
            self.player = name;
        }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        term::{Picture, Theme},
        ui::settings::Settings,
    };

    #[test]
    fn a_bar_cuts_no_hole_in_a_selected_row() {
        let theme = Theme::ALL[0];
        let mut picture = Picture::new(Size::new(36, 1));
        let settings = Settings::default();
        let mut canvas = Canvas::new(&mut picture, theme, &settings);
        let area = canvas.area();
        canvas.fill(area, theme.selected);
        let name = "mika".parse().unwrap();
        draw_person(&mut canvas, area, &name, "Expert", Some(50), Some(theme.selected));
        assert_eq!(picture.text(), "mika             Expert       ━━━───");
        assert!(picture.row(0).iter().all(|spot| spot.colours()[1] == Some(221)));
    }
}
