//! The page of one day: today, or any earlier one to practise on.

use std::time::{Duration, Instant};

use jiff::civil::Date;
use ratatui::{
    layout::{
        Alignment,
        Constraint::{Fill, Length},
        Layout, Rect, Size,
    },
    style::Style,
};

use super::{
    grid::{self, FRIENDS},
    puzzles::{self, Opportunity, PuzzleColumns},
    share::{share, share_in_a_line},
    streak::{self, WEEK},
};
use crate::{
    cabinet::{Daily, Level},
    friends::{DayCard, DayPuzzle, DayResults},
    games::catalogue,
    leaderboards::Ladder,
    screens::{
        chrome::Chrome,
        leaderboard,
        lobby::Scores,
        news::News,
        requests::{AccountEffect, FriendEffect},
        screen::{Context, Effect, Screen},
        share::SHARE,
    },
    term::Direction,
    ui::{Canvas, Input, Menu, below, centred, format, indented, inset, keys, kit, row},
};

/// How often the friends' results are read while they are on show.
const REREAD_EVERY: Duration = Duration::from_secs(15);

/// What the left and right arrows move through.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Along {
    Days,
    Puzzles,
}

pub struct TodayScreen {
    day: Date,
    /// The puzzle's place among the day's.
    selected: usize,
    along: Along,
    friends: Vec<DayResults>,
    reread_at: Option<Instant>,
}

fn has_many_puzzles() -> bool {
    catalogue::all_dailies().count() > 1
}

impl TodayScreen {
    /// At that daily, or else at the first of today's that the player has not finished.
    pub fn new(daily: Option<Daily>, cx: &mut Context) -> Self {
        let day = daily.map_or_else(catalogue::today, |daily| daily.day);
        let is_wanted = |puzzle: &DayPuzzle| match daily {
            Some(_) => puzzle.level.daily == daily,
            None => !puzzle.attempt.is_over(),
        };
        let puzzles = DayCard::of(&cx.visitor.profile, day).puzzles;
        let selected = puzzles.iter().position(is_wanted).unwrap_or(0);
        let along = if has_many_puzzles() { Along::Puzzles } else { Along::Days };
        let mut screen = Self { day, selected, along, friends: Vec::new(), reread_at: None };
        screen.read_friends(cx);
        screen
    }

    fn level(&self) -> Option<Level> {
        catalogue::level(&catalogue::dailies_on(self.day).nth(self.selected)?.id())
    }

    fn read_friends(&mut self, cx: &mut Context) {
        self.reread_at = None;
        if cx.mailbox.circle.following.is_empty() {
            self.friends.clear();
        } else {
            self.reread_at = Some(cx.now + REREAD_EVERY);
            cx.ask(Effect::Friend(FriendEffect::ReadDay(self.day)));
        }
    }

    fn go_to(&mut self, day: Option<Date>, cx: &mut Context) {
        let Some(day) = day.filter(|&day| day != self.day && day <= catalogue::today()) else {
            return;
        };
        self.day = day;
        self.friends.clear();
        // Not at once, or a held arrow would be a read for each day that it passes.
        self.reread_at = Some(cx.now + Duration::from_millis(150));
        if streak::week_of(day).any(|day| !cx.visitor.profile.has_day(day)) {
            cx.ask_account(AccountEffect::WholeProfile);
        }
    }

    fn play(&self, cx: &mut Context) {
        let profile = &cx.visitor.profile;
        let puzzle = DayCard::of(profile, self.day).puzzles.into_iter().nth(self.selected);
        let open = puzzle.filter(|puzzle| Opportunity::at(puzzle, profile).is_some());
        cx.effects.extend(open.map(|puzzle| Effect::start(puzzle.level)));
    }

