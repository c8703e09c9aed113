//! What is drawn around a game for one: its figures, its leaderboard, its keys and its pause.

use super::{chase, lessons, past_wins::PastWins, result::Ending};
use crate::{
    cabinet::{Dashboard, Leaderboard, Outcome, Scene, Status},
    friends::Chase,
    leaderboards::{Ladder, Period},
    referee::Play,
    screens::{chrome::Chrome, leaderboard, screen::Context, stage::Stage},
    term::Hue,
    ui::{Canvas, Input, format, keys, settings, to_next_second},
};

pub struct SoloPanel<'a> {
    pub play: &'a Play,
    pub ending: Option<&'a Ending>,
    pub chase: Option<&'a Chase>,
    pub past_wins: Option<&'a PastWins>,
}

impl SoloPanel<'_> {
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        stage: &mut Stage,
        scene: &Scene,
        cx: &Context,
    ) -> Chrome {
        let level = &self.play.level;
        let mut dashboard = self.play.game.dashboard(scene);
        let mut chrome = Chrome::new(level.path(), []);
        if level.daily.is_some() && self.play.is_practice() || level.is_practice {
            chrome.title += " · practice";
        }
        if let Some(ending) = self.ending {
            if let Some(past_wins) = self.past_wins
                && self.play.status() == Status::Over(Outcome::Won)
            {
                past_wins.add_to_result(self.play.id, &mut dashboard);
            }
            ending.draw(canvas, stage, level, dashboard, &mut chrome, cx);
        } else {
            self.draw_counters(canvas, stage, &mut dashboard, cx);
            self.fill_bars(&mut chrome, dashboard, cx);
        }
        self.draw_leaderboard(canvas, stage, cx);
        chrome
    }

    pub fn draw_counters(
        &self,
        canvas: &mut Canvas,
        stage: &mut Stage,
        dashboard: &mut Dashboard,
        cx: &Context,
    ) {
        let clock = self.play.clock.read(cx.now);
        if let Some(pace) = self.pace(cx) {
            dashboard.counters.insert(0, pace);
            if self.play.is_running() {
                canvas.retouch_in(to_next_second(clock));
            }
        }
        dashboard.counters.extend(cx.best(&self.play.level).map(|best| ("Best", best)));
        if let Some(chase) = self.chase {
            let for_strip = chase::draw(canvas, stage, chase, self.play, clock);
            if !stage.strip.is_empty() {
                dashboard.counters.insert(0, for_strip);
            }
        }
        stage.dashboard(canvas, None, dashboard, self.play.game.progress());
    }

    /// Whether the counters change with time, as a ghost and a pace do.
    pub fn follows_clock(&self, cx: &Context) -> bool {
        self.ending.is_none() && (self.chase.is_some() || self.pace(cx).is_some())
    }

    /// Covers the game, so that a pause gives no time to think.
    pub fn draw_pause(&self, canvas: &mut Canvas, stage: &Stage, scene: &Scene) {
        let takes_letters = self.play.game.dashboard(scene).takes_letters;
        let key = canvas.settings.key_name(if takes_letters { keys::SELECT } else { keys::PAUSE });
        let detail = if scene.clock_runs {
            format!("A daily's clock runs on. Press {key} or click.")
        } else {
            format!("{} in. Press {key} or click to go on.", format::clock(scene.clock))
        };
        stage.curtain(canvas, "Paused", &detail);
        canvas.button(stage.area, Input::Act(keys::PAUSE));
    }

    /// The all-time records; after a game, those of the category in which it ranks.
    pub fn ladder(&self, board: &Leaderboard) -> Ladder {
        match self.ending {
            Some(ending) => Ladder::new(board, Period::All, ending.category()),
            None => Ladder::records(board),
        }
    }

    fn pace(&self, cx: &Context) -> Option<(&'static str, String)> {
        let past_wins = self.past_wins.filter(|_| cx.settings().is_on(settings::PACE))?;
        past_wins.pace(self.play, self.play.clock.read(cx.now))
    }

    /// The note and the keys of a game that is not over.
    fn fill_bars(&self, chrome: &mut Chrome, dashboard: Dashboard, cx: &Context) {
        let is_paused = self.play.is_paused();
        chrome.has_text_field = dashboard.takes_letters;
        if !is_paused {
            if dashboard.asking {
                chrome.prompt = dashboard.note;
            } else {
                chrome.note = dashboard.note;
            }
            chrome.hints = dashboard.hints;
            lessons::offer(self.play, chrome, cx);
            if dashboard.asking {
                return;
            }
        }
        chrome.hints.push((keys::PAUSE, if is_paused { "go on" } else { "pause" }));
        if self.play.level.daily.is_none() {
            let label = if self.chase.is_some() { "end the try" } else { "new" };
            chrome.hints.push((keys::NEW, label));
        }
        chrome.hints.extend([(keys::HELP, "help"), (keys::BACK, "back")]);
    }

    fn draw_leaderboard(&self, canvas: &mut Canvas, stage: &mut Stage, cx: &Context) {
        let Some(board) = self.play.level.leaderboards.first() else { return };
        let inside = stage.section(canvas, "Top", Hue::Amber, u16::MAX);
        let Some(page) = cx.page(&self.ladder(board)) else { return };
        // With more than two columns, the brief form leaves out what explains a result's rank.
        if self.ending.is_some() && board.columns.len() > 2 {
            leaderboard::draw_in_full(canvas, inside, board, page);
        } else {
            leaderboard::draw_brief(canvas, inside, board, page);
        }
    }
}
