//! The cells of a picture that have changed, in runs of one style.

use serde::{Serialize, Serializer};

use crate::term::{Picture, Spot};

/// Stands in for a terminal's own colours, which the themes of the web never use.
const BLACK: u8 = 16;

/// Cells side by side.
#[derive(Debug, PartialEq, Eq)]
pub struct CellRun {
    pub x: u16,
    pub y: u16,
    pub pen: Pen,
    pub text: String,
}

/// Colours are by their number in the palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pen {
    pub ink: u8,
    pub ground: u8,
    pub is_bold: bool,
    pub is_underlined: bool,
}

impl Pen {
    fn of(spot: Spot) -> Self {
        let mut colours = spot.colours().map(|colour| colour.unwrap_or(BLACK));
        if spot.has(Spot::REVERSED) {
            colours.reverse();
        }
        let [ink, ground] = colours;
        Self {
            ink,
            ground,
            is_bold: spot.has(Spot::BOLD),
            is_underlined: spot.has(Spot::UNDERLINED),
        }
    }

    /// A plain space needs only the ground.
    fn can_write(self, spot: Spot) -> bool {
        let own = Self::of(spot);
        let is_plain_space = spot.glyph() == ' ' && !own.is_underlined && !self.is_underlined;
        own == self || is_plain_space && own.ground == self.ground
    }
}

/// As `[x, y, ink, ground, style, text]`, where the style is 1 for bold plus 2 for underlined.
impl Serialize for CellRun {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Pen { ink, ground, is_bold, is_underlined } = self.pen;
        let style = u8::from(is_bold) + 2 * u8::from(is_underlined);
        (self.x, self.y, ink, ground, style, &self.text).serialize(serializer)
    }
}

/// All of the picture, if the one that is shown has another size.
pub fn changes(shown: &Picture, picture: &Picture) -> Vec<CellRun> {
    let mut runs: Vec<CellRun> = Vec::new();
    for y in 0..picture.area().height {
        let before = if shown.area() == picture.area() { shown.row(y) } else { &[] };
        let mut follows_a_run = false;
        for (x, &spot) in (0..).zip(picture.row(y)) {
            let is_same = before.get(usize::from(x)).is_some_and(|old| old.looks_like(spot));
            match runs.last_mut() {
                _ if is_same => {}
                Some(run) if follows_a_run && run.pen.can_write(spot) => {
                    run.text.push(spot.glyph())
                }
                _ => runs.push(CellRun { x, y, pen: Pen::of(spot), text: spot.glyph().into() }),
            }
            follows_a_run = !is_same;
        }
    }
    runs
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use proptest::prelude::*;
    use ratatui::{
        layout::Size,
        style::{Color, Modifier, Style},
    };

    use super::*;

    /// What can be seen of a cell.
    fn seen(glyph: char, pen: Pen) -> (char, Pen) {
        let is_plain_space = glyph == ' ' && !pen.is_underlined;
        (glyph, if is_plain_space { Pen { ink: 0, is_bold: false, ..pen } } else { pen })
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]
        #[test]
        fn painting_each_frames_runs_gives_its_picture(frames in prop::collection::vec(
            prop::collection::vec((0..6u16, 0..2u16, "[  a▄]", 20..22u8, 30..32u8, 0..4usize), 0..16),
            1..5,
        )) {
            let modifiers = [Modifier::empty(), Modifier::BOLD, Modifier::REVERSED, Modifier::UNDERLINED];
            let mut shown = Picture::default();
            let mut browser = HashMap::new();
            for spots in frames {
                let mut picture = Picture::new(Size::new(6, 2));
                for (x, y, glyph, ink, ground, modifier) in spots {
                    let style = Style::new().fg(Color::Indexed(ink)).bg(Color::Indexed(ground));
                    let spot = Spot::BLANK.styled(style.add_modifier(modifiers[modifier]));
                    picture.span(x, y, 1)[0] = spot.showing(glyph.chars().next().unwrap());
                }
                for run in changes(&shown, &picture) {
                    for (x, glyph) in (run.x..).zip(run.text.chars()) {
                        browser.insert((x, run.y), seen(glyph, run.pen));
                    }
                }
                for place in picture.area().positions() {
                    let spot = picture.row(place.y)[usize::from(place.x)];
                    prop_assert_eq!(browser[&(place.x, place.y)], seen(spot.glyph(), Pen::of(spot)));
                }
                prop_assert_eq!(changes(&picture, &picture), []);
                shown = picture;
            }
        }
    }
}
