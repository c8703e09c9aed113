//! Browsing the leaderboards, by game and then by board.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect, Size,
    },
    style::Style,
};

use crate::{
    cabinet::{Leaderboard, Level},
    games::catalogue::{self, CABINETS},
    leaderboards::{Category, Ladder, Page, Period, Scope},
    screens::{
        art,
        chrome::Chrome,
        leaderboard::{self, ScoreTable},
        news::News,
        screen::{Context, Effect, Screen},
    },
    term::{Direction, Hue, Key},
    ui::{
        Action, Canvas, Card, Input, Menu, below, centred, draw_tabs, format, inset, keys, kit,
        row, top,
    },
};

const GAME: Action = Action::new("game", "Game", &[Key::Char('g')]);
const PERIOD: Action = Action::new("period", "Period", &[Key::Char('t')]);
const VIEW: Action = Action::new("view", "View", &[Key::Char('v')]);
const SCOPE: Action = Action::new("scope", "Friends", &[Key::Char('f')]);
const RANK_BY: Action = Action::new("rank_by", "Rank by", &[Key::Char('b')]);
const RANKINGS: &str = "rankings";
const GAMES: &str = "games";
const BOARDS: &str = "boards";
const PAGE: usize = 50;
const DEEPEST: usize = 1000;

pub struct Scores {
    /// Each with the number of its cabinet, and in that order.
    boards: Vec<(usize, Leaderboard)>,
    board: usize,
    /// A speciality's word. It holds from one board to the next.
    ranked_by: Option<&'static str>,
    period: Period,
    view: Category,
    scope: Scope,
    menu: Menu,
}

fn cabinet_number(board: &Leaderboard) -> usize {
    let label = catalogue::cabinet_ranked_on(board);
    CABINETS.iter().position(|cabinet| Some(cabinet.label()) == label).unwrap_or(0)
}

impl Scores {
    /// Opens at the level's own leaderboard.
    pub fn new(level: Option<&Level>) -> Self {
        let mut scores = Self {
            boards: Vec::new(),
            board: 0,
            ranked_by: None,
            period: Period::All,
            view: Category::Unbroken,
            scope: Scope::Everybody,
            menu: Menu::default(),
        };
        scores.list(level.and_then(|level| level.leaderboards.first()).cloned());
        scores
    }

    /// Opens at this category instead.
    pub fn viewing(self, view: Category) -> Self {
        Self { view, ..self }
    }

    /// Lists today's boards, and goes to `shown`, even if it is not one of them.
    fn list(&mut self, shown: Option<Leaderboard>) {
        let is_shown =
            |board: &Leaderboard| shown.as_ref().is_some_and(|shown| shown.id == board.id);
        let mut boards: Vec<Leaderboard> = catalogue::listed_leaderboards().collect();
        if !boards.iter().any(is_shown) {
            boards.extend(shown.clone());
        }
        self.boards = boards.into_iter().map(|board| (cabinet_number(&board), board)).collect();
        self.boards.sort_by_key(|(cabinet, _)| *cabinet);
        self.board = self.boards.iter().position(|(_, board)| is_shown(board)).unwrap_or(0);
    }

    fn game(&self) -> usize {
        self.boards[self.board].0
    }

    fn usual_board(&self) -> &Leaderboard {
        &self.boards[self.board].1
    }

    fn is_of_world(&self) -> bool {
        catalogue::world_ranked_on(&self.usual_board().id).is_some()
    }

    /// Its place among those of the board, if that has the chosen one.
    fn speciality(&self) -> Option<usize> {
        self.usual_board().specialities.iter().position(|own| Some(own.word) == self.ranked_by)
    }

    fn rank_by(&mut self, speciality: Option<usize>) {
        let chosen = speciality.and_then(|index| self.usual_board().specialities.get(index));
        self.ranked_by = chosen.map(|own| own.word);
    }

    fn leaderboard(&self) -> Leaderboard {
        let special =
            self.speciality().and_then(|index| self.usual_board().special_boards().nth(index));
        special.unwrap_or_else(|| self.usual_board().clone())
    }

    fn ladder(&self) -> Ladder {
        Ladder { scope: self.scope, ..Ladder::new(&self.leaderboard(), self.period, self.view) }
    }

    fn go_to_game(&mut self, game: usize) {
        self.board = self.boards.iter().position(|(own, _)| *own >= game).unwrap_or(0);
    }

