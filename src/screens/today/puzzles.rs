//! The day's puzzles as a row of cards, and what there is to say and do about each.

use std::ops::Range;

use ratatui::{layout::Rect, style::Style};

use crate::{
    cabinet::{Cabinet, Daily},
    friends::{Attempt, DayCard, DayPuzzle},
    games::catalogue,
    players::Profile,
    term::Hue,
    ui::{Canvas, Card, Input, Pixels, below, format, kit, row, top},
};

/// For a player who has no win yet from an earlier day.
pub const UNRANKED: &str = "You are listed as new, and rank from the day after your first win.";

/// For a puzzle's card that is this wide.
pub fn status(daily: Daily, attempt: Attempt, width: u16) -> (&'static str, Option<Hue>) {
    let (long, short, hue) = match attempt {
        Attempt::Won(_) => ("✓ won", "✓ won", Some(Hue::Mint)),
        Attempt::Lost => ("lost", "lost", None),
        Attempt::Playing => ("▸ under way", "▸ begun", Some(Hue::Pink)),
        Attempt::Untried if daily.day == catalogue::today() => {
            ("★ new today", "★ new", Some(Hue::Amber))
        }
        Attempt::Untried => ("not played", "untried", None),
    };
    (if long.chars().count() <= width.into() { long } else { short }, hue)
}

/// What Enter does at a puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Opportunity {
    Play,
    Continue,
    Practise,
}

impl Opportunity {
    /// `None` for a try that was lost today.
    pub fn at(puzzle: &DayPuzzle, profile: &Profile) -> Option<Self> {
        match puzzle.attempt {
            Attempt::Playing => Some(Self::Continue),
            _ if profile.may_see(&puzzle.level.id, catalogue::today()) => Some(Self::Practise),
            Attempt::Untried => Some(Self::Play),
            Attempt::Won(_) | Attempt::Lost => None,
        }
    }

    pub fn verb(self) -> &'static str {
        match self {
            Self::Play => "play",
            Self::Continue => "continue",
            Self::Practise => "practise",
        }
    }
}

/// What a player should know of a puzzle, in a paragraph.
pub fn about(puzzle: &DayPuzzle, profile: &Profile) -> String {
    let dailies = catalogue::cabinet(puzzle.level.cabinet.command).and_then(|own| own.dailies());
    let own_words = dailies.map_or("", |dailies| dailies.about);
    let is_new = puzzle.level.daily.is_some_and(|daily| !profile.overall.has_won_before(daily.day));
    match Opportunity::at(puzzle, profile) {
        Some(Opportunity::Play | Opportunity::Continue) => format!(
            "{own_words} You have one try, and its clock runs even while you are away. {}",
            if is_new { UNRANKED } else { "" }
        ),
        Some(Opportunity::Practise) => {
            "You can practise this puzzle, and replay the games on its leaderboard.".into()
        }
        None => "You have had your try. The puzzle opens for practice at midnight UTC, when there \
                 is a new one."
            .into(),
    }
}

/// Where the names and the puzzles stand, for the cards and for the grid under them.
pub struct PuzzleColumns {
    pub name_width: u16,
    pub pitch: u16,
    /// The puzzles that there is room for.
    pub shown: Range<usize>,
}

impl PuzzleColumns {
    const NARROW_PITCH: u16 = 10;
    const USUAL_PITCH: u16 = 14;
    const POSTER_PITCH: u16 = Card::SIZE.width + 2;

    /// `has_height` says whether there are the rows for whole posters.
    pub fn fit(width: u16, has_height: bool, count: usize, selected: usize) -> Self {
        let needed = |pitch: u16| count as u16 * pitch;
        let fits = |pitch: u16| needed(pitch) + 12 <= width;
        let pitch = if has_height && fits(Self::POSTER_PITCH) {
            Self::POSTER_PITCH
        } else if fits(Self::USUAL_PITCH) {
            Self::USUAL_PITCH
        } else {
            Self::NARROW_PITCH
        };
        let name_width = width.saturating_sub(needed(pitch)).clamp(8, 12);
        let room = usize::from(width.saturating_sub(name_width) / pitch).clamp(1, count.max(1));
        let first = (selected + 1).saturating_sub(room);
        Self { name_width, pitch, shown: first..(first + room).min(count) }
    }

    pub fn width(&self) -> u16 {
        self.name_width + self.shown.len() as u16 * self.pitch + 1
    }

    fn has_posters(&self) -> bool {
        self.pitch == Self::POSTER_PITCH
    }

