//! A player's top ten, averages and other bests at one timed level.

use ratatui::{
    layout::{Constraint, Layout, Rect, Size},
    text::Line,
    widgets::{Row, Table},
};

use super::history::History;
use crate::{
    cabinet::Level,
    leaderboards::PersonalRecords,
    players::Among,
    screens::{
        art,
        chrome::Chrome,
        news::News,
        requests::AccountEffect,
        screen::{Context, Effect, Screen},
    },
    term::{Hue, Key},
    ui::{Action, Canvas, Input, Menu, below, centred, format, inset, keys, kit, top},
};

const GAMES: Action = Action::new("records.games", "All games", &[Key::Char('g')]);
const SIDE_WIDTH: u16 = 30;

pub struct RecordsScreen {
    level: Level,
    records: Option<PersonalRecords>,
    menu: Menu,
}

impl RecordsScreen {
    pub fn open(level: Level, cx: &mut Context) {
        cx.open(Self { level: level.clone(), records: None, menu: Menu::default() });
        cx.ask_account(AccountEffect::Records(level.into()));
    }

    fn draw_top(&mut self, canvas: &mut Canvas, area: Rect) {
        let Some(records) = &self.records else { return };
        let theme = canvas.theme;
        let columns = self.level.columns();
        let mut widths = vec![Constraint::Length(2)];
        widths.extend(columns.iter().map(|_| Constraint::Length(8)));
        widths.push(Constraint::Fill(1));
        let table = Table::default().widths(widths);
        let cells = |place: String, values: Vec<String>, day: String| {
            let all = [place].into_iter().chain(values).chain([day]);
            Row::new(all.map(|text| Line::from(text).right_aligned()))
        };
        let inside = kit::heading(canvas, inset(area, 1, 0), "Your top ten", Hue::Amber, "");
        let titles = columns.iter().map(|column| column.title.into()).collect();
        canvas.widget(
            top(inside, 1),
            table.clone().rows([cells(String::new(), titles, "date".into()).style(theme.dim)]),
        );
        self.menu.draw_table(
            canvas,
            below(area, 2),
            records.top.len(),
            table,
            |index, selected| {
                let game = &records.top[index];
                let values = columns.iter().map(|column| (column.show)(&game.level, &game.summary));
                cells((index + 1).to_string(), values.collect(), format::day(game.ended_at))
                    .style(selected.unwrap_or(theme.text.into()))
            },
        );
    }
}

/// Gives the area under them.
fn draw_pairs(
    canvas: &mut Canvas,
    area: Rect,
    title: &str,
    hue: Hue,
    note: &str,
    pairs: &[(String, String)],
) -> Rect {
    if pairs.is_empty() {
        return area;
    }
    let inside = kit::heading(canvas, area, title, hue, note);
    for (line, (label, value)) in inside.rows().zip(pairs) {
        canvas.pair(line, label, value);
    }
    below(inside, pairs.len() as u16 + u16::from(area.height > 8))
}

fn draw_figures(canvas: &mut Canvas, area: Rect, records: &PersonalRecords) {
    let averages = records.averages.map(|own| {
        let [latest, best] = own.shown();
        (format!("of {}", own.of), format!("{latest} {best:>8}"))
    });
    let rest = draw_pairs(canvas, area, "Averages", Hue::Mint, "latest, best", &averages);
    let bests = records.specialities.iter().filter_map(|best| {
        let figures = format!("{} {:>5}", best.board.show(best.result), best.rank);
        Some((best.board.speciality?.title.into(), figures))
    });
    draw_pairs(canvas, rest, "Bests", Hue::Violet, "rank", &bests.collect::<Vec<_>>());
}

impl Screen for RecordsScreen {
    fn input(&mut self, input: &Input, cx: &mut Context) {
        let top = self.records.as_ref().map_or(&[][..], |records| &records.top);
        if let Some(chosen) = self.menu.input(input, cx.settings(), top.len()) {
            return cx.ask(Effect::Replay(top[chosen].id));
        }
        match cx.action(input, &[GAMES, keys::BACK]) {
            Some(GAMES) => History::open(Among::Level(self.level.id.clone()), cx),
            Some(_) => cx.ask(Effect::Close),
            None => {}
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, _cx: &Context) -> Chrome {
        let page = centred(body, Size::new(84, 19));
        let mut hints = vec![(GAMES, "all games"), (keys::BACK, "back")];
        match &self.records {
            None => {}
            Some(records) if records.top.is_empty() => {
                kit::invitation(
                    canvas,
                    page,
                    art::TROPHY,
                    "Win here without a pause or a hint, and your records begin.",
                );
            }
            Some(records) => {
                let [list, figures] = if page.width >= 76 {
                    Layout::horizontal([Constraint::Fill(1), Constraint::Length(SIDE_WIDTH)])
                        .spacing(2)
                        .areas(page)
                } else {
                    Layout::vertical([Constraint::Fill(1), Constraint::Length(7)]).areas(page)
                };
                draw_figures(canvas, inset(figures, 1, 0), records);
                self.draw_top(canvas, list);
                hints.insert(0, (keys::SELECT, "replay"));
            }
        }
        Chrome::new(format!("Records · {}", self.level.title), hints)
            .noting("An average of wins leaves out their quickest and their slowest.")
    }

    fn news(&mut self, news: &News, _cx: &mut Context) {
        if let News::Records(records, _) = news
            && records.level == self.level.id
        {
            self.records = Some((**records).clone());
        }
    }
}
