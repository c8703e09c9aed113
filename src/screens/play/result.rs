//! The end of a game, beside the board: the outcome, where it placed, and a name for it.

use std::time::{Duration, Instant};

use crate::{
    cabinet::{Dashboard, Level, Measure},
    games::catalogue,
    leaderboards::{Category, Placing},
    referee::Finished,
    screens::{
        chrome::Chrome,
        lobby::{Scores, daily},
        naming::{Named, Naming},
        news::News,
        screen::{Context, Effect},
        stage::{self, Stage},
    },
    term::Key,
    ui::{Action, Canvas, Input, keys},
};

/// Enter makes moves too, so one too many must not hide a timed game's result.
const SCORES: Action = Action::new("scores", "Scores", &[Key::Char('t')]);
const ON_TO_SCORES: Action = Action { keys: &[Key::Enter, Key::Char('t')], ..SCORES };
const REPLAY: Action = Action::new("replay", "Replay", &[Key::Char('v')]);

/// The result of the game on screen.
pub struct Ending {
    game: Finished,
    /// When the result reached the disk. Until then the game keeps its secrets.
    pub recorded_at: Option<Instant>,
    placing: Option<Placing>,
    naming: Option<Naming>,
}

impl Ending {
    pub fn new(game: Finished) -> Self {
        Self { game, recorded_at: None, placing: None, naming: None }
    }

    pub fn is_recorded(&self) -> bool {
        self.recorded_at.is_some()
    }

    /// For how long the game's secrets have been on show.
    pub fn revealed(&self, now: Instant) -> Option<Duration> {
        self.recorded_at.map(|then| now - then)
    }

    pub fn news(&mut self, news: &News, cx: &Context) {
        match *news {
            News::Recorded(id, placing) if id == self.game.id => {
                self.recorded_at = Some(cx.now);
                self.placing = placing;
                let needs_name = !cx.visitor.player.is_named && !cx.declined_naming;
                self.naming = (needs_name && placing.is_some()).then(|| Naming::new(cx));
            }
            News::Renamed => self.naming = None,
            _ => {}
        }
    }

    /// Whether the input was for the result.
    pub fn input(&mut self, input: &Input, level: &Level, cx: &mut Context) -> bool {
        if let Some(naming) = &mut self.naming {
            let named = naming.input(input, cx);
            if named != Named::NotYet {
                self.naming = None;
                cx.declined_naming = true;
            }
            // A click on the face both declines and deals.
            return named != Named::Elsewhere;
        }
        match cx.action(input, &[self.scores(), REPLAY]) {
            Some(SCORES | ON_TO_SCORES) if !level.leaderboards.is_empty() => {
                cx.open(
                    Scores::new(Some(level))
                        .viewing(self.placing.map_or(Category::Unbroken, |p| p.view)),
                );
            }
            Some(REPLAY) if self.is_recorded() => cx.ask(Effect::Replay(self.game.id)),
            _ => return false,
        }
        true
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas,
        stage: &mut Stage,
        mut dashboard: Dashboard,
        chrome: &mut Chrome,
        cx: &Context,
    ) {
        let (headline, style) = stage::headline(canvas, self.game.summary.outcome, true);
        if let Some(Placing { view, rank, before, .. }) = self.placing {
            dashboard.counters.push(("Rank", rank.to_string()));
            dashboard.counters.extend(
                before.filter(|&(_, was)| was != rank).map(|(_, was)| ("Was", was.to_string())),
            );
            dashboard.counters.extend(self.change().map(|change| ("Best", change)));
            dashboard
                .counters
                .extend((view != Category::Unbroken).then(|| ("in", view.title().into())));
        }
        let is_narrow = stage.side.is_empty();
        if is_narrow {
            let result = self
                .game
                .measure
                .of(&self.game.summary)
                .map(|result| self.game.measure.show(result));
            chrome.title = format!("{headline} {}", result.unwrap_or_default());
        }
        stage.dashboard(canvas, "Result", Some((headline, style)), &dashboard, None);

        if let Some(naming) = &self.naming {
            chrome.prompt = Some(naming.prompt("Your name for the leaderboard"));
            chrome.hints = naming.hints("later");
            return;
        }
        let day = catalogue::daily(&self.game.level);
        let shared = day
            .filter(|_| !self.game.marks.practice)
            .and_then(|day| daily::share(day, &cx.visitor.profile));
        let figures = dashboard.counters.iter().map(|(label, value)| format!("{label} {value}"));
        let figures = is_narrow.then(|| figures.collect::<Vec<_>>().join(", "));
        let note = dashboard.note.or(shared.map(|text| format!("To share: {text}"))).or(figures);
        chrome.note = note.filter(|_| self.is_recorded()).or_else(|| self.note());
        chrome.hints = day.is_none().then_some((keys::NEW, "play again")).into_iter().collect();
        chrome
            .hints
            .extend((!self.game.leaderboards.is_empty()).then_some((self.scores(), "scores")));
        chrome.hints.extend(dashboard.hints);
        chrome.hints.extend([(REPLAY, "replay"), (keys::BACK, "back")]);
    }

    fn scores(&self) -> Action {
        if self.game.measure == Measure::Time { SCORES } else { ON_TO_SCORES }
    }

    /// Against the player's best before this game.
    fn change(&self) -> Option<String> {
        let result = self.game.result()?;
        let (best, _) = self.placing?.before?;
        let sign = if result < best { '-' } else { '+' };
        Some(format!("{sign}{}", self.game.measure.show(result.abs_diff(best))))
    }

    fn note(&self) -> Option<String> {
        let marks = self.game.marks;
        let Some(Placing { view, rank, is_best, .. }) = self.placing else {
            let note = if !self.is_recorded() {
                "This result is not saved yet: saving is delayed until the store is back."
            } else if marks.practice {
                "A practice game is kept in your history, but does not rank."
            } else if marks.hinted {
                "A game with a hint is kept in your history, but does not rank."
            } else {
                return None;
            };
            return Some(note.into());
        };
        let standing = if is_best { "Your best yet! It ranks" } else { "Your best still ranks" };
        Some(match view {
            Category::Unbroken if self.game.measure == Measure::Score => {
                format!("{standing} {rank} of all time.")
            }
            Category::Unbroken => format!("{standing} {rank} among unbroken games."),
            Category::All => format!("This game was paused. {standing} {rank} among all games."),
            Category::Machine => {
                format!("Too fast for a person. {standing} {rank} among machines.")
            }
        })
    }
}