    /// Of a card with its picture, without the ring.
    pub fn card_rows(&self) -> u16 {
        if self.has_posters() { Card::SIZE.height } else { 5 }
    }

    /// A puzzle's part of some rows.
    pub fn place(&self, rows: Rect, index: usize) -> Rect {
        let x = rows.x + self.name_width + (index - self.shown.start) as u16 * self.pitch;
        let gutter = if self.has_posters() { 2 } else { 1 };
        Rect { x, width: self.pitch - gutter, ..rows }.intersection(rows)
    }
}

/// The date and the count of puzzles done, and then a card for each. With two rows, no pictures.
pub fn draw_cards(
    canvas: &mut Canvas,
    area: Rect,
    columns: &PuzzleColumns,
    day: &DayCard,
    selected: usize,
) {
    draw_date(canvas, Rect { width: columns.name_width - 1, ..area }.intersection(area), day);
    for index in columns.shown.clone() {
        let DayPuzzle { level, attempt } = &day.puzzles[index];
        let Some((cabinet, daily)) = catalogue::cabinet(level.cabinet.command).zip(level.daily)
        else {
            continue;
        };
        let place = columns.place(area, index);
        let (words, status_hue) = status(daily, *attempt, place.width);
        let name = name_within(cabinet, place.width.into());
        let card = Card { art: cabinet.artwork(), name, status: words.into(), status_hue };
        if columns.has_posters() {
            card.draw(canvas, place, index == selected);
        } else {
            draw_narrow_card(canvas, place, &card, index == selected);
        }
        canvas.button(place, Input::Pick(index));
    }
    let Range { start, end } = columns.shown;
    let mut draw_more = |x: u16, sign: &str, index: usize| {
        let place = Rect { x, width: 2, ..area }.intersection(area);
        canvas.text(
            row(place, area.height.saturating_sub(2)),
            sign,
            Style::new().fg(canvas.theme.accent).bold(),
        );
        canvas.button(place, Input::Pick(index));
    };
    if let Some(before) = start.checked_sub(1) {
        draw_more(columns.place(area, start).x.saturating_sub(2), " ◂", before);
    }
    if end < day.puzzles.len() {
        draw_more(columns.place(area, end - 1).right(), "▸", end);
    }
}

/// Another of its names, where its own is too long.
fn name_within(cabinet: &dyn Cabinet, width: usize) -> String {
    let own = cabinet.label().name;
    let mut names = [own].into_iter().chain(cabinet.other_names().iter().copied());
    names
        .find(|name| name.len() <= width)
        .map_or_else(|| format::shortened(own, width), format::capitalised)
}

fn draw_date(canvas: &mut Canvas, area: Rect, day: &DayCard) {
    let theme = canvas.theme;
    let bold = Style::new().fg(theme.text).bold();
    let is_this_year = day.day.year() == catalogue::today().year();
    let weekday = if area.width >= 9 { "%A" } else { "%a" };
    let heading = if is_this_year { weekday } else { "%Y" };
    canvas.text(area, &day.day.strftime(heading).to_string(), bold);
    canvas.text(row(area, 1), &day.day.strftime("%-d %b").to_string(), theme.dim);
    if area.height >= 4 {
        let done = format!("{} of {}", day.done(), day.puzzles.len());
        canvas.text(row(area, area.height - 2), &done, bold.fg(theme.hue(Hue::Mint)));
        canvas.text(row(area, area.height - 1), "done", theme.dim);
    }
}

fn draw_narrow_card(canvas: &mut Canvas, area: Rect, card: &Card, is_selected: bool) {
    let theme = canvas.theme;
    let picture = top(area, area.height.saturating_sub(2));
    canvas.fill(area, Style::new().bg(theme.panel));
    if canvas.has_pixels {
        let margin = area.width.saturating_sub(card.art.icon.size.width) / 2;
        Pixels::new(canvas, picture).sprite((margin.into(), 1), card.art.icon, 1);
    }
    let caption = below(area, picture.height);
    let mut status: Style = card.status_hue.map_or(theme.dim, |hue| theme.hue(hue)).into();
    if is_selected {
        canvas.fill(caption, theme.selected);
        status = Style::new().not_bold();
    }
    canvas.centre(caption, &card.name, Style::new().bold());
    canvas.centre(row(caption, 1), &card.status, status);
    if is_selected && !picture.is_empty() {
        kit::ring(canvas, area);
    }
}
