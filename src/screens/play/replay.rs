//! Watching a finished game.

use std::time::{Duration, Instant};

use ratatui::{layout::Rect, style::Style};

use super::review_panel::ReviewPanel;
use crate::{
    cabinet::{Scene, Seat, Viewer},
    matches::{Occupant, scoreboard},
    referee::Replay,
    screens::{
        banner::Banner,
        chrome::Chrome,
        news::News,
        people::scoreboard::draw_scoreboard,
        screen::{Context, Effect, Screen},
        stage::{self, Stage},
    },
    store::Recording,
    term::{Direction, Hue},
    ui::{
        Canvas, Input, format, inset,
        keys::{self, EARLIER, END, LATER, PLAY, START},
        row,
    },
};

const SPEEDS: [f64; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
/// The seek bar's steps, whatever its width.
const NOTCHES: usize = 1000;

pub struct ReplayScreen {
    replay: Replay,
    recording: Recording,
    /// The game's time at `anchor`.
    time: Duration,
    anchor: Instant,
    is_playing: bool,
    speed: usize,
    moved_at: Instant,
    review: Option<ReviewPanel>,
}

impl ReplayScreen {
    pub fn new(mut replay: Replay, recording: Recording, now: Instant) -> Self {
        replay.seek(Duration::ZERO);
        Self {
            replay,
            recording,
            time: Duration::ZERO,
            anchor: now,
            is_playing: true,
            speed: 2,
            moved_at: now,
            review: None,
        }
    }

    fn time(&self, now: Instant) -> Duration {
        let speed = if self.is_playing { SPEEDS[self.speed] } else { 0.0 };
        (self.time + (now - self.anchor).mul_f64(speed)).min(self.replay.length())
    }

    fn seek(&mut self, time: Duration) {
        self.time = time.min(self.replay.length());
        self.replay.seek(self.time);
    }

    fn step(&mut self, moves: isize) {
        self.replay.step(moves);
        self.time = self.replay.latest();
        self.is_playing = false;
    }

    /// Holds the replay at the moment of the review that the input asks for, if it asks for one.
    fn go_to_moment(&mut self, input: &Input, cx: &Context) -> Option<()> {
        let moment = self.review.as_mut()?.input(input, cx.settings())?;
        self.replay.show(moment.after_moves);
        self.replay.game.annotate(&moment.annotation);
        self.time = self.replay.next().unwrap_or(self.replay.length());
        self.is_playing = false;
        Some(())
    }

    fn draw_seek_bar(&self, canvas: &mut Canvas, area: Rect, time: Duration) {
        let length = self.replay.length().max(Duration::from_millis(1));
        canvas.progress(area, time.div_duration_f64(length), canvas.theme.accent);
        for x in 0..area.width {
            let notch = usize::from(x) * NOTCHES / usize::from(area.width - 1).max(1);
            canvas.button(Rect { x: area.x + x, width: 1, ..area }, Input::Pick(notch));
        }
    }
}

impl Screen for ReplayScreen {
    fn input(&mut self, input: &Input, cx: &mut Context) {
        self.time = self.time(cx.now);
        self.anchor = cx.now;
        if self.go_to_moment(input, cx).is_some() {
            return;
        }
        let length = self.replay.length();
        let leap = self.replay.length() / 10;
        let own = [PLAY, EARLIER, LATER, START, END, keys::BACK];
        match (cx.action(input, &own), cx.settings().direction(input), input) {
            (Some(PLAY), ..) => {
                self.is_playing = !self.is_playing || self.replay.next().is_none();
                if self.replay.next().is_none() {
                    self.seek(Duration::ZERO);
                }
            }
            (Some(EARLIER), ..) => self.seek(self.time.saturating_sub(leap)),
            (Some(LATER), ..) => self.seek(self.time + leap),
            (Some(START), ..) => self.seek(Duration::ZERO),
            (Some(END), ..) => self.seek(length),
            (Some(_), ..) => cx.ask(Effect::Close),
            (_, Some(Direction::Left), _) => self.step(-1),
            (_, Some(Direction::Right), _) => self.step(1),
            (_, Some(Direction::Up), _) => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            (_, Some(Direction::Down), _) => self.speed = self.speed.saturating_sub(1),
            (.., &Input::Pick(notch)) => self.seek(length.mul_f64(notch as f64 / NOTCHES as f64)),
            (.., Input::Nudge(..)) => {
                self.replay.game.input(Seat::First, input, cx.settings());
            }
            _ => {}
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, cx: &Context) -> Chrome {
        let time = self.time(cx.now);
        let is_over = self.replay.next().is_none();
        let is_playing = self.is_playing && !is_over;
        let since_move = cx.now - self.moved_at;
        if is_playing {
            canvas.stale_in(Duration::from_millis(200));
        }
        let Recording { game, played, .. } = &self.recording;
        let own = Occupant::Player(cx.visitor.player.id);
        let scene = Scene {
            followed: played.as_ref().and_then(|played| played.seat_of(own)).unwrap_or_default(),
            clock: time,
            clock_runs: false,
            since_move,
            revealed: Some(since_move),
            viewer: Viewer::Watcher,
        };
        let body = match played {
            Some(played) => {
                draw_scoreboard(canvas, body, &scoreboard(played), &*self.replay.game, cx.now)
            }
            None => body,
        };
        let mut stage = Stage::set(body, &*self.replay.game);
        self.replay.game.draw(canvas, stage.area, &scene);

        if is_over && played.is_none() {
            Banner::of(game.summary.outcome).draw(canvas, stage.area);
        }
        let inside = stage.section(canvas, "Replay", Hue::Mint, 4);
        let player = if played.is_some() { "A match" } else { self.recording.player.as_str() };
        canvas.text(inside, player, canvas.theme.accent);
        canvas.pair(row(inside, 1), "At", &format::time(time));
        let speed = if is_playing { format!("{}x", SPEEDS[self.speed]) } else { "held".into() };
        canvas.pair(row(inside, 2), "Speed", &speed);
        self.draw_seek_bar(canvas, row(inside, 3), time);
        let headline = (is_over && played.is_none())
            .then(|| stage::headline(canvas, game.summary.outcome, false));
        // A narrow window's strip keeps the first figure, and is the seek bar for the rest.
        let bar = Rect { x: stage.strip.width / 2, width: stage.strip.width / 2, ..stage.strip };
        stage.strip.width = bar.x;
        let mut dashboard = self.replay.game.dashboard(&scene);
        if !dashboard.details.is_empty() {
            dashboard.counters = std::mem::take(&mut dashboard.details);
        }
        let shown = self.replay.shown();
        if let Some(review) = &self.review {
            review.draw(canvas, &mut stage, shown);
        }
        stage.dashboard(canvas, headline, &dashboard, self.replay.game.progress());
        stage.panel(canvas, &mut *self.replay.game, &scene, 0);

        if !bar.is_empty() {
            canvas.fill(bar, Style::new().bg(canvas.theme.panel));
            self.draw_seek_bar(canvas, inset(bar, 1, 0), time);
        }
        let mut hints = vec![(PLAY, if is_playing { "hold" } else { "play" })];
        hints.extend(self.review.iter().flat_map(ReviewPanel::hints));
        hints.extend([
            (keys::LEFT, ""),
            (keys::RIGHT, "step"),
            (keys::DOWN, ""),
            (keys::UP, "speed"),
            (EARLIER, ""),
            (LATER, "seek"),
            (keys::BACK, "back"),
        ]);
        let title = format!("Replay · {}", self.replay.log.level.title);
        let date = format::date(game.ended_at);
        let note = match played {
            Some(_) if is_over => self.recording.verdict(),
            Some(played) => {
                format!("Match {}, {}, ended on {date}.", played.id, played.pace.title())
            }
            None => format!("{} played game {} on {date}.", self.recording.player, game.id),
        };
        let of_review = self.review.as_ref().and_then(|review| review.note(shown, is_over));
        let chrome = Chrome { stored_game: Some(game.public_id()), ..Chrome::new(title, hints) };
        chrome.noting(of_review.unwrap_or(note))
    }

    fn news(&mut self, news: &News, cx: &mut Context) {
        if let News::Reviewed(id, review) = news
            && *id == self.recording.game.id
        {
            self.review = Some(ReviewPanel::new(review.clone()));
        }
        if matches!(news, News::Woken) && self.wake_at().is_some_and(|due| due <= cx.now) {
            let time = self.time(cx.now).max(self.replay.next().unwrap_or_default());
            cx.effects.extend(self.replay.seek(time).map(Effect::Sound));
            self.moved_at = cx.now;
            cx.active_at = cx.now;
        }
    }

    fn wake_at(&self) -> Option<Instant> {
        let next = self.replay.next().filter(|_| self.is_playing)?;
        Some(self.anchor + next.saturating_sub(self.time).div_f64(SPEEDS[self.speed]))
    }
}