    /// As cards if there is room, and else as tabs. Gives the area under them.
    fn draw_games(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let pitch = Card::SMALL_SIZE.width + 2;
        if !canvas.has_pixels || area.height < 24 || CABINETS.len() as u16 * pitch > area.width {
            let names: Vec<&str> = CABINETS.iter().map(|cabinet| cabinet.label().name).collect();
            draw_tabs(canvas, area, &names, self.game(), |game| Input::PickIn(GAMES, game));
            return below(area, 1 + u16::from(area.height > 16));
        }
        for (game, cabinet) in CABINETS.iter().enumerate() {
            let place = Rect { x: area.x + game as u16 * pitch, width: pitch - 1, ..top(area, 3) };
            let boards = self.boards.iter().filter(|(own, _)| *own == game).count();
            let status = format::plural(boards, "board");
            let card = Card {
                art: cabinet.artwork(),
                name: cabinet.label().name.into(),
                status,
                status_hue: None,
            };
            card.draw_small(canvas, place, game == self.game());
            canvas.button(place, Input::PickIn(GAMES, game));
        }
        below(area, 4)
    }

    fn draw_boards(&self, canvas: &mut Canvas, area: Rect) {
        let theme = canvas.theme;
        let inside = kit::heading(canvas, area, "Boards", Hue::Sky, "");
        let own: Vec<usize> =
            (0..self.boards.len()).filter(|&index| self.boards[index].0 == self.game()).collect();
        let hidden = (self.board - own[0] + 2).min(own.len()).saturating_sub(inside.height.into());
        for (line, &index) in inside.rows().zip(&own[hidden.min(own.len())..]) {
            let title = self.boards[index].1.title.clone();
            if index == self.board {
                canvas.fill(line, theme.selected);
                canvas.text(line, &format!("▸{title}"), theme.selected);
            } else {
                canvas.text(line, &format!(" {title}"), theme.text);
            }
            canvas.button(line, Input::PickIn(BOARDS, index));
        }
    }

    /// The scope, the period and the view, at the right of the area's first row.
    fn draw_filters(&self, canvas: &mut Canvas, area: Rect) {
        let mut filters = vec![(self.scope.title(), SCOPE), (self.period.title(), PERIOD)];
        if Category::of(&self.leaderboard()).len() > 1 {
            let view = self.ladder().view;
            let is_of_people = self.is_of_world() && view == Category::Unbroken;
            filters.push((if is_of_people { "people" } else { view.title() }, VIEW));
        }
        kit::filters(canvas, area, &filters);
    }

    /// Gives the area under them.
    fn draw_specialities(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let specialities = self.usual_board().specialities;
        if specialities.is_empty() {
            return area;
        }
        let titles: Vec<&str> =
            ["time"].into_iter().chain(specialities.iter().map(|own| own.title)).collect();
        let selected = self.speciality().map_or(0, |index| index + 1);
        draw_tabs(canvas, area, &titles, selected, |index| Input::PickIn(RANKINGS, index));
        below(area, 1)
    }

    fn draw_page(&mut self, canvas: &mut Canvas, area: Rect, page: &Page) {
        let theme = canvas.theme;
        if page.rows.is_empty() {
            let words = match self.scope {
                Scope::Everybody => "Nobody yet. Be the first!",
                Scope::Friends => "Nothing yet from you, or from anybody you follow.",
            };
            return kit::invitation(canvas, area, art::TROPHY, words);
        }
        let podium_rows =
            if area.height >= 28 && canvas.has_pixels { leaderboard::PODIUM_ROWS + 1 } else { 0 };
        let [podium, titles, list, own] =
            Layout::vertical([Length(podium_rows), Length(1), Fill(1), Length(1)]).areas(area);
        leaderboard::draw_podium(canvas, podium, &self.leaderboard(), page);
        let scores = ScoreTable::new(&self.leaderboard(), page, area.width.saturating_sub(2));
        canvas
            .widget(inset(titles, 1, 0), scores.table().header(scores.heading().style(theme.dim)));
        self.menu.draw_table(canvas, list, page.rows.len(), scores.table(), |index, selected| {
            scores.row(theme, page, &page.rows[index], selected)
        });
        if let Some(row) = page.own_below(list.height.into()) {
            canvas.widget(
                inset(own, 1, 0),
                scores.table().rows([scores.row(theme, page, row, None)]),
            );
        }
    }
}

