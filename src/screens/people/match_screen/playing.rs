//! The picture of a match that has both its players: the clocks, the game, and at the end a banner.

use std::time::{Duration, Instant};

use ratatui::{layout::Rect, style::Style};

use super::clocks::{ClockPlaces, SideClocks};
use crate::{
    cabinet::{Dashboard, Level, Outcome, Scene, Seat, Status, Viewer},
    leaderboards::Ladder,
    matches::Match,
    referee::Replica,
    screens::{
        banner::Banner,
        leaderboard,
        screen::Context,
        stage::{self, Stage},
    },
    term::Hue,
    ui::{Canvas, below, format, kit, top},
};

/// In fewer rows than this, a game has none to spare for a banner.
const ROOMY_GAME: u16 = 18;
/// A side with this many rows repeats the clocks in large figures.
const TALL_SIDE: u16 = 36;

pub struct MatchPicture<'a> {
    pub level: &'a Level,
    pub current: &'a Match,
    pub seat: Seat,
    pub ended_at: Option<Instant>,
}

impl MatchPicture<'_> {
    /// Gives the game's dashboard, for its note and its keys, and the places of the clocks.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        body: Rect,
        replica: &mut Replica,
        cx: &Context,
    ) -> (Dashboard, ClockPlaces) {
        let mut stage = Stage::set(body, &*replica.game);
        // In a narrow window the players and their clocks take the strip's place.
        if !stage.strip.is_empty() {
            stage.area = body;
            stage.strip = Rect::ZERO;
        }
        let row = top(stage.area, 1);
        stage.area = below(stage.area, 1);
        let scene = Scene { viewer: Viewer::Seat(self.seat), ..replica.scene(cx.now) };
        if stage.holds(&*replica.game) {
            self.draw_game(canvas, &stage, replica, &scene, cx.now);
        } else {
            stage.ask_for_room(canvas, "Too small", &*replica.game);
        }

        let mut dashboard = replica.game.dashboard(&scene);
        if let Some((_, after)) = self.current.side(self.seat).rating {
            dashboard.counters.push(("Rating", after.to_string()));
        }
        let (words, style) = self.headline(canvas);
        kit::ribbon(canvas, stage.take(1), words, style);
        let side = if replica.game.has_panel() {
            stage.dashboard(canvas, None, &dashboard, None);
            self.draw_panel(canvas, stage, replica, &scene)
        } else {
            self.draw_side(canvas, stage, replica, &dashboard, cx)
        };
        let clocks = ClockPlaces { seat: self.seat, row, side };
        if let Some(scoreboard) = &replica.live.scoreboard {
            clocks.draw(canvas, scoreboard, &*replica.game, cx.now);
        }
        (dashboard, clocks)
    }

    /// The figures and the leaderboard, under room for the clocks.
    fn draw_side(
        &self,
        canvas: &mut Canvas,
        mut stage: Stage,
        replica: &Replica,
        dashboard: &Dashboard,
        cx: &Context,
    ) -> SideClocks {
        let clocks = match &replica.live.scoreboard {
            Some(scoreboard) if stage.side.height >= TALL_SIDE => {
                SideClocks::reserve_labelled(canvas, &mut stage, scoreboard)
            }
            _ => SideClocks::None,
        };
        stage.dashboard(canvas, None, dashboard, None);
        if let Some(ratings) = self.level.leaderboards.first() {
            let inside = stage.section(canvas, "Top", Hue::Amber, u16::MAX);
            if let Some(page) = cx.page(&Ladder::records(ratings)) {
                leaderboard::draw_brief(canvas, inside, ratings, page);
            }
        }
        clocks
    }

    /// The game's own panel, between room for the two clocks as they would stand at a board.
    fn draw_panel(
        &self,
        canvas: &mut Canvas,
        mut stage: Stage,
        replica: &mut Replica,
        scene: &Scene,
    ) -> SideClocks {
        let rows = if stage.side.height >= TALL_SIDE { 6 } else { 3 };
        let is_live = self.current.pace.clock().is_some() && !self.current.is_over();
        let has_clocks = is_live && canvas.has_pixels && stage.side.height >= ROOMY_GAME;
        let Some(scoreboard) = replica.live.scoreboard.as_deref().filter(|_| has_clocks) else {
            stage.panel(canvas, &mut *replica.game, scene, 0);
            return SideClocks::None;
        };
        let has_their_clock = scoreboard.clocks[self.seat.other().index()].is_some();
        let theirs = if has_their_clock { stage.take(rows) } else { Rect::ZERO };
        stage.panel(canvas, &mut *replica.game, scene, rows + 1);
        SideClocks::Bare { theirs, own: stage.take(rows) }
    }

    fn draw_game(
        &self,
        canvas: &mut Canvas,
        stage: &Stage,
        replica: &mut Replica,
        scene: &Scene,
        now: Instant,
    ) {
        let area = stage.area;
        let Some(banner) = self.banner(now) else { return replica.game.draw(canvas, area, scene) };
        let spare = area.height - replica.game.least_size().height;
        let is_cramped = canvas.has_pixels && area.height < ROOMY_GAME;
        let headroom = if is_cramped { kit::headroom(area).min(spare) } else { 0 };
        replica.game.draw(canvas, below(area, headroom), scene);
        // Without a side, a panel takes all that is right of the board.
        let has_panel_inside = replica.game.has_panel() && stage.side.width == 0;
        let board = canvas.drawn.board.filter(|_| has_panel_inside);
        let width = board.map_or(area.width, |board| board.right().saturating_sub(area.x));
        banner.draw(canvas, Rect { width, ..area });
    }

    /// `None` until the match has a result.
    fn banner(&self, now: Instant) -> Option<Banner<'static>> {
        let mut banner = match self.current.status(self.seat) {
            Status::Over(Outcome::Won) => {
                let age = self.ended_at.map_or(Duration::MAX, |then| now - then);
                Banner { celebrated: Some(age), ..Banner::of(Outcome::Won) }
            }
            Status::Over(Outcome::Lost) => {
                Banner { words: "You lose", ..Banner::of(Outcome::Lost) }
            }
            Status::Over(Outcome::Drawn) => Banner::of(Outcome::Drawn),
            _ => return None,
        };
        let rating = self.current.side(self.seat).rating;
        banner.figure = rating.map(|(before, after)| format::change(before, after));
        Some(banner)
    }

    fn headline(&self, canvas: &Canvas) -> (&'static str, Style) {
        let theme = canvas.theme;
        match self.current.status(self.seat) {
            Status::Over(Outcome::Abandoned) => ("Called off", theme.selected),
            Status::Over(outcome) => stage::headline(canvas, outcome, true),
            _ if self.current.awaits(self.seat) => ("Your turn", theme.selected),
            _ => ("Their turn", Style::new().fg(theme.dim).bg(theme.bar)),
        }
    }
}
