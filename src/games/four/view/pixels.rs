//! A picture of square pixels, two to a character.

use ratatui::{
    layout::{Position, Rect},
    style::{Color, Style},
};

use crate::ui::Canvas;

pub struct Pixels {
    /// In characters, on the screen.
    area: Rect,
    colours: Vec<Color>,
}

impl Pixels {
    pub fn new(area: Rect, ground: Color) -> Self {
        Self { area, colours: vec![ground; 2 * area.area() as usize] }
    }

    fn index(&self, at: Position) -> Option<usize> {
        let is_inside = at.x < self.area.width && at.y / 2 < self.area.height;
        is_inside.then(|| usize::from(at.y) * usize::from(self.area.width) + usize::from(at.x))
    }

    /// `None` outside the picture.
    pub fn get(&self, at: Position) -> Option<Color> {
        Some(self.colours[self.index(at)?])
    }

    /// Does nothing outside the picture.
    pub fn set(&mut self, at: Position, colour: Color) {
        if let Some(index) = self.index(at) {
            self.colours[index] = colour;
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let width = usize::from(self.area.width).max(1);
        for (line, pair) in self.area.rows().zip(self.colours.chunks(2 * width)) {
            let (uppers, lowers) = pair.split_at(width);
            for (place, (&upper, &lower)) in line.columns().zip(uppers.iter().zip(lowers)) {
                // A space costs the terminal fewer bytes.
                let glyph = if upper == lower { " " } else { "▄" };
                canvas.text(place, glyph, Style::new().fg(lower).bg(upper));
            }
        }
    }
}
