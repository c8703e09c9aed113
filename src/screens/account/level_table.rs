//! A player's totals at each level.

use ratatui::{
    layout::{Constraint, Rect},
    text::Line,
    widgets::{Row, Table},
};

use crate::{
    cabinet::LevelId,
    games::catalogue,
    players::Tally,
    screens::screen::Context,
    term::Hue,
    ui::{Canvas, Menu, below, format, inset, kit, row},
};

/// The most played first. Dailies and lessons have screens of their own.
pub fn levels(cx: &Context) -> Vec<(&LevelId, &Tally)> {
    let mut levels: Vec<_> = cx
        .visitor
        .profile
        .levels
        .iter()
        .filter(|(level, _)| catalogue::daily(level).is_none() && !catalogue::is_lesson(level))
        .collect();
    levels.sort_by_key(|(_, tally)| std::cmp::Reverse(tally.games));
    levels
}

pub fn draw(canvas: &mut Canvas, area: Rect, menu: &mut Menu, cx: &Context) {
    let theme = canvas.theme;
    let levels = levels(cx);
    let words = inset(area, 1, 0);
    let columns = Columns { has_streak: words.width >= 60 };
    kit::heading(canvas, words, "By level", Hue::Sky, "");
    let titles = columns.row(String::new(), ["games", "won", "streak", "best"].map(String::from));
    canvas.widget(row(words, 1), columns.table().rows([titles.style(theme.dim)]));
    menu.draw_table(canvas, below(area, 2), levels.len(), columns.table(), |index, selected| {
        let (id, tally) = levels[index];
        let best = catalogue::level(id).and_then(|level| cx.best(&level)).unwrap_or("-".into());
        let style = selected.unwrap_or(theme.text.into());
        let room =
            words.width.saturating_sub(columns.figures().iter().map(|width| width + 1).sum());
        let title = format::shortened(&catalogue::title(id), room.into());
        columns.tally(title, tally, best).style(style)
    });
}

/// The columns of the table of levels. A narrow window has none for the streak.
#[derive(Clone, Copy)]
struct Columns {
    has_streak: bool,
}

impl Columns {
    /// Their widths.
    fn figures(self) -> &'static [u16] {
        if self.has_streak { &[6, 6, 12, 10] } else { &[5, 4, 8] }
    }

    fn table(self) -> Table<'static> {
        let figures = self.figures().iter().copied().map(Constraint::Length);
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
