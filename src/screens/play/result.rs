//! The end of a game: its keys, a name for the leaderboard, and a guest's way back.

use std::{
    cmp::Ordering,
    time::{Duration, Instant},
};

use ratatui::{layout::Rect, style::Style};

use super::{appraisal::Appraisal, histogram};
use crate::{
    cabinet::{Badge, Daily, Dashboard, Level, Measure, Tries},
    friends::{Chase, Dare},
    games::catalogue,
    leaderboards::{Category, Placing},
    players::{Award, TryCounts},
    referee::Finished,
    screens::{
        account::RecordsScreen,
        chrome::Chrome,
        friends::{Chooser, ChosenFor},
        lobby::Scores,
        naming::{Named, Naming},
        news::News,
        requests::AccountEffect,
        screen::{Context, Effect},
        stage::Stage,
        today,
    },
    term::{Hue, Key},
    ui::{
        Action, Canvas, Hint, Input, KeyPhase,
        keys::{self, AGAIN, FIGURES, RECORDS, SEND},
        row,
        settings::EXPERT_FIGURES,
    },
};

const SCORES: Action = Action { keys: &[Key::Char('t'), Key::Enter], ..keys::SCORES };
/// Enter and a real-time game's keys are ignored for this long, so that a late move does not hide
/// the result.
const SLIPS_END_AFTER: Duration = Duration::from_millis(700);
/// The same for Space, but shorter, since a speed player wants the next board at once.
const AGAIN_COUNTS_AFTER: Duration = Duration::from_millis(350);
/// From this many wins on, the expert figures are shown by default.
const WINS_FOR_FIGURES: u32 = 10;
const ACTIONS: [Action; 6] = [SCORES, keys::REPLAY, FIGURES, SEND, AGAIN, RECORDS];

/// The name prompt waits for this long without a key, so that late moves are not typed into it.
const QUIET_BEFORE_NAMING: Duration = Duration::from_secs(1);

/// The result of the game on screen.
pub struct Ending {
    game: Finished,
    /// When the result reached the disk. Until then the game keeps its secrets.
    pub recorded_at: Option<Instant>,
    placing: Option<Placing>,
    /// For the answer to a dare: how it compares, and that in words.
    verdict: Option<(Ordering, String)>,
    naming: Option<Naming>,
    /// When to ask for a name, unless another key comes first.
    naming_at: Option<Instant>,
    ended_at: Instant,
    /// When the game ended, or another key last came, which may have been more play.
    played_at: Instant,
    /// Without a side, the figures and the game's note share a line. The note has it until this is
    /// set.
    has_asked_for_figures: bool,
    /// It is a guest's first result.
    shows_code: bool,
    /// Of all the player's games here, at a level that is measured in tries.
    tries: Option<TryCounts>,
}

fn shows_figures(cx: &Context) -> bool {
    match cx.settings().value(EXPERT_FIGURES) {
        "auto" => cx.visitor.profile.overall.wins >= WINS_FOR_FIGURES,
        value => value == "on",
    }
}

fn is_own_key(input: &Input, level: &Level, cx: &Context) -> bool {
    let cabinet = catalogue::cabinet(level.cabinet.command);
    cabinet.is_some_and(|cabinet| cx.action(input, cabinet.actions()).is_some())
}

impl Ending {
    pub fn new(game: Finished, chase: Option<&Chase>, now: Instant) -> Self {
        Self {
            verdict: chase.map(|chase| (chase.verdict(&game), chase.verdict_in_words(&game))),
            game,
            recorded_at: None,
            placing: None,
            naming: None,
            naming_at: None,
            ended_at: now,
            played_at: now,
            has_asked_for_figures: false,
            shows_code: false,
            tries: None,
        }
    }

    /// Its row of the histogram, if it counts there.
    fn tries_row(&self, counts: &TryCounts) -> Option<usize> {
        let row = Tries::of(&self.game.summary)
            .map_or(counts.wins.len(), |own| own.count.saturating_sub(1) as usize);
        Some(row).filter(|_| !self.game.marks.hinted && !self.game.marks.practice)
    }

    pub fn is_recorded(&self) -> bool {
        self.recorded_at.is_some()
    }

    /// For how long the game's secrets have been on show.
    pub fn revealed(&self, now: Instant) -> Option<Duration> {
        self.recorded_at.map(|then| now - then)
    }

    /// The games among which it is listed.
    pub fn category(&self) -> Category {
        self.placing.map_or(Category::Unbroken, |placing| placing.view)
    }

    /// The day, if this was the one try at a daily.
    fn tried_daily(&self) -> Option<Daily> {
        catalogue::daily(&self.game.level).filter(|_| !self.game.marks.practice)
    }

    fn can_be_dared(&self) -> bool {
        Dare::result_to_beat(&self.game).is_some()
    }

    fn send(&self, cx: &mut Context) {
        match self.tried_daily() {
            Some(daily) => today::share(daily.day, cx),
            None => cx.open(Chooser::new(ChosenFor::Dare(self.game.id))),
        }
    }

