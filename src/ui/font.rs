//! Pixel fonts, read from the text files in `fonts/`.

use std::sync::LazyLock;

use ratatui::layout::Size;
use rustc_hash::FxHashMap;

/// Capitals, digits and common signs. A small letter is drawn as its capital.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Font {
    /// 3x5.
    Small,
    /// 5x5.
    Medium,
    /// 5x7.
    Large,
}

/// A character's rows, in which `#` is a pixel.
type Glyph = Vec<&'static str>;

static SMALL: LazyLock<FxHashMap<char, Glyph>> =
    LazyLock::new(|| read(include_str!("fonts/small.txt")));
static MEDIUM: LazyLock<FxHashMap<char, Glyph>> =
    LazyLock::new(|| read(include_str!("fonts/medium.txt")));
static LARGE: LazyLock<FxHashMap<char, Glyph>> =
    LazyLock::new(|| read(include_str!("fonts/large.txt")));

fn read(file: &'static str) -> FxHashMap<char, Glyph> {
    let mut glyphs = FxHashMap::default();
    for block in file.split("\n\n").skip(1) {
        let mut lines = block.lines().map(str::split_whitespace);
        let names = lines.next().into_iter().flatten().flat_map(str::chars);
        let mut rows: Vec<_> = lines.collect();
        for name in names {
            let glyph = rows.iter_mut().filter_map(Iterator::next).collect();
            glyphs.insert(if name == '_' { ' ' } else { name }, glyph);
        }
    }
    glyphs
}

impl Font {
    pub const fn height(self) -> u16 {
        match self {
            Self::Small | Self::Medium => 5,
            Self::Large => 7,
        }
    }

    pub(super) fn glyph(self, character: char) -> Option<&'static Glyph> {
        let glyphs = match self {
            Self::Small => &SMALL,
            Self::Medium => &MEDIUM,
            Self::Large => &LARGE,
        };
        glyphs.get(&character.to_ascii_uppercase())
    }

    /// Each of the font's pixels is drawn as a square of `zoom`.
    pub const fn zoomed(self, zoom: u16) -> Lettering {
        Lettering { font: self, zoom }
    }
}

/// A font at a size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lettering {
    pub font: Font,
    pub zoom: u16,
}

impl Lettering {
    /// From the smallest to the largest.
    const SIZES: [Self; 9] = [
        Font::Small.zoomed(1),
        Font::Medium.zoomed(1),
        Font::Large.zoomed(1),
        Font::Small.zoomed(2),
        Font::Medium.zoomed(2),
        Font::Large.zoomed(2),
        Font::Large.zoomed(3),
        Font::Large.zoomed(4),
        Font::Large.zoomed(6),
    ];

    /// The largest in which the text fits so many pixels. `None` also if a character has no glyph.
    pub fn fitting(text: &str, room: Size) -> Option<Self> {
        let has_glyphs = text.chars().all(|character| Font::Small.glyph(character).is_some());
        let fits = |lettering: &Self| {
            lettering.height() <= room.height && lettering.size(text).width <= room.width
        };
        Self::SIZES.into_iter().rfind(fits).filter(|_| has_glyphs)
    }

    /// In pixels.
    pub fn size(self, text: &str) -> Size {
        let glyphs = text.chars().filter_map(|character| self.font.glyph(character));
        let width: usize = glyphs.map(|glyph| glyph[0].len() + 1).sum();
        let width = u16::try_from(width.saturating_sub(1)).unwrap_or(u16::MAX);
        Size::new(width.saturating_mul(self.zoom), self.height())
    }

    fn height(self) -> u16 {
        self.font.height() * self.zoom
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_font_has_every_character_and_no_two_look_alike() {
        for font in [Font::Small, Font::Medium, Font::Large] {
            let mut seen = Vec::new();
            // The zero and the O of the wider fonts are the one exception.
            for character in ('A'..='Z').chain('1'..='9').chain(" .,:!?-+/%'".chars()) {
                let glyph = font.glyph(character).unwrap();
                assert_eq!(glyph.len(), usize::from(font.height()), "{font:?} {character}");
                assert!(
                    glyph.iter().all(|row| row.len() == glyph[0].len()) && !seen.contains(&glyph)
                );
                seen.push(glyph);
            }
            assert!(font.glyph('0').is_some());
        }
    }

    #[test]
    fn the_largest_size_that_fits_is_chosen() {
        let fitting = |width, height| Lettering::fitting("42", Size::new(width, height));
        assert_eq!(fitting(6, 9), None);
        assert_eq!(fitting(7, 9), Some(Font::Small.zoomed(1)));
        assert_eq!(fitting(40, 6), Some(Font::Medium.zoomed(1)));
        assert_eq!(fitting(22, 14), Some(Font::Large.zoomed(2)));
        assert_eq!(Lettering::fitting("é", Size::new(99, 99)), None);
    }
}