    fn steer(&mut self, direction: Direction, cx: &mut Context) {
        match (direction, self.along) {
            (Direction::Up, _) => self.along = Along::Days,
            (Direction::Down, _) if has_many_puzzles() => self.along = Along::Puzzles,
            (Direction::Down, _) => {}
            (Direction::Left, Along::Days) => self.go_to(self.day.yesterday().ok(), cx),
            (Direction::Right, Along::Days) => self.go_to(self.day.tomorrow().ok(), cx),
            (way, Along::Puzzles) => {
                let count = catalogue::all_dailies().count();
                self.selected = Menu::turn(self.selected, count, way.offset().0);
            }
        }
    }

    /// What Enter does, and whom there is to beat.
    fn draw_call(&self, canvas: &mut Canvas, line: Rect, day: &DayCard, cx: &Context) {
        let theme = canvas.theme;
        let Some(puzzle) = day.puzzles.get(self.selected) else { return };
        let Some(opportunity) = Opportunity::at(puzzle, &cx.visitor.profile) else {
            canvas.text(
                line,
                "You have had your try. There is a new one at midnight UTC.",
                theme.dim,
            );
            return;
        };
        let key = format!("{} ", cx.settings().key_name(keys::SELECT));
        let rest = canvas.text(line, &key, Style::new().fg(theme.accent).bold());
        let call =
            format!("{} {}.", format::capitalised(opportunity.verb()), puzzle.level.cabinet.name);
        let rest = canvas.text(rest, &call, Style::new().fg(theme.text).bold());
        canvas.button(Rect { width: line.width - rest.width, ..line }, Input::Act(keys::SELECT));
        let remark = match grid::best_friend(day, &self.friends, self.selected) {
            _ if opportunity == Opportunity::Practise => " Practice does not count.".into(),
            Some((name, result)) => {
                let result = grid::short_result(puzzle.level.measure, result);
                format!(" Beat {result} to take the ★ from {name}.")
            }
            None => " One try, and its clock never stops.".into(),
        };
        if remark.chars().count() <= rest.width.into() {
            canvas.text(rest, &remark, theme.dim);
        }
    }

    /// The cards and the grid, with the puzzle's rules and leaderboard in what room they leave.
    pub(super) fn draw_day(&self, canvas: &mut Canvas, area: Rect, day: &DayCard, cx: &Context) {
        const RECORDS_WIDTH: u16 = 26;
        let theme = canvas.theme;
        let count = day.puzzles.len();
        let fit = |width: u16| PuzzleColumns::fit(width, area.height >= 20, count, self.selected);
        // Smaller cards are worth it for the leaderboard, but fewer are not.
        let beside_records = fit(area.width.saturating_sub(RECORDS_WIDTH + 2));
        let columns =
            if beside_records.shown.len() == count { beside_records } else { fit(area.width) };
        let ring = u16::from(area.height >= 10);
        let card_rows = if ring == 1 { columns.card_rows() } else { 2 };
        let spare = area.width.saturating_sub(columns.width());
        let records_width =
            if spare >= RECORDS_WIDTH { (spare * 2 / 5).max(RECORDS_WIDTH) } else { 0 };
        let [left, records] = Layout::horizontal([Fill(1), Length(records_width)])
            .spacing(records_width.min(2))
            .areas(area);
        let [cards, results] =
            Layout::vertical([Length(card_rows + 2 * ring), Fill(1)]).areas(left);
        puzzles::draw_cards(canvas, inset(cards, 0, ring), &columns, day, self.selected);
        let grid_area = Rect { width: columns.width().min(results.width), ..results };
        grid::draw(canvas, grid_area, &columns, day, &self.friends, self.selected);

        let Some(puzzle) = day.puzzles.get(self.selected) else { return };
        leaderboard::draw_records(canvas, records, &puzzle.level, cx);
        let beside = below(indented(left, columns.width() + 1), ring);
        let has_room_beside = beside.width >= 20;
        let under = below(results, self.friends.len() as u16 + 2);
        let words = if has_room_beside { beside } else { under };
        let about = puzzles::about(puzzle, &cx.visitor.profile);
        if kit::wrapped_rows(&about, words.width) <= words.height {
            kit::wrapped(canvas, words, &about, theme.text, Alignment::Left);
        }
        if has_room_beside && cx.mailbox.circle.following.is_empty() {
            let hint = "Follow people, and their results stand here.";
            kit::wrapped(canvas, below(grid_area, 2), hint, theme.dim, Alignment::Left);
        }
    }
}

