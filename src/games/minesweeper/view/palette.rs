//! The colours of the tiles in each theme.

use ratatui::style::{Color, Style};

use crate::{
    cabinet::Seat,
    term::{Bevel, Theme},
};

/// A tile's colours, and one that can be read on its face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Coat {
    pub bevel: Bevel,
    pub ink: Color,
}

const fn coat(light: u8, face: u8, shade: u8, ink: u8) -> Coat {
    Coat { bevel: Bevel::new(light, face, shade), ink: Color::Indexed(ink) }
}

pub struct Palette {
    pub covered: Coat,
    pub flagged: Coat,
    /// A covered cell of a lost game, which stands back so that the mines stand out.
    pub spent: Coat,
    pub mine: Coat,
    pub cursor: Coat,
    pub safe: Coat,
    pub danger: Coat,
    /// The mines that each seat has found, in Flags.
    pub sides: [Coat; 2],
    pub latest: Coat,
    pub frame: Bevel,
    pub won_frame: Bevel,
    pub lost_frame: Bevel,
    /// Tiles touch, and have a highlight at every size that has room for one.
    pub is_bevelled: bool,
    /// The shadow of the smallest tiles, which is thin and so has to be dark.
    pub groove: Color,
}

const DARK: Palette = Palette {
    covered: coat(147, 104, 61, 16),
    flagged: coat(231, 189, 146, 124),
    spent: coat(242, 240, 238, 255),
    mine: coat(224, 210, 167, 16),
    cursor: coat(230, 221, 172, 16),
    safe: coat(157, 114, 71, 16),
    danger: coat(203, 160, 88, 231),
    sides: [coat(217, 203, 160, 16), coat(159, 80, 30, 16)],
    latest: coat(231, 255, 248, 16),
    frame: Bevel::new(103, 60, 60),
    won_frame: Bevel::new(157, 114, 71),
    lost_frame: Bevel::new(210, 203, 167),
    is_bevelled: false,
    groove: Color::Indexed(237),
};

const LIGHT: Palette = Palette {
    covered: coat(189, 147, 104, 16),
    flagged: coat(230, 224, 181, 124),
    spent: coat(253, 251, 247, 16),
    latest: coat(242, 238, 235, 231),
    frame: Bevel::new(146, 103, 103),
    won_frame: Bevel::new(114, 71, 71),
    groove: Color::Indexed(61),
    ..DARK
};

const CLASSIC: Palette = Palette {
    covered: coat(231, 249, 242, 16),
    flagged: coat(231, 249, 242, 88),
    spent: coat(231, 249, 242, 16),
    latest: coat(242, 238, 235, 231),
    // The board is sunk into the window.
    frame: Bevel::new(242, 242, 231),
    won_frame: Bevel::new(28, 28, 157),
    lost_frame: Bevel::new(124, 124, 217),
    is_bevelled: true,
    groove: Color::Indexed(242),
    ..DARK
};

const HIGH_CONTRAST: Palette = Palette {
    covered: coat(75, 26, 18, 231),
    flagged: coat(231, 231, 248, 16),
    mine: coat(230, 223, 180, 16),
    cursor: coat(230, 226, 178, 16),
    safe: coat(195, 117, 32, 16),
    danger: coat(215, 208, 130, 16),
    sides: [coat(215, 208, 130, 16), coat(195, 159, 74, 16)],
    frame: Bevel::new(231, 231, 231),
    won_frame: Bevel::new(117, 117, 117),
    lost_frame: Bevel::new(208, 208, 208),
    groove: Color::Indexed(17),
    ..DARK
};

impl Palette {
    pub fn of(theme: &Theme) -> &'static Self {
        match theme.name {
            "classic" => &CLASSIC,
            "high-contrast" => &HIGH_CONTRAST,
            _ if theme.is_light() => &LIGHT,
            _ => &DARK,
        }
    }
}

/// For a seat's letter on its colour, in any theme.
pub fn side_style(theme: &Theme, seat: Seat) -> Style {
    let coat = Palette::of(theme).sides[seat.index()];
    match seat {
        _ if theme.plain => Style::new().bold(),
        _ if theme.has_art() => Style::new().fg(coat.ink).bg(coat.bevel.face).bold(),
        Seat::First => theme.danger,
        Seat::Second => theme.safe,
    }
}

/// Of a seat's flag that stands on the floor or on the background.
pub fn cloth(theme: &Theme, seat: Seat) -> Color {
    let bevel = Palette::of(theme).sides[seat.index()].bevel;
    if theme.is_light() { bevel.shade } else { bevel.face }
}
