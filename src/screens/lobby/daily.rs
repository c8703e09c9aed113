//! The daily boards: today's try, past days, and something to share.

use ratatui::{
    layout::{Rect, Size},
    style::Stylize,
    text::Line,
};

use super::scores::Scores;
use crate::{
    cabinet::{Daily, Level, Measure},
    games::catalogue,
    leaderboards::Ladder,
    players::Profile,
    screens::{
        chrome::Chrome,
        leaderboard,
        requests::AccountEffect,
        screen::{Context, Effect, Screen},
    },
    term::{Direction, Key},
    ui::{Action, Canvas, Input, centred, inset, keys, row},
};

const SCORES: Action = Action::new("daily.scores", "Scores", &[Key::Char('t')]);

pub struct DailyScreen {
    daily: Daily,
}

/// A day's result, with nothing in it about the board.
pub fn share(daily: Daily, profile: &Profile) -> Option<String> {
    let Daily { series, day } = daily;
    let tally = profile.daily(daily);
    let measure = catalogue::level(&daily.id())?.measure;
    let result = match tally.best {
        Some(score) if measure != Measure::Time => {
            format!("scored {}, streak {}", measure.show(score), profile.daily_streak(day))
        }
        Some(time) => format!(
            "cleared in {} s, streak {}",
            Measure::Time.show(time),
            profile.daily_streak(day)
        ),
        None if tally.games > 0 => "not cleared".into(),
        None => return None,
    };
    Some(format!("ssh-arcade {series} {day}: {result}"))
}

/// For the lobby.
pub fn standing(daily: Daily, profile: &Profile) -> String {
    let state = match profile.daily(daily) {
        tally if tally.wins > 0 => "won",
        tally if tally.games > 0 => "lost",
        _ if profile.saves.iter().any(|save| save.level == daily.id()) => "under way",
        _ => "not played",
    };
    format!("streak {}, {state}", profile.daily_streak(daily.day))
}

impl DailyScreen {
    /// For a player whose daily will not be listed.
    pub const UNRANKED: &str = "You rank on dailies from the day after your first win at any game.";

    pub fn new(daily: Daily) -> Self {
        Self { daily }
    }

    fn level(&self) -> Option<Level> {
        catalogue::level(&self.daily.id())
    }

    /// What Enter does, if anything.
    fn offer(&self, profile: &Profile) -> Option<&'static str> {
        if profile.may_see(&self.daily.id(), catalogue::today()) {
            return Some("practise");
        }
        (profile.daily(self.daily).games == 0).then_some("play")
    }
}

impl Screen for DailyScreen {
    fn input(&mut self, input: &Input, cx: &mut Context) {
        match (
            cx.action(input, &[keys::SELECT, SCORES, keys::BACK]),
            cx.settings().direction(input),
        ) {
            (Some(keys::SELECT), _) if self.offer(&cx.visitor.profile).is_some() => {
                cx.effects.extend(self.level().map(Effect::Start))
            }
            (Some(SCORES), _) => cx.open(Scores::new(self.level().as_ref())),
            (Some(keys::BACK), _) => cx.ask(Effect::Close),
            (_, Some(Direction::Left)) => {
                self.daily.day = self.daily.day.yesterday().unwrap_or(self.daily.day)
            }
            (_, Some(Direction::Right)) => {
                self.daily.day =
                    self.daily.day.tomorrow().unwrap_or(self.daily.day).min(catalogue::today())
            }
            _ => {}
        }
        if !cx.visitor.profile.has_day(self.daily.day) {
            cx.ask_account(AccountEffect::WholeProfile);
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, cx: &Context) -> Chrome {
        let profile = &cx.visitor.profile;
        let today = catalogue::today();
        let theme = canvas.theme;
        let (left, right) = leaderboard::split(centred(body, Size::new(100, 18)));
        let inside = inset(canvas.panel(left, ""), 1, 0);
        let rest = canvas.link(inside, " ◂ ", theme.selected, Input::Act(keys::LEFT));
        let rest = canvas.link(
            rest,
            &format!("{} ▸ ", self.daily.day),
            theme.selected,
            Input::Act(keys::RIGHT),
        );
        canvas.right(rest, &format!("streak {}", profile.daily_streak(today)), theme.accent);

        let offer = self.offer(profile);
        let own = catalogue::all_dailies().find(|dailies| dailies.series == self.daily.series);
        let rules = format!(
            "{} You have one try, and once it has begun its clock runs even while you are away.",
            own.map_or("", |dailies| dailies.about)
        );
        let about = match offer {
            Some("play") => &rules,
            Some(_) => "You can practise this board, and replay the games on its leaderboard.",
            None => {
                "You have had your try. The board opens for practice at midnight UTC, when there is a new one."
            }
        };
        let mut lines = vec![Line::from(about), Line::default()];
        if offer == Some("play") && !profile.overall.has_won_before(self.daily.day) {
            lines.push(Line::from(Self::UNRANKED).fg(theme.dim));
        }
        canvas.paragraph(Rect { height: inside.height.saturating_sub(2), ..row(inside, 2) }, lines);
        if let Some(level) = self.level() {
            leaderboard::draw_records(canvas, right, &level, cx);
        }

        let mut hints: Vec<_> = offer.map(|offer| (keys::SELECT, offer)).into_iter().collect();
        hints.extend([
            (keys::LEFT, ""),
            (keys::RIGHT, "day"),
            (SCORES, "scores"),
            (keys::BACK, "back"),
        ]);
        Chrome::new("Daily", hints).noting(
            share(self.daily, profile).map(|text| format!("To share: {text}")).unwrap_or_default(),
        )
    }

    fn wants_scores(&self, _cx: &Context) -> Option<(Ladder, usize)> {
        leaderboard::records_of(&self.level()?)
    }
}
