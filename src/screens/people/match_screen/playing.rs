//! The picture of a match that has both its players: the clocks, the game, and at the end a banner.

use std::time::{Duration, Instant};

use ratatui::{layout::Rect, style::Style};

use crate::{
    cabinet::{Dashboard, Level, Outcome, Scene, Seat, Status, Viewer},
    leaderboards::Ladder,
    matches::Match,
    referee::{Replica, Scoreboard},
    screens::{
        banner::Banner,
        leaderboard,
        people::scoreboard::{draw_large_clock, draw_scoreboard},
        screen::Context,
        stage::{self, Stage},
    },
    term::Hue,
    ui::{Canvas, below, format, kit},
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
    /// Gives the game's dashboard, for its note and its keys.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        body: Rect,
        replica: &mut Replica,
        cx: &Context,
    ) -> Dashboard {
        let mut stage = Stage::set(body, &*replica.game);
        // In a narrow window the players and their clocks take the strip's place.
        if !stage.strip.is_empty() {
            stage.area = body;
            stage.strip = Rect::ZERO;
        }
        let scoreboard = replica.live.scoreboard.clone();
        if let Some(scoreboard) = &scoreboard {
            stage.area = draw_scoreboard(canvas, stage.area, scoreboard, &*replica.game, cx.now);
        }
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
        if replica.game.has_panel() {
            stage.dashboard(canvas, None, &dashboard, None);
            self.draw_panel(canvas, stage, replica, &scene, cx.now);
            return dashboard;
        }
        if let Some(scoreboard) = scoreboard.filter(|_| stage.side.height >= TALL_SIDE) {
            self.draw_clocks(canvas, &mut stage, &scoreboard, cx.now);
        }
        stage.dashboard(canvas, None, &dashboard, None);
        if let Some(ratings) = self.level.leaderboards.first() {
            let inside = stage.section(canvas, "Top", Hue::Amber, u16::MAX);
            if let Some(page) = cx.page(&Ladder::records(ratings)) {
                leaderboard::draw_brief(canvas, inside, ratings, page);
            }
        }
        dashboard
    }

    /// The game's own panel, between the two clocks as they would stand at a board.
    fn draw_panel(
        &self,
        canvas: &mut Canvas,
        mut stage: Stage,
        replica: &mut Replica,
        scene: &Scene,
        now: Instant,
    ) {
        let rows = if stage.side.height >= TALL_SIDE { 6 } else { 3 };
        let is_live = self.current.pace.clock().is_some() && !self.current.is_over();
        let has_clocks = is_live && canvas.has_pixels && stage.side.height >= ROOMY_GAME;
        let Some(board) = replica.live.scoreboard.as_deref().filter(|_| has_clocks) else {
            return stage.panel(canvas, &mut *replica.game, scene, 0);
        };
        if board.time_left(self.seat.other(), now).is_some() {
            draw_large_clock(canvas, stage.take(rows), board, self.seat.other(), now);
        }
        stage.panel(canvas, &mut *replica.game, scene, rows + 1);
        draw_large_clock(canvas, stage.take(rows), board, self.seat, now);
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

    fn draw_clocks(
        &self,
        canvas: &mut Canvas,
        stage: &mut Stage,
        board: &Scoreboard,
        now: Instant,
    ) {
        for (seat, label) in [(self.seat, "Your clock"), (self.seat.other(), "Their clock")] {
            if let Some(left) = board.time_left(seat, now) {
                let hue = if board.turn == Some(seat) { Hue::Amber } else { Hue::Silver };
                stage.figure(canvas, label, &format::time_left(left), hue);
            }
        }
    }
}
