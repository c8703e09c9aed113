//! Drawing cells at each size.

use ratatui::{
    layout::{Rect, Size},
    style::{Color, Style},
};

use super::look::{Look, Looks, SHOWN_ROWS, colour_of};
use crate::{
    games::blocks::rules::{VISIBLE_ROWS, WIDTH},
    term::{Bevel, Theme},
    ui::{Canvas, Patch, Pixels},
};

const GARBAGE: Color = Color::Indexed(245);

/// A cell's side, in columns or in half rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Scale(pub u16);

impl Scale {
    /// Two cells to a character.
    pub const HALF: Self = Self(1);
    /// Two characters to a cell, which is the largest without pixels.
    pub const WHOLE: Self = Self(2);

    /// The largest first.
    pub fn offered(has_pixels: bool) -> impl Iterator<Item = Self> {
        (1..=if has_pixels { 5 } else { Self::WHOLE.0 }).rev().map(Self)
    }

    /// In characters, of so many columns and rows of cells.
    pub fn size(self, columns: u16, rows: u16) -> Size {
        Size::new(columns * self.0, (rows * self.0).div_ceil(2))
    }

    pub fn field(self) -> Size {
        self.size(WIDTH as u16, VISIBLE_ROWS as u16)
    }
}

/// Cells that stand on the bottom of an area. What does not fit is left out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Grid {
    pub area: Rect,
    pub scale: Scale,
}

impl Grid {
    /// Only the cells that differ from `before`, if that is given.
    pub fn draw(self, canvas: &mut Canvas, looks: &Looks, before: Option<&Looks>) {
        for y in 0..SHOWN_ROWS {
            for x in 0..WIDTH {
                if before.is_none_or(|before| before.0[y][x] != looks.0[y][x]) {
                    self.draw_cell(canvas, looks, x, y);
                }
            }
        }
    }

    fn draw_cell(self, canvas: &mut Canvas, looks: &Looks, x: usize, y: usize) {
        let look = looks.at(x, y);
        match self.scale {
            Scale::WHOLE => {
                let (sign, style) = whole_cell(canvas, look, x);
                self.write(canvas, 2 * x, y, sign, style);
            }
            Scale::HALF if !canvas.has_pixels => {
                let (sign, style) =
                    plain_pair(canvas.theme, looks.at(x, y | 1), looks.at(x, y & !1));
                self.write(canvas, x, y / 2, sign, style);
            }
            Scale(side) => {
                let side = i32::from(side);
                let top = 2 * i32::from(self.area.height) - (y as i32 + 1) * side;
                paint(canvas, self.area, Patch::new(x as i32 * side, top, side, side), look, x);
            }
        }
    }

    /// `rise` is in rows above the bottom one.
    pub fn write(self, canvas: &mut Canvas, column: usize, rise: usize, sign: &str, style: Style) {
        let Some(row) = self.area.height.checked_sub(rise as u16 + 1) else { return };
        let place = Rect::new(
            self.area.x + column as u16,
            self.area.y + row,
            sign.chars().count() as u16,
            1,
        );
        let place = place.intersection(self.area);
        canvas.fill(place, style);
        canvas.text(place, sign, style);
    }
}

/// The columns alternate, for aiming.
fn floor(theme: &Theme, x: usize) -> Color {
    if x.is_multiple_of(2) { theme.floor } else { theme.floor_shade }
}

/// A piece's colour as it can be read on the floor.
fn ink(fill: Color, theme: &Theme) -> Color {
    if theme.is_light() { Bevel::of(Bevel::of(fill).shade).shade } else { fill }
}

fn whole_cell(canvas: &Canvas, look: Look, x: usize) -> (&'static str, Style) {
    let theme = canvas.theme;
    let tile = |face: Color| ("▂▂", Style::new().fg(Bevel::of(face).shade).bg(face));
    let ground = Style::new().bg(floor(theme, x));
    match (look, canvas.has_pixels) {
        (Look::Air, _) => ("  ", Style::new()),
        (Look::Floor, true) => ("  ", ground),
        (Look::Floor, false) => (" .", ground.fg(theme.border)),
        (Look::Garbage, true) => tile(GARBAGE),
        (Look::Garbage, false) => ("##", ground.fg(theme.dim)),
        (Look::Block(shape), true) => tile(colour_of(shape, theme)),
        (Look::Block(_), false) if theme.plain => ("[]", Style::new().reversed()),
        (Look::Block(shape), false) => {
            ("[]", Style::new().fg(theme.on_fill).bg(colour_of(shape, theme)))
        }
        (Look::Ghost(shape), true) => {
            ("[]", Style::new().fg(ink(colour_of(shape, theme), theme)).bg(theme.floor))
        }
        (Look::Ghost(_), false) => ("::", ground),
        (Look::Flash(colour), true) => ("  ", Style::new().bg(colour)),
        (Look::Flash(colour), false) => ("==", ground.fg(colour)),
    }
}

/// Two cells in one character of ASCII.
fn plain_pair(theme: &Theme, upper: Look, lower: Look) -> (&'static str, Style) {
    let is_ghost = |look: Look| matches!(look, Look::Ghost(_));
    let sign = match (upper.is_solid(), lower.is_solid()) {
        (true, true) => "8",
        (true, false) => "\"",
        (false, true) => "o",
        _ if is_ghost(upper) && is_ghost(lower) => ":",
        _ if is_ghost(upper) => "'",
        _ if is_ghost(lower) => ".",
        _ => " ",
    };
    (sign, Style::new().fg(theme.text))
}

fn paint(canvas: &mut Canvas, area: Rect, cell: Patch, look: Look, x: usize) {
    let theme = canvas.theme;
    let mut pixels = Pixels::new(canvas, area);
    let face = match look {
        Look::Air => return pixels.fill(cell, theme.background),
        Look::Floor => return pixels.fill(cell, floor(theme, x)),
        Look::Flash(colour) => return pixels.fill(cell, colour),
        Look::Ghost(_) if cell.width == 1 => return pixels.fill(cell, theme.tiles[1]),
        Look::Ghost(shape) => {
            pixels.fill(cell, floor(theme, x));
            let colour = ink(colour_of(shape, theme), theme);
            // A ring of three pixels would look solid.
            return if cell.width == 3 {
                pixels.fill(cell.inset(1), colour)
            } else {
                pixels.outline(cell, colour)
            };
        }
        Look::Garbage => GARBAGE,
        Look::Block(shape) => colour_of(shape, theme),
    };
    let bevel = Bevel::of(face);
    match cell.width {
        1 => pixels.fill(cell, face),
        // It has no room for a highlight.
        3 => pixels.raise(cell, Bevel { light: face, ..bevel }),
        _ if look == Look::Garbage => pixels.raise(cell, Bevel { light: face, ..bevel }),
        _ => pixels.raise(cell, bevel),
    }
}