impl Screen for TodayScreen {
    fn input(&mut self, input: &Input, cx: &mut Context) {
        match (cx.action(input, &[keys::SELECT, SHARE, keys::SCORES, keys::BACK]), input) {
            (Some(keys::SELECT), _) => self.play(cx),
            (Some(SHARE), _) => share(self.day, cx),
            (Some(keys::SCORES), _) => cx.open(Scores::new(self.level().as_ref())),
            (Some(_), _) => cx.ask(Effect::Close),
            (None, &Input::Pick(puzzle)) if puzzle == self.selected => self.play(cx),
            (None, &Input::Pick(puzzle)) => self.selected = puzzle,
            (None, &Input::PickIn(WEEK, place)) => {
                self.go_to(streak::week_of(self.day).nth(place), cx)
            }
            (None, &Input::PickIn(FRIENDS, friend)) => {
                let name = self.friends.get(friend).map(|friend| friend.player.name.clone());
                cx.ask(Effect::Friend(FriendEffect::ShowProfile(name)));
            }
            (None, _) => {
                if let Some(direction) = cx.settings().direction(input) {
                    self.steer(direction, cx);
                }
            }
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, cx: &Context) -> Chrome {
        let profile = &cx.visitor.profile;
        let day = DayCard::of(profile, self.day);
        let is_tall = body.height >= 36 && body.width >= 120;
        let page = centred(body, if is_tall { Size::new(156, 38) } else { Size::new(100, 30) });
        let page = inset(page, 1, 0);
        let streak_rows = match page.height {
            _ if is_tall => 11,
            18.. => 7,
            14.. => 5,
            _ => 1,
        };
        let [above, middle, call] =
            Layout::vertical([Length(streak_rows), Fill(1), Length(1)]).areas(page);
        streak::draw(canvas, above, self.day, profile);
        self.draw_day(canvas, middle, &day, cx);
        self.draw_call(canvas, row(call, 0), &day, cx);

        let puzzle = day.puzzles.get(self.selected);
        let opportunity = puzzle.and_then(|puzzle| Opportunity::at(puzzle, profile));
        let mut hints = Vec::from_iter(opportunity.map(|chance| (keys::SELECT, chance.verb())));
        hints.extend((day.done() > 0).then_some((SHARE, "share")));
        hints.push((keys::LEFT, ""));
        match self.along {
            Along::Puzzles => hints.extend([(keys::RIGHT, "choose"), (keys::UP, "earlier days")]),
            Along::Days if has_many_puzzles() => {
                hints.extend([(keys::RIGHT, "day"), (keys::DOWN, "puzzles")])
            }
            Along::Days => hints.push((keys::RIGHT, "day")),
        }
        hints.extend([(keys::SCORES, "scores"), (keys::BACK, "back")]);
        let shared = puzzle.and_then(|puzzle| share_in_a_line(puzzle.level.daily?, profile));
        Chrome::new("Daily", hints).noting(shared.unwrap_or_default())
    }

    fn news(&mut self, news: &News, cx: &mut Context) {
        let today = catalogue::today();
        match news {
            News::NewDay if self.day.tomorrow().is_ok_and(|next| next == today) => {
                self.go_to(Some(today), cx);
            }
            News::FriendsDay(day, results) if *day == self.day => self.friends.clone_from(results),
            News::Mail => self.read_friends(cx),
            News::Woken if self.reread_at.is_some_and(|due| due <= cx.now) => self.read_friends(cx),
            _ => {}
        }
    }

    fn wake_at(&self) -> Option<Instant> {
        self.reread_at
    }

    fn wants_scores(&self, _cx: &Context) -> Option<(Ladder, usize)> {
        leaderboard::records_of(&self.level()?)
    }
}
