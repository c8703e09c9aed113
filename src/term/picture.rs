//! A screenful in four bytes a character.
//!
//! A cell of ratatui's `Buffer` is ten times that, and holds a string. Filling and comparing those
//! costs more than all the rest of a keypress, so screens draw into this instead.

use std::ops::Range;

use ratatui::{
    layout::{Position, Rect, Size},
    style::{Color, Modifier, Style},
};
use unicode_width::UnicodeWidthChar;

/// From the low end: 13 bits of glyph, three of modifiers, and a byte for each colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spot(u32);

const LOWER_HALF: u32 = '▄' as u32 - SYMBOLS + ALPHABETS;
const GLYPH: u32 = 0x1fff;
const MODIFIERS: [(Modifier, u32); 3] = [
    (Modifier::BOLD, Spot::BOLD),
    (Modifier::UNDERLINED, Spot::UNDERLINED),
    (Modifier::REVERSED, Spot::REVERSED),
];
const TEXT_SHIFT: u32 = 16;
const BACKGROUND_SHIFT: u32 = 24;
/// A near-black that no theme uses stands for the terminal's own colour. Colours are kept XORed
/// with it, so that the default is zero.
const DEFAULT_COLOUR: u8 = 232;
/// The glyphs that fit: the alphabets below this, and then the symbols from U+2000 to U+27FF.
const ALPHABETS: u32 = 0x1800;
const SYMBOLS: u32 = 0x2000;

impl Spot {
    pub const BLANK: Self = Self(b' ' as u32);
    pub const BOLD: u32 = 1 << 13;
    pub const UNDERLINED: u32 = 1 << 14;
    pub const REVERSED: u32 = 1 << 15;

    /// Anything that is not one column wide, control characters included, becomes a question mark.
    #[inline]
    pub fn showing(self, glyph: char) -> Self {
        let code = match u32::from(glyph) {
            code @ 0x20..0x7f => code,
            _ if glyph.width() != Some(1) || glyph.is_control() => b'?'.into(),
            code @ ..ALPHABETS => code,
            code @ SYMBOLS..0x2800 => code - SYMBOLS + ALPHABETS,
            _ => b'?'.into(),
        };
        Self(self.0 & !GLYPH | code)
    }

    /// With the colours and modifiers that the style sets, and its own for the rest.
    #[inline]
    pub fn styled(mut self, style: Style) -> Self {
        for (colour, shift) in [(style.fg, TEXT_SHIFT), (style.bg, BACKGROUND_SHIFT)] {
            let index = match colour {
                None => continue,
                Some(Color::Indexed(index)) => index,
                Some(_) => DEFAULT_COLOUR,
            };
            self.0 = self.0 & !(0xff << shift) | u32::from(index ^ DEFAULT_COLOUR) << shift;
        }
        for (modifier, bit) in MODIFIERS {
            self.0 |= if style.add_modifier.contains(modifier) { bit } else { 0 };
            self.0 &= if style.sub_modifier.contains(modifier) { !bit } else { u32::MAX };
        }
        // Most terminals show bold black as grey.
        if self.colours()[0] == Some(0) {
            self.0 &= !Self::BOLD;
        }
        self
    }

    pub fn with_glyph_of(self, other: Self) -> Self {
        Self(self.0 & !GLYPH | other.0 & GLYPH)
    }

    pub fn on_background_of(self, other: Self) -> Self {
        let background = 0xff << BACKGROUND_SHIFT;
        Self(self.0 & !background | other.0 & background)
    }

    pub fn not_underlined(self) -> Self {
        Self(self.0 & !Self::UNDERLINED)
    }

    pub fn glyph(self) -> char {
        let code = self.0 & GLYPH;
        char::from_u32(if code < ALPHABETS { code } else { code - ALPHABETS + SYMBOLS })
            .unwrap_or('?')
    }

    /// Whether it is `BOLD`, `UNDERLINED` or `REVERSED`.
    pub fn has(self, modifier: u32) -> bool {
        self.0 & modifier != 0
    }

    /// The text's and the background's; `None` for the terminal's own.
    pub fn colours(self) -> [Option<u8>; 2] {
        [TEXT_SHIFT, BACKGROUND_SHIFT].map(|shift| {
            Some((self.0 >> shift) as u8)
                .filter(|&bits| bits != 0)
                .map(|bits| bits ^ DEFAULT_COLOUR)
        })
    }

    /// The colours of its upper and its lower pixel. A letter counts as its background.
    #[inline]
    pub fn halves(self) -> [u8; 2] {
        let background = (self.0 >> BACKGROUND_SHIFT) as u8 ^ DEFAULT_COLOUR;
        let text = (self.0 >> TEXT_SHIFT) as u8 ^ DEFAULT_COLOUR;
        [background, if self.0 & GLYPH == LOWER_HALF { text } else { background }]
    }

    /// Two equal pixels are a space, which takes fewer bytes. Text that is written over them later
    /// keeps this spot's colour.
    #[inline]
    pub fn with_halves(self, upper: u8, lower: u8) -> Self {
        let background = u32::from(upper ^ DEFAULT_COLOUR) << BACKGROUND_SHIFT;
        if upper == lower {
            Self(background | self.0 & 0xff << TEXT_SHIFT | Self::BLANK.0)
        } else {
            Self(background | u32::from(lower ^ DEFAULT_COLOUR) << TEXT_SHIFT | LOWER_HALF)
        }
    }

    /// A plain space looks the same whatever the colour and weight of the text.
    #[inline]
    pub fn looks_like(self, other: Self) -> bool {
        let is_plain_space = self.0 & (GLYPH | Self::UNDERLINED | Self::REVERSED) == Self::BLANK.0;
        let unseen = if is_plain_space { Self::BOLD | 0xff << TEXT_SHIFT } else { 0 };
        (self.0 ^ other.0) & !unseen == 0
    }
}

/// The characters of one screen, with their colours.
#[derive(Default)]
pub struct Picture {
    size: Size,
    spots: Vec<Spot>,
}

impl Picture {
    pub fn new(size: Size) -> Self {
        Self { size, spots: vec![Spot::BLANK; usize::from(size.width) * usize::from(size.height)] }
    }

    /// Takes another size without being cleared, for a user that will overwrite what it reads.
    pub fn reshape(&mut self, size: Size) {
        let area = usize::from(size.width) * usize::from(size.height);
        self.spots.resize(area.max(self.spots.len()), Spot::BLANK);
        self.size = size;
    }

    pub fn area(&self) -> Rect {
        Rect::from((Position::ORIGIN, self.size))
    }

    /// The part of a row that is in the picture.
    #[inline]
    pub fn span(&mut self, x: u16, y: u16, width: u16) -> &mut [Spot] {
        let row = self.place_of(y);
        let full = self.size.width;
        let columns = x.min(full).into()..x.saturating_add(width).min(full).into();
        self.spots[row].get_mut(columns).unwrap_or_default()
    }

    /// Empty if there is no such row.
    pub fn row(&self, y: u16) -> &[Spot] {
        &self.spots[self.place_of(y)]
    }

    fn place_of(&self, y: u16) -> Range<usize> {
        let start = usize::from(y) * usize::from(self.size.width);
        let width = self.size.width;
        if y < self.size.height { start..start + usize::from(width) } else { 0..0 }
    }

    #[cfg(test)]
    pub fn text(&self) -> String {
        let line = |row: &[Spot]| {
            row.iter().map(|spot| spot.glyph()).collect::<String>().trim_end().to_owned()
        };
        (0..self.size.height).map(|y| line(self.row(y))).collect::<Vec<_>>().join("\n")
    }
}