impl Screen for Scores {
    fn input(&mut self, input: &Input, cx: &mut Context) {
        let before = self.ladder();
        let rows = cx.page(&before).map_or(&[][..], |page| &page.rows);
        if let Some(chosen) = self.menu.input(input, cx.settings(), rows.len()) {
            return cx.ask(Effect::Replay(rows[chosen].game.id));
        }
        match (
            cx.action(input, &[GAME, PERIOD, VIEW, SCOPE, RANK_BY, keys::BACK]),
            cx.settings().direction(input),
            input,
        ) {
            (Some(GAME), ..) => self.go_to_game(self.game() + 1),
            (Some(PERIOD), ..) => self.period = Menu::after(&Period::ALL, &self.period),
            (Some(VIEW), ..) => {
                self.view = Menu::after(Category::of(&self.leaderboard()), &before.view)
            }
            (Some(SCOPE), ..) => {
                self.scope = Menu::after(&[Scope::Everybody, Scope::Friends], &self.scope)
            }
            (Some(RANK_BY), ..) => {
                self.rank_by(Some(self.speciality().map_or(0, |index| index + 1)))
            }
            (.., &Input::PickIn(RANKINGS, index)) => self.rank_by(index.checked_sub(1)),
            (Some(_), ..) => cx.ask(Effect::Close),
            (_, Some(way @ (Direction::Left | Direction::Right)), _) => {
                self.board = Menu::turn(self.board, self.boards.len(), way.offset().0);
            }
            (.., &Input::PickIn(GAMES, game)) => self.go_to_game(game),
            (.., &Input::PickIn(BOARDS, board)) => self.board = board.min(self.boards.len() - 1),
            _ => {}
        }
        if self.ladder() != before {
            self.menu = Menu::default();
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, cx: &Context) -> Chrome {
        const BOARDS_WIDTH: u16 = 27;
        let theme = canvas.theme;
        let page = below(
            inset(centred(body, Size::new(116, 45)), u16::from(body.width >= 76), 0),
            u16::from(body.height > 16),
        );
        let rest = self.draw_games(canvas, page);
        let table = if body.width >= 76 {
            let [boards, table] =
                Layout::horizontal([Length(BOARDS_WIDTH), Fill(1)]).spacing(2).areas(rest);
            self.draw_boards(canvas, boards);
            kit::heading(canvas, table, "Best", Hue::Amber, "");
            table
        } else {
            let line = row(rest, 0);
            canvas.centre(line, &self.usual_board().title, Style::new().fg(theme.accent).bold());
            canvas.link(line, " ◂  ", theme.accent, Input::Act(keys::LEFT));
            canvas.right_link(line, "  ▸ ", theme.accent, Input::Act(keys::RIGHT));
            below(rest, 1)
        };
        self.draw_filters(canvas, table);
        let list = self.draw_specialities(canvas, below(table, 1));
        if let Some(page) = cx.page(&self.ladder()) {
            self.draw_page(canvas, list, page);
        }
        let mut hints = vec![(GAME, "game"), (keys::LEFT, ""), (keys::RIGHT, "board")];
        hints.extend((!self.is_of_world()).then_some((keys::SELECT, "replay")));
        hints.extend([(PERIOD, "period"), (SCOPE, "friends")]);
        hints.extend(self.usual_board().specialities.first().map(|_| (RANK_BY, "rank by")));
        hints.extend((Category::of(&self.leaderboard()).len() > 1).then_some((VIEW, "view")));
        hints.push((keys::BACK, "back"));
        Chrome::new("Scores", hints).noting(match self.ladder().view {
            Category::Unbroken if self.is_of_world() => "Those who have more than 0 points.",
            Category::Unbroken => "",
            Category::All => "With games that were paused. Only unbroken games set records.",
            Category::Machine => "Played by scripts, or too fast for a person.",
        })
    }

    fn news(&mut self, news: &News, _cx: &mut Context) {
        if matches!(news, News::NewDay) {
            self.list(Some(self.usual_board().clone()));
        }
    }

    fn wants_scores(&self, _cx: &Context) -> Option<(Ladder, usize)> {
        Some((self.ladder(), ((self.menu.selected + PAGE / 2) / PAGE * PAGE + PAGE).min(DEEPEST)))
    }
}
