//! The tray in pixels, with raised tiles.

use ratatui::{
    layout::{Rect, Size},
    style::Style,
};

use super::motion::ShownTile;
use crate::{
    games::twenty48::rules::SIDE,
    term::Bevel,
    ui::{Canvas, Lettering, Patch, Pixels, centred, inset, row},
};

/// A tile of this size has pixel digits, and room for three.
const LEAST_FOR_DIGITS: Size = Size::new(13, 7);
/// A tile of this height has a lit edge as well as a lip.
const HEIGHT_FOR_LIGHT: u16 = 11;
const TALLEST: u16 = 32;

/// All in pixels, except the place.
#[derive(Clone, Copy)]
struct TrayLayout {
    /// With the frame.
    place: Rect,
    tile: Size,
    gap: u16,
    /// From the top of the place to the frame.
    drop: u16,
}

impl TrayLayout {
    fn fitting(area: Rect) -> Self {
        let side = SIDE as u16;
        let gap = if area.height >= 32 && area.width >= 80 { 2 } else { 1 };
        let around = (side + 1) * gap + 2;
        let widest = area.width.saturating_sub(around) / side;
        let tallest =
            ((2 * area.height).saturating_sub(around + gap) / side).min(widest).min(TALLEST);
        let has_digits = widest >= LEAST_FOR_DIGITS.width && tallest >= LEAST_FOR_DIGITS.height;
        // A number in characters needs a whole row in the middle of the face.
        let (width, height) = match tallest {
            _ if has_digits => ((tallest * 3 / 2).max(LEAST_FOR_DIGITS.width), tallest),
            7.. => (9, 7),
            5.. => (7, 5),
            _ => (7, 3),
        };
        let odd_width = width.min(widest).saturating_sub(1) / 2 * 2 + 1;
        let drop = if has_digits { gap } else { u16::from(height == 5) };
        let rows = (drop + side * height + around).div_ceil(2);
        let middle = centred(area, Size::new(side * odd_width + around, rows));
        // An odd row to spare goes above, where a banner may be.
        let place = Rect { y: middle.y + (area.height - middle.height) % 2, ..middle };
        Self { place, tile: Size::new(odd_width, height), gap, drop }
    }

    fn has_digits(self) -> bool {
        self.tile.width >= LEAST_FOR_DIGITS.width
    }

    fn frame(self) -> Patch {
        let height = SIDE as u16 * (self.tile.height + self.gap) + self.gap + 2;
        Patch::new(0, self.drop.into(), self.place.width.into(), height.into())
    }

    fn patch(self, column: f64, row: f64) -> Patch {
        let first = self.frame().inset(1 + i32::from(self.gap));
        let across = column * f64::from(self.tile.width + self.gap);
        let down = row * f64::from(self.tile.height + self.gap);
        let step = if self.has_digits() { 1.0 } else { 2.0 };
        Patch {
            x: first.x + across.round() as i32,
            y: first.y + ((down / step).round() * step) as i32,
            width: self.tile.width.into(),
            height: self.tile.height.into(),
        }
    }
}

/// Gives the place of the tray inside its frame.
pub fn draw(canvas: &mut Canvas, area: Rect, tiles: &[ShownTile]) -> Rect {
    let theme = canvas.theme;
    let layout = TrayLayout::fitting(area);
    let mut pixels = Pixels::new(canvas, layout.place);
    pixels.fill(layout.frame(), theme.frame);
    pixels.fill(layout.frame().inset(1), theme.floor_shade);
    for place in 0..SIDE * SIDE {
        pixels.fill(layout.patch((place % SIDE) as f64, (place / SIDE) as f64), theme.bar);
    }
    for tile in tiles {
        draw_tile(canvas, layout, tile);
    }
    inset(layout.place, 1, 1)
}

fn draw_tile(canvas: &mut Canvas, layout: TrayLayout, tile: &ShownTile) {
    let theme = canvas.theme;
    let bevel = Bevel::of(tile.colour(theme));
    let patch = layout.patch(tile.column, tile.row);
    let swollen = patch.inset(-tile.swell);
    let is_lit = layout.tile.height >= HEIGHT_FOR_LIGHT;
    let mut pixels = Pixels::new(canvas, layout.place);
    if is_lit {
        pixels.raise(swollen, bevel);
    } else {
        pixels.fill(swollen, bevel.shade);
        pixels.fill(Patch { height: swollen.height - 1, ..swollen }, bevel.face);
    }
    let room = match layout.tile {
        Size { width, height } if is_lit => Size::new(width - 4, height - 4),
        Size { width, height } => Size::new(width.saturating_sub(2), height - 2),
    };
    if let Some((number, lettering)) = lettered(tile.value, room).filter(|_| layout.has_digits()) {
        let at = patch.centre(lettering.size(&number));
        return pixels.write(at, &number, lettering, &[theme.on_fill]);
    }
    let line = row(layout.place, ((patch.y + (patch.height - 2) / 2) / 2) as u16);
    let line = Rect { x: line.x + patch.x as u16, width: layout.tile.width, ..line };
    canvas.centre(
        line,
        &tile.value.to_string(),
        Style::new().fg(theme.on_fill).bg(bevel.face).bold(),
    );
}

/// The number in full if that fits, and else in K.
fn lettered(value: u32, room: Size) -> Option<(String, Lettering)> {
    let short = (value >= 1024).then(|| format!("{}K", value / 1024));
    let mut forms = [value.to_string()].into_iter().chain(short);
    forms.find_map(|form| Lettering::fitting(&form, room).map(|lettering| (form, lettering)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiles_grow_with_the_window_and_the_tray_is_never_cut() {
        let tile = |width, height| TrayLayout::fitting(Rect::new(0, 0, width, height)).tile;
        assert_eq!(tile(40, 14), Size::new(7, 5));
        assert_eq!(tile(62, 21), Size::new(13, 8));
        assert_eq!(tile(128, 45), Size::new(27, 19));
        for width in 35..200 {
            for height in 10..70 {
                let layout = TrayLayout::fitting(Rect::new(0, 0, width, height));
                let frame = layout.frame();
                assert!(frame.y + frame.height <= 2 * i32::from(layout.place.height));
                assert!(layout.has_digits() || layout.gap == 1 && layout.tile.width >= 7);
            }
        }
    }

    #[test]
    fn a_number_is_shortened_only_where_it_has_to_be() {
        let number = |value, width| lettered(value, Size::new(width, 6)).unwrap().0;
        assert_eq!([number(512, 11), number(2048, 11), number(2048, 15)], ["512", "2K", "2048"]);
    }
}
