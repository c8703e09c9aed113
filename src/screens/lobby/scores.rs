//! Browsing the leaderboards.

use ratatui::layout::{Constraint, Layout, Rect, Size};

use crate::{
    cabinet::{Leaderboard, Level},
    games::catalogue,
    leaderboards::{Category, Ladder, Period},
    screens::{
        chrome::Chrome,
        leaderboard::{self, ScoreTable},
        screen::{Context, Effect, Screen},
    },
    term::{Direction, Key},
    ui::{Action, Canvas, Input, Menu, centred, inset, keys, row},
};

const PERIOD: Action = Action::new("period", "Period", &[Key::Char('t')]);
const VIEW: Action = Action::new("view", "View", &[Key::Char('v')]);
const PAGE: usize = 50;
const DEEPEST: usize = 1000;

pub struct Scores {
    leaderboards: Vec<Leaderboard>,
    board: usize,
    period: Period,
    view: Category,
    menu: Menu,
}

fn after<T: Copy + PartialEq>(all: &[T], current: T) -> T {
    all.iter().copied().cycle().skip_while(|&one| one != current).nth(1).unwrap_or(current)
}

impl Scores {
    /// Opens at the level's own leaderboard.
    pub fn new(level: Option<&Level>) -> Self {
        let own = level.and_then(|level| level.leaderboards.first());
        let is_own = |board: &Leaderboard| own.is_some_and(|own| own.id == board.id);
        let mut leaderboards: Vec<Leaderboard> = catalogue::listed_leaderboards().collect();
        leaderboards.extend(own.filter(|_| !leaderboards.iter().any(is_own)).cloned());
        let board = leaderboards.iter().position(is_own).unwrap_or(0);
        Self {
            leaderboards,
            board,
            period: Period::All,
            view: Category::Unbroken,
            menu: Menu::default(),
        }
    }

    /// Opens at this category instead.
    pub fn viewing(self, view: Category) -> Self {
        Self { view, ..self }
    }

    fn ladder(&self) -> Ladder {
        Ladder::new(&self.leaderboards[self.board], self.period, self.view)
    }

    fn draw_tabs(&self, canvas: &mut Canvas, area: Rect) {
        let theme = canvas.theme;
        let board = &self.leaderboards[self.board];
        let rest = canvas.link(area, " ◂ ", theme.selected, Input::Act(keys::LEFT));
        let rest = canvas.link(
            rest,
            &format!("{} ▸ ", board.title),
            theme.selected,
            Input::Act(keys::RIGHT),
        );
        let rest = canvas.link(
            rest,
            &format!("  {}", self.period.title()),
            theme.text,
            Input::Act(PERIOD),
        );
        if Category::of(board).len() > 1 {
            canvas.link(
                rest,
                &format!(" · {}", self.ladder().view.title()),
                theme.text,
                Input::Act(VIEW),
            );
        }
    }
}

impl Screen for Scores {
    fn input(&mut self, input: &Input, cx: &mut Context) {
        let before = self.ladder();
        let count = self.leaderboards.len();
        let rows = cx.page(&before).map_or(&[][..], |page| &page.rows);
        if let Some(chosen) = self.menu.input(input, cx.settings(), rows.len()) {
            return cx.ask(Effect::Replay(rows[chosen].game.id));
        }
        match (cx.action(input, &[PERIOD, VIEW, keys::BACK]), cx.settings().direction(input)) {
            (Some(PERIOD), _) => self.period = after(&Period::ALL, self.period),
            (Some(VIEW), _) => {
                self.view = after(Category::of(&self.leaderboards[self.board]), before.view)
            }
            (Some(_), _) => cx.ask(Effect::Close),
            (_, Some(Direction::Left)) => self.board = (self.board + count - 1) % count,
            (_, Some(Direction::Right)) => self.board = (self.board + 1) % count,
            _ => {}
        }
        if self.ladder() != before {
            self.menu = Menu::default();
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, cx: &Context) -> Chrome {
        let board = &self.leaderboards[self.board];
        let inside = canvas.panel(centred(body, Size::new(78, 40)), "");
        let lines = [
            Constraint::Length(2),
            Constraint::Length(1),
            Constraint::Fill(1),
            Constraint::Length(1),
        ];
        let [tabs, heading, list, own] = Layout::vertical(lines).areas(inside);
        self.draw_tabs(canvas, inset(tabs, 1, 0));

        if let Some(page) = cx.page(&self.ladder()) {
            let theme = canvas.theme;
            let scores = ScoreTable::new(board, page, inside.width.saturating_sub(2));
            let titles = scores.heading().style(theme.dim);
            canvas.widget(inset(heading, 1, 0), scores.table().header(titles));
            if page.rows.is_empty() {
                canvas.centre(row(list, 2), "Nobody yet. Be the first!", theme.dim);
            }
            self.menu.draw_table(
                canvas,
                list,
                page.rows.len(),
                scores.table(),
                |index, selected| {
                    let row = &page.rows[index];
                    scores
                        .row(row)
                        .style(selected.unwrap_or(leaderboard::style_of(theme, page, row)))
                },
            );
            if let Some(row) = page.own.as_ref().filter(|own| own.rank > list.height.into()) {
                let row = scores.row(row).style(leaderboard::style_of(theme, page, row));
                canvas.widget(inset(own, 1, 0), scores.table().rows([row]));
            }
        }

        let mut hints = vec![(keys::LEFT, ""), (keys::RIGHT, "board"), (PERIOD, "period")];
        hints.extend((Category::of(board).len() > 1).then_some((VIEW, "view")));
        hints.extend([(keys::SELECT, "replay"), (keys::BACK, "back")]);
        Chrome::new("Scores", hints).noting(match self.ladder().view {
            Category::Unbroken => "",
            Category::All => "With games that were paused. Only unbroken games set records.",
            Category::Machine => "Wins that were too fast for a person to have played.",
        })
    }

    fn wants_scores(&self, _cx: &Context) -> Option<(Ladder, usize)> {
        Some((self.ladder(), ((self.menu.selected + PAGE / 2) / PAGE * PAGE + PAGE).min(DEEPEST)))
    }
}
