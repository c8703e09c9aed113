//! The colours of art, which each theme may change: hues for words, and paints for sprites.

use anstyle::{Ansi256Color, RgbColor};
use anstyle_lossy::{palette, xterm_to_rgb};
use ratatui::style::Color;

/// A family of colours, for a heading, a figure or a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hue {
    Amber,
    Coral,
    Mint,
    Sky,
    Violet,
    Pink,
    Teal,
    Orange,
    Silver,
}

impl Hue {
    pub const COUNT: usize = 9;
    pub const ALL: [Self; Self::COUNT] = [
        Self::Amber,
        Self::Coral,
        Self::Mint,
        Self::Sky,
        Self::Violet,
        Self::Pink,
        Self::Teal,
        Self::Orange,
        Self::Silver,
    ];
}

/// The red, green and blue of one of xterm's 256 colours.
pub fn rgb(index: u8) -> [u8; 3] {
    let RgbColor(red, green, blue) = xterm_to_rgb(Ansi256Color(index), palette::VGA);
    [red, green, blue]
}

/// For each hue, five colours from the top of a pixel letter to its bottom.
pub type Ramps = [[u8; 5]; Hue::COUNT];

pub const GLOWING_RAMPS: Ramps = [
    [230, 229, 221, 215, 203],
    [224, 217, 210, 203, 167],
    [194, 157, 156, 114, 71],
    [195, 153, 117, 75, 69],
    [225, 183, 183, 141, 99],
    [225, 218, 211, 211, 168],
    [231, 195, 159, 123, 80],
    [223, 222, 215, 209, 173],
    [231, 254, 251, 248, 245],
];

/// For a light background.
pub const DEEP_RAMPS: Ramps = [
    [208, 202, 166, 160, 124],
    [203, 196, 160, 124, 88],
    [35, 34, 28, 28, 22],
    [33, 27, 26, 25, 19],
    [135, 99, 92, 55, 54],
    [205, 198, 162, 125, 89],
    [37, 31, 30, 24, 23],
    [208, 166, 166, 130, 94],
    [244, 242, 240, 238, 236],
];

/// The three colours of a tile that is lit from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bevel {
    pub light: Color,
    pub face: Color,
    pub shade: Color,
}

impl Bevel {
    pub const GOLD: Self = Self::new(229, 221, 172);
    pub const SILVER: Self = Self::new(231, 251, 245);
    pub const BRONZE: Self = Self::new(223, 173, 130);

    pub const fn new(light: u8, face: u8, shade: u8) -> Self {
        Self {
            light: Color::Indexed(light),
            face: Color::Indexed(face),
            shade: Color::Indexed(shade),
        }
    }

    /// A face with its lighter and its darker neighbour in the palette.
    pub fn of(face: Color) -> Self {
        match face {
            Color::Indexed(grey @ 237..) => Self::new(231, grey, grey - 4),
            Color::Indexed(index @ 16..232) => {
                let channels = [36, 6, 1].map(|weight| (weight, (index - 16) / weight % 6));
                let shifted = |step: i8| -> u8 {
                    let shift = |(weight, level): (u8, u8)| {
                        weight * level.saturating_add_signed(step).min(5)
                    };
                    16 + channels.into_iter().map(shift).sum::<u8>()
                };
                Self::new(shifted(1), index, shifted(-1))
            }
            _ => Self { light: face, face, shade: face },
        }
    }
}

/// A letter of a sprite. Its capital is mostly a darker shade.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Paint {
    pub letter: u8,
    pub(super) usual: u8,
}

impl Paint {
    pub const fn of(letter: u8) -> Option<Self> {
        let usual = match letter {
            b'k' => 16,  // black
            b'K' => 234, // coal
            b'd' => 239, // dark grey
            b's' => 245, // grey
            b'S' => 250, // silver
            b'W' => 254, // off-white
            b'w' => 231, // white
            b'r' => 203, // red
            b'R' => 160,
            b'q' => 88,  // wine
            b'o' => 215, // orange
            b'O' => 208,
            b'u' => 166, // rust
            b'c' => 230, // cream
            b'y' => 221, // yellow
            b'Y' => 178,
            b'h' => 156, // lime
            b'g' => 114, // green
            b'G' => 71,
            b'H' => 22, // forest
            b't' => 80, // teal
            b'T' => 37,
            b'j' => 29,  // jade
            b'e' => 117, // ice
            b'b' => 75,  // blue
            b'B' => 32,
            b'N' => 24,  // sea
            b'n' => 17,  // navy
            b'l' => 189, // lavender
            b'L' => 146,
            b'x' => 104, // periwinkle
            b'i' => 61,  // indigo
            b'I' => 60,
            b'v' => 141, // violet
            b'V' => 98,
            b'z' => 55, // purple
            b'Z' => 53,
            b'p' => 211, // pink
            b'P' => 168,
            b'f' => 223, // fawn
            b'm' => 137, // brown
            b'M' => 94,
            _ => return None,
        };
        Some(Self { letter, usual })
    }
}
