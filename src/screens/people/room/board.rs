//! A room's game with the standings at its side, and its banner once it is over.

use ratatui::{layout::Rect, style::Style};

use super::{notes, seats, standings};
use crate::{
    cabinet::{Dashboard, Outcome, Scene, Status, Viewer},
    referee::Replica,
    rooms::{MemberView, Phase, RoomView},
    screens::{
        banner::Banner, chrome::Chrome, people::scoreboard::draw_scoreboard, screen::Context,
        stage::Stage,
    },
    term::Hue,
    ui::{Canvas, format, kit},
};

const ROWS_FOR_STANDINGS: u16 = 6;

/// One member's game: the viewer's own, or one that they watch.
pub struct BoardPage<'a> {
    pub view: &'a RoomView,
    pub seat: &'a MemberView,
    pub cx: &'a Context,
}

impl BoardPage<'_> {
    fn is_own(&self) -> bool {
        seats::is_own(self.seat, self.cx)
    }

    /// The title is the outcome, if that has no other place. The note is the game's own.
    pub fn draw(&self, canvas: &mut Canvas, body: Rect, replica: &mut Replica) -> Chrome {
        let Self { view, seat, cx } = *self;
        let viewer = if self.is_own() { Viewer::Seat(seat.side()) } else { Viewer::Watcher };
        let scene = Scene { viewer, followed: seat.side(), ..replica.scene(cx.now) };
        let mut stage = Stage::set(body, &*replica.game);
        if view.level.is_battle() {
            // The game shows its rivals and its figures itself, and needs all the room for that.
            stage = Stage { area: body, side: Rect::ZERO, strip: Rect::ZERO };
            replica.game.show_rivals(seats::rivals_of(view, seat));
        }
        if let Some(scoreboard) = &replica.live.scoreboard {
            // In a narrow window the players and their clocks take the strip's place.
            if !stage.strip.is_empty() {
                stage.area = body;
            }
            stage.strip = Rect::ZERO;
            stage.area = draw_scoreboard(canvas, stage.area, scoreboard, &*replica.game, cx.now);
        }
        if stage.holds(&*replica.game) {
            replica.game.draw(canvas, stage.area, &scene);
        } else {
            stage.ask_for_room(canvas, "Too small", &*replica.game);
        }
        let outcome = self.outcome(replica).filter(|_| self.is_own());
        let headline = outcome.map(|outcome| notes::headline(canvas, view, seat, outcome));
        if let Some(outcome) = outcome {
            self.draw_banner(canvas, stage.area, outcome, replica, &scene);
        }

        let has_side = !stage.side.is_empty();
        let mut dashboard = replica.game.dashboard(&scene);
        if view.level.is_coop() {
            dashboard.counters.truncate(1);
        } else {
            dashboard.counters = if has_side { Vec::new() } else { self.standing() };
        }
        if let Some((words, style)) = self.alert(canvas, replica).filter(|_| headline.is_none()) {
            kit::ribbon(canvas, stage.take(1), &words, style);
        }
        let ribbon = headline.as_ref().map(|(words, style)| (words.as_str(), *style));
        let progress = replica.game.progress().filter(|_| view.level.is_coop());
        stage.dashboard(canvas, ribbon, &dashboard, progress);
        stage.panel(canvas, &mut *replica.game, &scene, ROWS_FOR_STANDINGS);
        standings::draw(canvas, &mut stage, 0, view, cx);

        let has_figures = has_side || !stage.strip.is_empty();
        let title = ribbon.filter(|_| !has_figures).map_or("", |(words, _)| words);
        let is_brief = !has_side && seat.pairing.is_none() && !view.level.is_battle();
        let brief = is_brief.then(|| brief(view, &dashboard, has_figures));
        let verdict = replica.live.scoreboard.as_ref().and_then(|board| board.verdict.clone());
        let is_playing = self.is_own() && outcome.is_none();
        let note = verdict.or(dashboard.note.filter(|_| self.is_own())).or(brief);
        let hints = if is_playing { dashboard.hints } else { Vec::new() };
        Chrome {
            note,
            has_text_field: is_playing && dashboard.takes_letters,
            ..Chrome::new(title, hints)
        }
    }

    /// `None` while the member is still playing.
    fn outcome(&self, replica: &Replica) -> Option<Outcome> {
        let state = &*self.view.state;
        let is_over = state.phase == Phase::Over;
        if self.view.level.is_coop() {
            let status = replica.game.status();
            return (is_over || status.is_over()).then(|| status.outcome());
        }
        (is_over || !self.seat.is_playing()).then(|| state.outcome(self.seat))
    }

    /// What tops the side while the game goes on.
    fn alert(&self, canvas: &mut Canvas, replica: &Replica) -> Option<(String, Style)> {
        let theme = canvas.theme;
        let quiet = Style::new().fg(theme.dim).bg(theme.bar);
        if let Some(end) = self.view.state.last_call() {
            return Some((
                format!("Last call {}", notes::time_until(canvas, end, self.cx)),
                theme.danger,
            ));
        }
        if !self.is_own() {
            return Some(("Watching".into(), quiet));
        }
        let turn = replica.live.scoreboard.as_ref()?.turn?;
        Some(if turn == self.seat.side() {
            ("Your turn".into(), theme.selected)
        } else {
            ("Their turn".into(), quiet)
        })
    }

    fn draw_banner(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        outcome: Outcome,
        replica: &Replica,
        scene: &Scene,
    ) {
        let place = seats::ordinal(self.view.state.place(self.seat));
        let mut banner = Banner::of(outcome);
        if outcome == Outcome::Won {
            banner.celebrated = Some(scene.since_move);
        } else if outcome == Outcome::Lost && !self.view.level.is_coop() {
            banner.hue = Hue::Sky;
            banner.words = match self.view.state.phase {
                _ if self.seat.pairing.is_some() => "Good game",
                _ if self.seat.has_given_up => "Out",
                Phase::Playing if self.seat.is_out => "Out",
                _ => &place,
            };
        }
        if self.seat.pairing.is_none() && replica.game.status() == Status::Over(Outcome::Won) {
            banner.figure = Some(format::short_time(self.seat.finished_in.unwrap_or(scene.clock)));
        }
        banner.draw(canvas, area);
    }

    fn standing(&self) -> Vec<(&'static str, String)> {
        let state = &*self.view.state;
        let mut counters = Vec::new();
        if let Some(place) = state.shown_place(self.seat) {
            counters.push(("Place", format!("{place}/{}", state.players().count())));
        }
        counters.push(("Done", format::honest_percent(self.seat.share)));
        counters
    }
}

/// The side panel in a line, without what the strip shows already.
fn brief(view: &RoomView, dashboard: &Dashboard, has_strip: bool) -> String {
    let counters = dashboard.score.iter().chain(&dashboard.counters).filter(|_| !has_strip);
    let counters = counters.map(|(label, value)| format!("{label} {value}"));
    counters.chain([notes::shares(&view.state)]).collect::<Vec<_>>().join(", ") + "."
}
