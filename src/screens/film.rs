//! A finished game as pictures, for a browser or a file. Nothing but the time decides a picture.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use ratatui::layout::{Rect, Size};

use super::exhibit::Exhibit;
use crate::{
    cabinet::{Dashboard, Scene, Seat, Summary, Viewer},
    matches::scoreboard,
    referee::{Reel, Replay, ReplayLog, Scoreboard},
    store::Recording,
    ui::{Canvas, to_next_second},
};

pub struct Film {
    replay: Replay,
    /// Of a game for one.
    result: Option<Summary>,
    scoreboard: Option<Scoreboard>,
}

impl Film {
    /// No two pictures need to be closer than this.
    pub const SHORTEST_STEP: Duration = Duration::from_millis(40);

    pub fn of(recording: &Recording, log: Arc<ReplayLog>) -> Self {
        let result = recording.played.is_none().then(|| recording.game.summary.clone());
        // The record has only the times that were left at the end.
        let without_clocks = |played| Scoreboard { clocks: [None; 2], ..scoreboard(played) };
        let scoreboard = recording.played.as_ref().map(without_clocks);
        Self { result, scoreboard, ..Self::of_demo(log) }
    }

    pub fn of_demo(log: Arc<ReplayLog>) -> Self {
        Self { replay: Replay::new(log), result: None, scoreboard: None }
    }

    pub fn reel(&self) -> &Reel {
        &self.replay.log.reel
    }

    /// The wanted size, or as much more as shows the game whole.
    pub fn size_for(&mut self, wanted: Size) -> Size {
        self.seek(Duration::ZERO);
        Exhibit::size_for(&*self.replay.game, wanted)
    }

    fn seek(&mut self, time: Duration) -> Scene {
        self.replay.show(self.reel().shown(time));
        let since_move = time - self.reel().latest(time);
        let next_move = self.replay.next().unwrap_or(self.replay.latest());
        Scene {
            clock: next_move.min(self.replay.latest() + since_move),
            clock_runs: false,
            since_move,
            revealed: Some(since_move),
            viewer: Viewer::Watcher,
            followed: Seat::First,
        }
    }

    /// Gives the time of the next picture, which is at least `step` later. `None` after the last.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        area: Rect,
        time: Duration,
        step: Duration,
    ) -> Option<Duration> {
        let scene = self.seek(time);
        let next_move = self.reel().next(time);
        let exhibit = Exhibit {
            measure: self.replay.log.level.measure,
            game: &mut *self.replay.game,
            scene,
            scoreboard: self.scoreboard.as_ref(),
            result: self.result.as_ref().filter(|_| next_move.is_none()),
            is_paused: false,
        };
        exhibit.draw(canvas, area, Instant::now());

        let length = self.reel().length();
        let wait =
            canvas.drawn.changes_in().unwrap_or(Duration::MAX).min(to_next_second(scene.clock));
        let next = next_move.unwrap_or(length).min(time + wait).max(time + step);
        (time < length).then_some(next.min(length))
    }

    pub fn draw_last(&mut self, canvas: &mut Canvas, area: Rect) {
        self.draw(canvas, area, self.reel().length(), Duration::ZERO);
    }

    pub fn last_dashboard(&mut self) -> Dashboard {
        let scene = self.seek(self.reel().length());
        self.replay.game.dashboard(&scene)
    }

    /// `None` for a game that cannot be played as text.
    pub fn last_position_in_words(&mut self) -> Option<String> {
        self.seek(self.reel().length());
        Some(self.replay.game.notation()?.position(Viewer::Watcher))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        cabinet::Cabinet,
        games::catalogue::CABINETS,
        referee::demo,
        term::{Picture, Theme},
        ui::settings::Settings,
    };

    fn shot(film: &mut Film, size: Size, time: Duration) -> (Picture, Option<Duration>) {
        let mut picture = Picture::new(size);
        let settings = Settings::default();
        let mut canvas = Canvas::new(&mut picture, Theme::ALL[0], &settings);
        let area = canvas.area();
        let next = film.draw(&mut canvas, area, time, Duration::from_secs(2));
        (picture, next)
    }

    #[test]
    fn every_cabinets_film_fits_moves_and_ends_and_a_seek_shows_what_playing_does() {
        let has_games = |cabinet: &&&dyn Cabinet| cabinet.levels()[0].world.is_none();
        for cabinet in CABINETS.iter().filter(has_games) {
            let level = cabinet.demo_level().unwrap();
            let id = level.id.clone();
            let entries = demo(&level, [1; 32]).unwrap();
            let log = Arc::new(ReplayLog::new(level, entries).unwrap());
            let mut film = Film::of_demo(log.clone());
            let size = film.size_for(Size::new(48, 26));
            let mut pictures = Vec::new();
            let mut next = Some(Duration::ZERO);
            while let Some(time) = next {
                let (picture, later) = shot(&mut film, size, time);
                assert!(!picture.text().contains("Too small"), "{id}");
                pictures.push((time, picture));
                next = later;
            }
            let rows = |picture: &Picture| -> Vec<_> {
                (0..size.height).map(|y| picture.row(y).to_vec()).collect()
            };
            let (end, last) = pictures.last().unwrap();
            assert_eq!(*end, film.reel().length(), "{id}");
            assert_ne!(rows(&pictures[0].1), rows(last), "{id}");
            let (time, played) = &pictures[pictures.len() / 2];
            let (sought, _) = shot(&mut Film::of_demo(log), size, *time);
            assert!(rows(&sought) == rows(played), "{id}:\n{}\n{}", sought.text(), played.text());
        }
    }

    #[test]
    fn weeks_between_moves_become_seconds_and_each_position_can_be_stepped_to() {
        let level = crate::games::catalogue::levels_for_two().next().unwrap().clone();
        let mut entries = demo(&level, [1; 32]).unwrap();
        for (week, entry) in (0..).zip(&mut entries) {
            entry.at = Duration::from_hours(7 * 24) * week;
        }
        let moves = entries.len();
        let reel = ReplayLog::new(level, entries).unwrap().reel;
        assert!(reel.length() < Duration::from_secs(3) * (moves as u32 + 1));
        let times: Vec<Duration> =
            std::iter::successors(Some(Duration::ZERO), |&time| reel.next(time)).collect();
        assert_eq!(times.len(), moves + 1);
        for pair in times.windows(2) {
            assert_eq!(reel.previous(pair[1] + Duration::from_millis(9)), pair[0]);
        }
    }
}
