//! Drawing that clips to the window and remembers what can be clicked.

use std::time::Duration;

use ratatui::{
    buffer::Buffer,
    layout::{Margin, Position, Rect, Size},
    style::{Color, Style},
    text::Text,
    widgets::{Paragraph, Widget, Wrap},
};

use super::{
    action::{Action, Input},
    settings::{ANIMATIONS, Settings},
};
use crate::term::{Picture, Spot, Theme};

/// An entry in the bar of keys: an action, and what it does here.
pub type Hint = (Action, &'static str);

/// What a frame leaves behind besides its picture.
#[derive(Default)]
pub struct Drawn {
    buttons: Vec<(Rect, Input)>,
    /// When the picture goes out of date by itself.
    pub stale_in: Option<Duration>,
    pub ticker: Option<Ticker>,
}

/// A running count of seconds in the picture.
#[derive(Clone, Copy)]
pub struct Ticker {
    pub digits: Rect,
    pub ink: Spot,
    /// When it was drawn.
    pub time: Duration,
}

/// A colour with a few characters in its middle, ready to be stamped at any size.
#[derive(Clone, Copy)]
pub struct Tile {
    ground: Spot,
    sign: [Spot; Self::LONGEST_SIGN],
    length: usize,
}

impl Tile {
    const LONGEST_SIGN: usize = 6;
}

impl Drawn {
    pub fn button_at(&self, at: Position) -> Option<&Input> {
        self.buttons.iter().rev().find(|(area, _)| area.contains(at)).map(|(_, input)| input)
    }
}

pub struct Canvas<'a> {
    picture: &'a mut Picture,
    /// The frame before, if this one only retouches it.
    under: Option<&'a Picture>,
    /// The rows that have been retouched. The picture's other rows mean nothing.
    pub retouched: Vec<u16>,
    /// A space in the theme's colours.
    blank: Spot,
    pub theme: &'static Theme,
    pub settings: &'a Settings,
    /// Block characters can be shown as they are.
    pub has_blocks: bool,
    pub drawn: Drawn,
}

/// Row `index` of an area; empty if there is no such row.
pub fn row(area: Rect, index: u16) -> Rect {
    let height = u16::from(index < area.height);
    Rect { y: area.y.saturating_add(index), height, ..area }
}

pub fn inset(area: Rect, columns: u16, rows: u16) -> Rect {
    area.inner(Margin::new(columns, rows))
}

