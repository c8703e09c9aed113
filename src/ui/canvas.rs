//! Drawing that clips to the window and remembers what can be clicked.

use std::time::Duration;

use ratatui::{
    buffer::Buffer,
    layout::{Margin, Position, Rect, Size},
    style::{Color, Style},
    text::Text,
    widgets::{Block, BorderType, Paragraph, Widget, Wrap},
};
use unicode_width::UnicodeWidthStr;

use super::{Action, Input, Settings, settings::ANIMATIONS};
use crate::term::Theme;

/// An entry in the bar of keys: an action, and what it does here.
pub type Hint = (Action, &'static str);

/// What a frame leaves behind besides its picture.
#[derive(Default)]
pub struct Drawn {
    buttons: Vec<(Rect, Input)>,
    /// When the picture goes out of date by itself.
    pub stale_in: Option<Duration>,
}

impl Drawn {
    pub fn button_at(&self, at: Position) -> Option<&Input> {
        self.buttons.iter().rev().find(|(area, _)| area.contains(at)).map(|(_, input)| input)
    }
}

pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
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
    let (width, height) = (size.width.min(area.width), size.height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, theme: &'static Theme, settings: &'a Settings) -> Self {
        let mut canvas =
            Self { buffer, theme, settings, has_blocks: !theme.plain, drawn: Drawn::default() };
        canvas.fill(canvas.area(), Style::new().fg(theme.text).bg(theme.background));
        canvas
    }

    pub fn area(&self) -> Rect {
        self.buffer.area
    }

    /// Blanks an area and gives it a style.
    pub fn fill(&mut self, area: Rect, style: impl Into<Style>) {
        let mut blank = ratatui::buffer::Cell::EMPTY;
        blank.set_fg(self.theme.text).set_bg(self.theme.background).set_style(style);
        for at in area.intersection(self.area()).positions() {
            self.buffer[at] = blank.clone();
        }
    }

    /// Writes from the left of the area's first row, and returns the rest of that row.
    pub fn text(&mut self, area: Rect, text: &str, style: impl Into<Style>) -> Rect {
        let area = row(area, 0).intersection(self.area());
        if area.is_empty() {
            return area;
        }
        let (end, _) = self.buffer.set_stringn(area.x, area.y, text, area.width.into(), style);
        Rect { x: end, width: area.right() - end, ..area }
    }

    /// Writes at the right of the area's first row, and returns the rest of that row.
    pub fn right(&mut self, area: Rect, text: &str, style: impl Into<Style>) -> Rect {
        let rest = area.width.saturating_sub(text.width() as u16);
        self.text(Rect { x: area.x + rest, width: area.width - rest, ..area }, text, style);
        Rect { width: rest, ..area }
    }

    /// Writes in the middle of the area's first row, and returns the place written to.
    pub fn centre(&mut self, area: Rect, text: &str, style: impl Into<Style>) -> Rect {
        let place = centred(row(area, 0), Size::new(text.width() as u16, 1));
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
        Paragraph::new(text).wrap(Wrap { trim: false }).render(area, self.buffer);
    }

    /// Draws a box and returns its inside.
    pub fn panel(&mut self, area: Rect, title: &str) -> Rect {
        let area = area.intersection(self.area());
        let border = Block::bordered().border_type(BorderType::Rounded);
        border.border_style(self.theme.border).render(area, self.buffer);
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
        let key = |action| self.settings.key_name(action);
        let width = |group: &&[Hint]| -> usize {
            2 + group
                .iter()
                .map(|&(action, label)| 1 + key(action).width() + label.width())
                .sum::<usize>()
        };
        let mut groups: Vec<&[Hint]> =
            hints.split_inclusive(|(_, label)| !label.is_empty()).collect();
        let rows_needed = |groups: &[&[Hint]]| {
            let widths = groups.iter().map(width);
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
        for (group, line) in groups.into_iter().zip(lines) {
            if rest.y != area.y + line {
                rest = row(area, line);
            }
            for &(action, label) in group {
                let (key, style) =
                    (self.settings.key_name(action), Style::new().fg(self.theme.accent).bold());
                rest = self.link(rest, &format!(" {key}"), style, Input::Act(action));
                if !label.is_empty() {
                    rest =
                        self.link(rest, &format!(" {label} "), self.theme.dim, Input::Act(action));
                }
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
