//! A player's statistics, and the ways to their history and account.

use ratatui::{
    layout::{Constraint, Layout, Rect, Size},
    text::Line,
    widgets::{Bar, BarChart, Row, Table},
};

use super::{history::History, sign_in::Account};
use crate::{
    cabinet::{LevelId, Measure, Outcome},
    games::catalogue,
    players::Tally,
    referee::Finished,
    screens::{
        chrome::Chrome,
        news::News,
        screen::{Context, Effect, Screen},
    },
    term::Key,
    ui::{Action, Canvas, Input, Menu, centred, format, inset, keys, row},
};

const HISTORY: Action = Action::new("history", "History", &[Key::Char('g')]);
const ACCOUNT: Action = Action::new("account", "Account", &[Key::Char('n')]);
/// Each column of the win rate's plot looks back over this many games.
const RATE_WINDOW: usize = 10;

#[derive(Default)]
pub struct ProfileScreen {
    menu: Menu,
    /// The latest games, newest first.
    recent: Vec<Finished>,
}

/// The most played first. The dailies have a screen of their own.
fn levels(cx: &Context) -> Vec<(&LevelId, &Tally)> {
    let mut levels: Vec<_> = cx
        .visitor
        .profile
        .levels
        .iter()
        .filter(|(level, _)| catalogue::daily(level).is_none())
        .collect();
    levels.sort_by_key(|(_, tally)| std::cmp::Reverse(tally.games));
    levels
}

/// The columns of the table of levels. A narrow window has none for the streak.
#[derive(Clone, Copy)]
struct Columns {
    has_streak: bool,
}

impl Columns {
    fn table(self) -> Table<'static> {
        let figures: &[u16] = if self.has_streak { &[6, 6, 12, 10] } else { &[5, 4, 8] };
        let figures = figures.iter().copied().map(Constraint::Length);
        Table::default().widths([Constraint::Fill(1)].into_iter().chain(figures))
    }

    fn row(self, name: String, [games, wins, streak, best]: [String; 4]) -> Row<'static> {
        let figures =
            if self.has_streak { vec![games, wins, streak, best] } else { vec![games, wins, best] };
        let figures = figures.into_iter().map(|figure| Line::from(figure).right_aligned());
        Row::new([Line::from(name)].into_iter().chain(figures))
    }

    fn tally(self, name: String, tally: &Tally, best: String) -> Row<'static> {
        let games = format::count(tally.games);
        let wins = format::percent(tally.win_rate());
        let streak = format!("{}, best {}", tally.streak, tally.best_streak);
        self.row(name, [games, wins, streak, best])
    }
}

impl ProfileScreen {
    fn draw_plots(&self, canvas: &mut Canvas, area: Rect, level: &LevelId) {
        let games: Vec<&Finished> =
            self.recent.iter().rev().filter(|game| game.level == *level).collect();
        let Some(measure) = games.first().map(|game| game.measure) else { return };
        let [left, right] = Layout::horizontal([Constraint::Fill(1); 2]).areas(area);

        let results: Vec<u32> = games.iter().filter_map(|game| measure.of(&game.summary)).collect();
        let highest = results.iter().copied().max().unwrap_or(0);
        let title = if measure == Measure::Time { "Winning times" } else { "Scores" };
        let shares: Vec<f64> =
            results.iter().map(|&result| f64::from(result) / f64::from(highest.max(1))).collect();
        plot(canvas, left, &format!("{title}, up to {}", measure.show(highest)), &shares);

        let rate = |end: usize| {
            let window = &games[end.saturating_sub(RATE_WINDOW)..end];
            window.iter().filter(|game| game.summary.outcome == Outcome::Won).count() as f64
                / window.len() as f64
        };
        plot(
            canvas,
            right,
            "Recent win rate, up to 100%",
            &(1..=games.len()).map(rate).collect::<Vec<_>>(),
        );
    }
}

/// Bars of heights from 0 to 1, the latest at the right.
fn plot(canvas: &mut Canvas, area: Rect, title: &str, shares: &[f64]) {
    let inside = inset(canvas.panel(area, title), 1, 0);
    let shown = &shares[shares.len().saturating_sub(inside.width.into())..];
    let pitch = (inside.width / shown.len().max(1) as u16).clamp(1, 3);
    let gap = u16::from(pitch > 1);
    let eighths = 8 * inside.height;
    let bar = |share: &f64| {
        // Even a zero gets a sliver, to show that there was a game.
        let height = (share * f64::from(eighths)).round().max(1.0);
        Bar::new(height as u64).text_value("")
    };
    let chart = BarChart::new(shown.iter().map(bar).collect::<Vec<_>>())
        .max(eighths.into())
        .bar_width(pitch - gap)
        .bar_gap(gap)
        .bar_style(canvas.theme.good);
    canvas.widget(inside, chart);
}

impl Screen for ProfileScreen {
    fn input(&mut self, input: &Input, cx: &mut Context) {
        self.menu.input(input, cx.settings(), levels(cx).len());
        match cx.action(input, &[HISTORY, ACCOUNT, keys::BACK]) {
            Some(HISTORY) => cx.open(History::new(self.recent.clone())),
            Some(ACCOUNT) => cx.open(Account::default()),
            Some(_) => cx.ask(Effect::Close),
            None => {}
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, cx: &Context) -> Chrome {
        let page = centred(body, Size::new(100, 34));
        let plots = Constraint::Length(if page.height >= 18 && page.width >= 60 {
            page.height * 2 / 5
        } else {
            0
        });
        let [table, plots] = Layout::vertical([Constraint::Fill(1), plots]).areas(page);
        let inside = canvas.panel(table, cx.visitor.player.name.as_str());
        let [top, list] =
            Layout::vertical([Constraint::Length(2), Constraint::Fill(1)]).areas(inside);
        let top = inset(top, 1, 0);
        let theme = canvas.theme;
        let levels = levels(cx);

        let columns = Columns { has_streak: top.width >= 60 };
        let heading =
            columns.row(String::new(), ["games", "won", "streak", "best"].map(String::from));
        let overall = columns.tally("All games".into(), &cx.visitor.profile.overall, String::new());
        canvas.widget(
            top,
            columns.table().header(heading.style(theme.dim)).rows([overall.style(theme.accent)]),
        );
        self.menu.draw_table(canvas, list, levels.len(), columns.table(), |index, selected| {
            let (id, tally) = levels[index];
            let best = catalogue::level(id).and_then(|level| cx.best(&level)).unwrap_or("-".into());
            columns
                .tally(catalogue::title(id), tally, best)
                .style(selected.unwrap_or(theme.text.into()))
        });
        match levels.get(self.menu.selected) {
            Some((level, _)) => self.draw_plots(canvas, plots, level),
            None => {
                canvas.centre(
                    row(list, 2),
                    "Finish a game, and your figures appear here.",
                    theme.dim,
                );
            }
        }
        Chrome::new(
            "Profile",
            [
                (HISTORY, "games and replays"),
                (ACCOUNT, "name, sign-in code, keys"),
                (keys::BACK, "back"),
            ],
        )
    }

    fn news(&mut self, news: &News, _cx: &mut Context) {
        if let News::History(games) = news
            && self.recent.is_empty()
        {
            self.recent.clone_from(games);
        }
    }
}
