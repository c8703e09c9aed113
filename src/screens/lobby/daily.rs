//! The daily boards: today's try, past days, and something to share.

use ratatui::{
    layout::{Constraint, Layout, Rect, Size},
    style::{Style, Stylize},
    text::Line,
};

use super::{
    scores::Scores,
    streak::{self, WEEK, week},
};
use crate::{
    cabinet::{Daily, Level, Measure},
    games::catalogue,
    leaderboards::Ladder,
    players::Profile,
    screens::{
        News,
        chrome::Chrome,
        leaderboard,
        requests::AccountEffect,
        screen::{Context, Effect, Screen},
    },
    term::{Direction, Hue, Key},
    ui::{Action, Canvas, Card, Input, Menu, below, centred, inset, keys, kit, top},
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

/// For its card.
pub fn standing(daily: Daily, profile: &Profile) -> (&'static str, Option<Hue>) {
    match profile.daily(daily) {
        tally if tally.wins > 0 => ("✓ won", Some(Hue::Mint)),
        tally if tally.games > 0 => ("lost", None),
        _ if profile.saves.iter().any(|save| save.level == daily.id()) => {
            ("▸ under way", Some(Hue::Pink))
        }
        _ if daily.day == catalogue::today() => ("★ new today", Some(Hue::Amber)),
        _ => ("not played", None),
    }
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

    /// The day's card, with what there is to know and to do beside it.
    fn draw_puzzle(&self, canvas: &mut Canvas, area: Rect, profile: &Profile) {
        let theme = canvas.theme;
        let Some(level) = self.level() else { return };
        let Some(cabinet) = catalogue::cabinet(level.cabinet.command) else { return };
        let (state, hue) = standing(self.daily, profile);
        let inside = kit::heading(
            canvas,
            area,
            level.cabinet.name,
            cabinet.artwork().hue,
            &self.daily.day.to_string(),
        );
        let inside = below(inside, u16::from(inside.height > 10));
        let zoom = if inside.height >= 20 { 2 } else { 1 };
        let poster_width =
            if inside.width >= 40 && canvas.has_pixels { zoom * Card::SIZE.width } else { 0 };
        let [poster, words] =
            Layout::horizontal([Constraint::Length(poster_width), Constraint::Fill(1)])
                .spacing(poster_width.min(2))
                .areas(inside);
        kit::picture(canvas, top(poster, 6 * zoom), cabinet.artwork().poster, zoom);
        let offer = self.offer(profile);
        let rest = canvas.text(
            words,
            state,
            Style::new().fg(hue.map_or(theme.text, |hue| theme.hue(hue))).bold(),
        );
        if let Some(offer) = offer {
            let label = format!(" {} {offer} ", canvas.settings.key_name(keys::SELECT));
            canvas.right_link(rest, &label, theme.selected, Input::Act(keys::SELECT));
        }
        let rules = format!(
            "{} You have one try, and its clock runs even while you are away.",
            cabinet.dailies().map_or("", |dailies| dailies.about)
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
        canvas.paragraph(below(words, 2), lines);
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
            _ if let &Input::PickIn(WEEK, days_ago) = input => {
                self.daily.day = week().nth(days_ago).unwrap_or(self.daily.day)
            }
            (_, Some(way @ (Direction::Up | Direction::Down))) => {
                let all: Vec<Daily> = catalogue::dailies_on(self.daily.day).collect();
                let place = all.iter().position(|own| *own == self.daily).unwrap_or(0);
                self.daily = all[Menu::turn(place, all.len(), way.offset().1)];
            }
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
        let is_tall = body.height >= 36 && body.width >= 120;
        let page = inset(
            centred(body, if is_tall { Size::new(136, 38) } else { Size::new(100, 22) }),
            1,
            0,
        );
        let streak_rows = if is_tall {
            11
        } else if page.height >= 18 {
            7
        } else {
            5
        };
        let [above, rest] =
            Layout::vertical([Constraint::Length(streak_rows), Constraint::Fill(1)]).areas(page);
        streak::draw(canvas, above, self.daily.day, profile);
        let (left, right) = match rest.width {
            ..70 => (rest, Rect::ZERO),
            _ => Layout::horizontal([Constraint::Fill(4), Constraint::Fill(3)])
                .spacing(3)
                .areas::<2>(rest)
                .into(),
        };
        self.draw_puzzle(canvas, left, profile);
        if let Some(level) = self.level() {
            leaderboard::draw_records(canvas, right, &level, cx);
        }
        let mut hints: Vec<_> =
            self.offer(profile).map(|offer| (keys::SELECT, offer)).into_iter().collect();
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

    fn news(&mut self, news: &News, _cx: &mut Context) {
        let today = catalogue::today();
        if matches!(news, News::NewDay) && self.daily.day.tomorrow().is_ok_and(|next| next == today)
        {
            self.daily.day = today;
        }
    }

    fn wants_scores(&self, _cx: &Context) -> Option<(Ladder, usize)> {
        leaderboard::records_of(&self.level()?)
    }
}