/// At most `size`, in the middle of `area`.
pub fn centred(area: Rect, size: Size) -> Rect {
    let width = size.width.min(area.width);
    let height = size.height.min(area.height);
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

impl<'a> Canvas<'a> {
    pub fn new(picture: &'a mut Picture, theme: &'static Theme, settings: &'a Settings) -> Self {
        let mut canvas = Self::over(None, picture, theme, settings);
        canvas.drawn.buttons.reserve(12);
        canvas.fill(canvas.area(), Style::new());
        canvas
    }

    /// Draws over an earlier picture of the same size, at a cost for each row that is touched.
    pub fn over(
        under: Option<&'a Picture>,
        picture: &'a mut Picture,
        theme: &'static Theme,
        settings: &'a Settings,
    ) -> Self {
        Self {
            picture,
            under,
            retouched: Vec::new(),
            blank: Spot::BLANK.styled(Style::new().fg(theme.text).bg(theme.background)),
            theme,
            settings,
            has_blocks: !theme.plain,
            drawn: Drawn::default(),
        }
    }

    #[inline]
    fn span(&mut self, x: u16, y: u16, width: u16) -> &mut [Spot] {
        if let Some(under) = self.under.filter(|_| width > 0 && !self.retouched.contains(&y)) {
            self.picture.span(0, y, u16::MAX).copy_from_slice(under.row(y));
            self.retouched.push(y);
        }
        self.picture.span(x, y, width)
    }

    pub fn area(&self) -> Rect {
        self.picture.area()
    }

    /// Blanks an area and gives it a style.
    pub fn fill(&mut self, area: Rect, style: impl Into<Style>) {
        let blank = self.blank.styled(style.into());
        (area.y..area.bottom()).for_each(|y| self.span(area.x, y, area.width).fill(blank));
    }

    pub fn tile(&self, sign: &str, style: Style) -> Tile {
        let inked = self.blank.styled(style);
        let mut tile =
            Tile { ground: inked.not_underlined(), sign: [inked; Tile::LONGEST_SIGN], length: 0 };
        tile.length = tile
            .sign
            .iter_mut()
            .zip(sign.chars())
            .map(|(spot, glyph)| *spot = spot.showing(glyph))
            .count();
        tile
    }

    #[inline]
    pub fn stamp(&mut self, area: Rect, tile: &Tile) {
        let middle = area.y + area.height.saturating_sub(1) / 2;
        for y in area.y..area.bottom() {
            let spots = self.span(area.x, y, area.width);
            let start = spots.len().saturating_sub(tile.length) / 2;
            let length = if y == middle { tile.length } else { 0 };
            for (x, spot) in spots.iter_mut().enumerate() {
                *spot =
                    tile.sign[..length].get(x.wrapping_sub(start)).copied().unwrap_or(tile.ground);
            }
        }
    }

    /// Whole seconds, at the right of an area. While they run they are kept up to date without a redraw.
    pub fn seconds(&mut self, area: Rect, time: Duration, is_running: bool, style: Style) {
        let rest = self.right(area, &format!(" {:03} ", time.as_secs()), style);
        let digits = Rect {
            x: rest.right() + 1,
            width: (area.width - rest.width).saturating_sub(2),
            ..row(area, 0)
        };
        self.drawn.ticker = (is_running && !digits.is_empty()).then(|| Ticker {
            digits,
            ink: self.blank.styled(style),
            time,
        });
    }

    /// Writes from the left of the area's first row, and returns the rest of that row.
    pub fn text(&mut self, area: Rect, text: &str, style: impl Into<Style>) -> Rect {
        let area = row(area, 0);
        let style = style.into();
        let spots = self.span(area.x, area.y, area.width * area.height);
        let written = spots
            .iter_mut()
            .zip(text.chars())
            .map(|(spot, glyph)| *spot = spot.styled(style).showing(glyph))
            .count() as u16;
        Rect { x: area.x + written, width: area.width - written, ..area }
    }

    /// Writes at the right of the area's first row, and returns the rest of that row.
    pub fn right(&mut self, area: Rect, text: &str, style: impl Into<Style>) -> Rect {
        let rest = area.width.saturating_sub(text.chars().count() as u16);
        self.text(Rect { x: area.x + rest, width: area.width - rest, ..area }, text, style);
        Rect { width: rest, ..area }
    }

    /// Writes in the middle of the area's first row, and returns the place written to.
    pub fn centre(&mut self, area: Rect, text: &str, style: impl Into<Style>) -> Rect {
        let place = centred(row(area, 0), Size::new(text.chars().count() as u16, 1));
        self.text(place, text, style);
        place
    }

    /// A label at the left and its value at the right; the value has the first claim on space.
    pub fn pair(&mut self, area: Rect, label: &str, value: &str) {
        let rest = self.right(area, value, self.theme.text);
        self.text(Rect { width: rest.width.saturating_sub(1), ..rest }, label, self.theme.dim);
    }

    pub fn paragraph<'t>(&mut self, area: Rect, text: impl Into<Text<'t>>) {
        let area = area.intersection(self.area());
        let mut buffer = Buffer::empty(area);
        Paragraph::new(text).wrap(Wrap { trim: false }).render(area, &mut buffer);
        for (at, cell) in area.positions().zip(&buffer.content) {
            let style = Style {
                fg: Some(cell.fg).filter(|&colour| colour != Color::Reset),
                bg: None,
                ..cell.style()
            };
            self.text(Rect::new(at.x, at.y, 1, 1), cell.symbol(), style);
        }
    }

    /// Draws a box and returns its inside.
    pub fn panel(&mut self, area: Rect, title: &str) -> Rect {
        let area = area.intersection(self.area());
        let border = self.blank.styled(self.theme.border.into());
        let [line, side] = ['─', '│'].map(|glyph| border.showing(glyph));
        for y in area.y..area.bottom() {
            let [left, between @ .., right] = self.span(area.x, y, area.width) else {
                break;
            };
            let corners = if y == area.y {
                Some(['╭', '╮'])
            } else {
                (y + 1 == area.bottom()).then_some(['╰', '╯'])
            };
            [*left, *right] =
                corners.map_or([side; 2], |corners| corners.map(|glyph| border.showing(glyph)));
            corners.iter().for_each(|_| between.fill(line));
        }
        if !title.is_empty() {
            self.text(inset(area, 2, 0), &format!(" {title} "), self.theme.text);
        }
        inset(area, 1, 1)
    }

    pub fn progress(&mut self, area: Rect, share: f64, colour: Color) {
        let done = (f64::from(area.width) * share.clamp(0.0, 1.0)).round() as usize;
        let rest = self.text(area, &"━".repeat(done), colour);
        self.text(rest, &"─".repeat(rest.width.into()), self.theme.border);
    }

    /// Makes a click on the area send this input.
    pub fn button(&mut self, area: Rect, input: Input) {
        self.drawn.buttons.push((area, input));
    }

    /// Writes a clickable text, and returns the rest of the row.
    pub fn link(&mut self, area: Rect, text: &str, style: impl Into<Style>, input: Input) -> Rect {
        let rest = self.text(area, text, style);
        self.button(Rect { width: area.width.saturating_sub(rest.width), ..row(area, 0) }, input);
        rest
    }

    /// The clickable bar of keys. A key without a label shares the next one's. The last is the way
    /// out, so where there is no room the ones before it go.
    pub fn hints(&mut self, area: Rect, hints: &[Hint]) {
        self.fill(area, Style::new().bg(self.theme.bar));
        let named: Vec<_> = hints
            .iter()
            .map(|&(action, label)| (action, self.settings.key_name(action), label))
            .collect();
        let width = |group: &[(Action, String, &str)]| -> usize {
            2 + group
                .iter()
                .map(|(_, key, label)| 1 + key.chars().count() + label.len())
                .sum::<usize>()
        };
        let mut groups: Vec<_> = named
            .split_inclusive(|(.., label)| !label.is_empty())
            .map(|group| (group, width(group)))
            .collect();
        let rows_needed = |groups: &[(_, usize)]| {
            let widths = groups.iter().map(|&(_, width)| width);
            let fill = |(rows, used), width| {
                if used + width > usize::from(area.width) + 1 {
                    (rows + 1, width)
                } else {
                    (rows, used + width)
                }
            };
            widths.fold((1, 0), fill).0
        };
        while groups.len() > 1 && rows_needed(&groups) > area.height {
            groups.remove(groups.len() - 2);
        }
        let lines: Vec<u16> =
            (1..=groups.len()).map(|count| rows_needed(&groups[..count]) - 1).collect();
        let mut rest = row(area, 0);
        for ((group, _), line) in groups.into_iter().zip(lines) {
            if rest.y != area.y + line {
                rest = row(area, line);
            }
            for (action, key, label) in group {
                let start = rest;
                let style = Style::new().fg(self.theme.accent).bold();
                let after = if label.is_empty() { "" } else { " " };
                for (text, style) in [
                    (" ", style),
                    (key, style),
                    (after, style),
                    (label, self.theme.dim.into()),
                    (after, style),
                ] {
                    rest = self.text(rest, text, style);
                }
                self.button(Rect { width: start.width - rest.width, ..start }, Input::Act(*action));
            }
        }
    }

    pub fn stale_in(&mut self, wait: Duration) {
        self.drawn.stale_in = Some(self.drawn.stale_in.map_or(wait, |known| known.min(wait)));
    }

    /// How far an animation has come, from 0 to 1; `None` when it is over or turned off.
    pub fn animate(&mut self, age: Duration, length: Duration) -> Option<f64> {
        (age < length && self.settings.is_on(ANIMATIONS)).then(|| {
            self.stale_in(Duration::from_millis(33));
            age.div_duration_f64(length)
        })
    }
}