    /// The badges that this game has earned.
    fn badges(&self, cx: &Context) -> Vec<&'static Badge> {
        let own = cx.visitor.profile.awards.iter().filter(|award| award.game == self.game.id);
        own.filter_map(Award::known_badge).collect()
    }

    pub fn wake_at(&self) -> Option<Instant> {
        self.naming_at
    }

    pub fn news(&mut self, news: &News, level: &Level, cx: &mut Context) {
        match *news {
            News::Recorded(id, placing) if id == self.game.id => {
                self.recorded_at = Some(cx.now);
                self.placing = placing;
                if level.is_time_trial() && placing.is_some() {
                    cx.ask_account(AccountEffect::Records(level.clone().into()));
                }
                if level.measure == Measure::Tries {
                    cx.ask_account(AccountEffect::Tries(level.cabinet));
                }
                self.shows_code = !cx.has_seen_code;
                cx.has_seen_code = true;
                let is_listed =
                    placing.is_some() || self.game.is_daily() && self.game.result().is_some();
                let needs_name = !cx.visitor.player.is_named && !cx.declined_naming;
                self.naming_at = (needs_name && is_listed).then_some(cx.now + QUIET_BEFORE_NAMING);
            }
            News::Woken if self.naming_at.is_some_and(|due| due <= cx.now) => {
                // A key on a screen above this one counts as well.
                let quiet_at = cx.active_at + QUIET_BEFORE_NAMING;
                self.naming_at = Some(quiet_at).filter(|&due| cx.now < due);
                if self.naming_at.is_none() && !cx.visitor.player.is_named {
                    self.naming = Some(Naming::after_game(level.cabinet, &ACTIONS, cx));
                }
            }
            News::Tries(ref counts) => self.tries = Some(counts.clone()),
            News::Renamed => self.naming = None,
            _ => {}
        }
    }

    /// Whether the input asks for the next game, by a key that only does so after one.
    pub fn asks_again(&self, input: &Input, cx: &Context) -> bool {
        let is_slip =
            matches!(input, Input::Key(_)) && cx.now - self.played_at < AGAIN_COUNTS_AFTER;
        let is_typed = self.naming.as_ref().is_some_and(|naming| naming.would_take(input));
        let is_again = cx.settings().asks(input, AGAIN) && !is_slip && !is_typed;
        let is_new =
            matches!(input, Input::Key(Key::Function(_))) && cx.settings().asks(input, keys::NEW);
        (is_again || is_new) && !self.game.is_daily()
    }

    /// Whether the input was for the result.
    pub fn input(&mut self, input: &Input, level: &Level, cx: &mut Context) -> bool {
        // A real-time game ends while keys are still coming. They are ignored until there is a gap.
        if level.is_real_time
            && cx.now - self.played_at < SLIPS_END_AFTER
            && self.naming.is_none()
            && is_own_key(input, level, cx)
        {
            self.played_at = cx.now;
            return true;
        }
        if self.asks_again(input, cx) {
            cx.declined_naming |= self.naming.take().is_some();
            return false;
        }
        if matches!(input, Input::Key(_)) && !cx.settings().asks(input, AGAIN) {
            self.played_at = cx.now;
        }
        if let Some(naming) = &mut self.naming {
            let named = naming.input(input, cx);
            if named != Named::NotYet {
                self.naming = None;
                cx.declined_naming = true;
            }
            // A click elsewhere declines the name, and still reaches the game.
            return named != Named::Elsewhere;
        }
        let is_slip = *input == Input::Key(Key::Enter) && cx.now - self.ended_at < SLIPS_END_AFTER;
        match cx.action(input, &ACTIONS) {
            Some(FIGURES) => {
                self.has_asked_for_figures = true;
                let value = if shows_figures(cx) { "off" } else { "on" };
                cx.change_settings(|settings| settings.set(EXPERT_FIGURES, value));
            }
            Some(SCORES) if !is_slip && !level.leaderboards.is_empty() => {
                cx.open(Scores::new(Some(level)).viewing(self.category()));
            }
            Some(SEND)
                if self.is_recorded() && (self.can_be_dared() || self.tried_daily().is_some()) =>
            {
                self.send(cx)
            }
            Some(RECORDS) if level.is_time_trial() => RecordsScreen::open(level.clone(), cx),
            Some(keys::REPLAY) if self.is_recorded() => cx.ask(Effect::Replay(self.game.id)),
            _ => return false,
        }
        true
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas,
        stage: &mut Stage,
        level: &Level,
        mut dashboard: Dashboard,
        chrome: &mut Chrome,
        cx: &Context,
    ) {
        let has_figures = !dashboard.details.is_empty();
        let shows_figures = has_figures && shows_figures(cx);
        let figures = dashboard.details.iter().map(|(label, value)| format!("{label} {value}"));
        let figures_in_words = (shows_figures && stage.side.is_empty())
            .then(|| figures.collect::<Vec<_>>().join(", "));
        if shows_figures {
            dashboard.counters.truncate(1);
            dashboard.counters.append(&mut dashboard.details);
        }
        let appraisal = Appraisal {
            game: &self.game,
            placing: self.placing,
            against_ghost: self.verdict.as_ref().map(|(verdict, _)| *verdict),
            recorded_for: self.revealed(cx.now),
        };
        appraisal.draw_banner(canvas, stage.area);
        appraisal.draw_side(canvas, stage, &dashboard);
        let unshown_tries = (self.tries.as_ref())
            .and_then(|counts| histogram::draw(canvas, stage, counts, self.tries_row(counts)));
        let unshown_badges = draw_badges(canvas, stage, &self.badges(cx));
        if stage.side.is_empty() && stage.strip.is_empty() {
            chrome.title = appraisal.headline(canvas).0.into();
        }

        let shared =
            self.tried_daily().and_then(|daily| today::share_in_a_line(daily, &cx.visitor.profile));
        let code = self.draw_code(canvas, stage.area, cx);
        let verdict = self.verdict.as_ref().map(|(_, words)| words.clone());
        let of_game = if self.has_asked_for_figures {
            figures_in_words.or(dashboard.note)
        } else {
            dashboard.note.or(figures_in_words)
        };
        let note = code.or(verdict).or(unshown_badges).or(of_game).or(unshown_tries).or(shared);
        chrome.note = note.filter(|_| self.is_recorded()).or_else(|| appraisal.note());
        if let Some(naming) = &self.naming {
            chrome.prompt = Some(naming.prompt("Your name for the leaderboard"));
            chrome.hints = naming.hints("later");
            return;
        }
        if let Some(terms) = &level.lesson {
            chrome.note = Some(
                if self.is_recorded() {
                    "You have passed this lesson."
                } else {
                    "Passed. Saving is delayed."
                }
                .into(),
            );
            chrome.hints = terms.next.iter().map(|_| (AGAIN, "next lesson")).collect();
            chrome.hints.extend([(keys::NEW, "once more"), (keys::BACK, "back")]);
            return;
        }
        chrome.stored_game = self.is_recorded().then_some(self.game.id);
        chrome.hints = self.hints(level, &dashboard.hints, has_figures);
    }

    fn hints(&self, level: &Level, of_game: &[Hint], has_figures: bool) -> Vec<Hint> {
        let mut hints = Vec::new();
        if catalogue::daily(&self.game.level).is_none() {
            hints.push((keys::NEW, if self.verdict.is_some() { "new game" } else { "play again" }));
        }
        hints.extend(self.can_be_dared().then_some((SEND, "dare")));
        hints.extend(self.tried_daily().map(|_| (SEND, "share")));
        // The keys that page through the note go early, since a narrow bar drops the last ones.
        let (rest, for_note): (Vec<Hint>, Vec<Hint>) =
            of_game.iter().partition(|(action, _)| action.phase() == KeyPhase::Result);
        hints.extend(for_note);
        hints.push((keys::REPLAY, if level.review.is_some() { "review" } else { "replay" }));
        hints.extend((!self.game.leaderboards.is_empty()).then_some((SCORES, "scores")));
        hints.extend(has_figures.then_some((FIGURES, "figures")));
        hints.extend(rest);
        hints.extend(level.is_time_trial().then_some((RECORDS, "records")));
        hints.push((keys::BACK, "back"));
        hints
    }

    /// A guest's way back goes under the board. Gives it as a note if it has no room there.
    fn draw_code(&self, canvas: &mut Canvas, area: Rect, cx: &Context) -> Option<String> {
        let text = format!("To come back (secret): {}", cx.way_back().filter(|_| self.shows_code)?);
        let line = row(area, area.height.saturating_sub(1));
        let is_free = canvas.drawn.board.is_some_and(|board| board.bottom() <= line.y);
        if !is_free || text.len() + 2 > line.width.into() {
            return Some(text);
        }
        canvas.centre(
            line,
            &format!(" {text} "),
            Style::new().fg(canvas.theme.text).bg(canvas.theme.bar),
        );
        None
    }
}

/// At the side. Gives them as a note if there is no room there.
fn draw_badges(canvas: &mut Canvas, stage: &mut Stage, badges: &[&Badge]) -> Option<String> {
    let titles: Vec<&str> = badges.iter().map(|badge| badge.title).collect();
    let heading = match titles.len() {
        0 => return None,
        1 => "New badge",
        _ => "New badges",
    };
    if usize::from(stage.side.height) <= titles.len() {
        return Some(format!("{heading}: {}.", titles.join(", ")));
    }
    let inside = stage.section(canvas, heading, Hue::Mint, titles.len() as u16);
    for (line, title) in inside.rows().zip(titles) {
        canvas.text(line, title, Style::new().fg(canvas.theme.hue(Hue::Mint)).bold());
    }
    None
}
