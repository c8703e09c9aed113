//! Square pixels, two to a character. Only for a canvas that `has_pixels`.

use ratatui::{
    layout::{Rect, Size},
    style::Color,
};

use super::{canvas::Canvas, font::Lettering, sprite::Sprite};
use crate::term::{Bevel, Paint, Spot};

/// An area of a canvas, in pixels from its top left. What falls outside it is left out.
pub struct Pixels<'c, 'a> {
    canvas: &'c mut Canvas<'a>,
    area: Rect,
}

/// A rectangle of pixels, which may reach outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Patch {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Patch {
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    /// A negative margin makes it larger.
    pub const fn inset(self, margin: i32) -> Self {
        Self::new(
            self.x + margin,
            self.y + margin,
            self.width - 2 * margin,
            self.height - 2 * margin,
        )
    }

    /// The top left of something that stands in its middle.
    pub fn centre(self, size: Size) -> (i32, i32) {
        let x = self.x + (self.width - i32::from(size.width)) / 2;
        let y = self.y + (self.height - i32::from(size.height)) / 2;
        (x, y)
    }
}

/// A loop of its own for each kind of change, which the compiler does many spots at a time.
fn repaint(spots: &mut [Spot], change: impl Fn([u8; 2]) -> [u8; 2]) {
    for spot in spots {
        let [upper, lower] = change(spot.halves());
        *spot = spot.with_halves(upper, lower);
    }
}

impl<'c, 'a> Pixels<'c, 'a> {
    pub fn new(canvas: &'c mut Canvas<'a>, area: Rect) -> Self {
        Self { canvas, area }
    }

    pub fn whole(&self) -> Patch {
        Patch::new(0, 0, self.area.width.into(), 2 * i32::from(self.area.height))
    }

    pub fn set(&mut self, x: i32, y: i32, colour: Color) {
        self.paint_row((x, y), 1, std::iter::once(Some(colour)));
    }

    pub fn fill(&mut self, patch: Patch, colour: Color) {
        let Color::Indexed(colour) = colour else { return };
        let whole = self.whole();
        let left = patch.x.clamp(0, whole.width) as u16;
        let right = (patch.x + patch.width).clamp(left.into(), whole.width) as u16;
        let rows = patch.y.max(0)..(patch.y + patch.height).min(whole.height);
        for row in rows.start / 2..(rows.end + 1) / 2 {
            let paints_upper = rows.contains(&(2 * row));
            let paints_lower = rows.contains(&(2 * row + 1));
            if !paints_upper && !paints_lower {
                continue;
            }
            let y = self.area.y + row as u16;
            let spots = self.canvas.span(self.area.x + left, y, right - left);
            match (paints_upper, paints_lower) {
                (true, true) => repaint(spots, |_| [colour; 2]),
                (true, false) => repaint(spots, |[_, lower]| [colour, lower]),
                (false, _) => repaint(spots, |[upper, _]| [upper, colour]),
            }
        }
    }

    /// Without its corners.
    pub fn fill_rounded(&mut self, patch: Patch, colour: Color) {
        self.fill(Patch { x: patch.x + 1, width: patch.width - 2, ..patch }, colour);
        self.fill(Patch { y: patch.y + 1, height: patch.height - 2, ..patch }, colour);
    }

    /// A line round the inside of the patch, without its corners.
    pub fn outline(&mut self, patch: Patch, colour: Color) {
        let Patch { x, y, width, height } = patch;
        for edge in [y, y + height - 1] {
            self.fill(Patch::new(x + 1, edge, width - 2, 1), colour);
        }
        for edge in [x, x + width - 1] {
            self.fill(Patch::new(edge, y + 1, 1, height - 2), colour);
        }
    }

    /// A tile that is lit from the top left.
    pub fn raise(&mut self, patch: Patch, bevel: Bevel) {
        self.fill(patch, bevel.shade);
        self.fill(Patch { width: patch.width - 1, height: patch.height - 1, ..patch }, bevel.light);
        self.fill(patch.inset(1), bevel.face);
    }

    pub fn sprite(&mut self, at: (i32, i32), sprite: Sprite, zoom: i32) {
        let theme = self.canvas.theme;
        self.sprite_in(at, sprite, zoom, |paint| theme.paint(paint));
    }

    /// In colours of the caller's choice.
    pub fn sprite_in(
        &mut self,
        (left, top): (i32, i32),
        sprite: Sprite,
        zoom: i32,
        colour: impl Fn(Paint) -> Color,
    ) {
        for (y, paints) in (0..).zip(sprite.rows()) {
            let colours = paints.map(|paint| paint.map(&colour));
            self.paint_row((left, top + y * zoom), zoom, colours);
        }
    }

    /// Squares of `zoom` pixels from left to right. `None` leaves one as it is.
    fn paint_row(
        &mut self,
        (left, top): (i32, i32),
        zoom: i32,
        colours: impl Iterator<Item = Option<Color>> + Clone,
    ) {
        for y in top.max(0)..(top + zoom).min(self.whole().height) {
            let spots =
                self.canvas.span(self.area.x, self.area.y + (y / 2) as u16, self.area.width);
            for (square, colour) in (0..).zip(colours.clone()) {
                let Some(Color::Indexed(colour)) = colour else { continue };
                let start = left + square * zoom;
                for x in start.max(0)..start + zoom {
                    let Some(spot) = spots.get_mut(x as usize) else { break };
                    let mut halves = spot.halves();
                    halves[y as usize % 2] = colour;
                    *spot = spot.with_halves(halves[0], halves[1]);
                }
            }
        }
    }

    /// The colours are spread over the text's height, from the top.
    pub fn write(
        &mut self,
        (mut left, top): (i32, i32),
        text: &str,
        lettering: Lettering,
        colours: &[Color],
    ) {
        let zoom = i32::from(lettering.zoom);
        for glyph in text.chars().filter_map(|character| lettering.font.glyph(character)) {
            for (y, row) in glyph.iter().enumerate() {
                let Some(&colour) = colours.get((2 * y + 1) * colours.len() / (2 * glyph.len()))
                else {
                    return;
                };
                let colours = row.bytes().map(|dot| (dot == b'#').then_some(colour));
                self.paint_row((left, top + y as i32 * zoom), zoom, colours);
            }
            left += (glyph[0].len() as i32 + 1) * zoom;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        term::{Picture, Theme},
        ui::settings::Settings,
    };

    #[test]
    fn a_pixel_is_half_a_character_and_stays_inside_its_area() {
        const ARROW: Sprite = Sprite::new("r.r\n.r.\nrr.\nr..\nrrr\n");
        let mut picture = Picture::new(Size::new(4, 3));
        let settings = Settings::default();
        let theme = Theme::ALL[0];
        let mut canvas = Canvas::new(&mut picture, theme, &settings);
        Pixels::new(&mut canvas, Rect::new(1, 0, 2, 2)).sprite((0, 0), ARROW, 1);
        let sign = |half: u8| if Color::Indexed(half) == theme.background { '.' } else { 'r' };
        let rows: Vec<String> = (0..6)
            .map(|y| {
                picture
                    .row(y / 2)
                    .iter()
                    .map(|spot| sign(spot.halves()[usize::from(y % 2)]))
                    .collect()
            })
            .collect();
        assert_eq!(rows, [".r..", "..r.", ".rr.", ".r..", "....", "...."]);
    }
}
