//! The board's colours in each theme.

use ratatui::style::{Color, Style};

use crate::{cabinet::Seat, term::Theme};

/// The colours of one seat's discs.
#[derive(Clone, Copy)]
pub struct DiscColours {
    pub face: Color,
    /// The side that is turned from the light.
    pub shade: Color,
}

pub struct Palette {
    pub rack: Color,
    pub base: Color,
    pub hole: Color,
    /// Outlines, the winning line, and the numbers on the base.
    pub mark: Color,
    discs: [DiscColours; 2],
    on_disc: Color,
}

/// Red and yellow in blue, as the game is known.
const PAINTED: Palette = Palette {
    rack: Color::Indexed(26),
    base: Color::Indexed(25),
    hole: Color::Indexed(17),
    mark: Color::Indexed(231),
    discs: [
        DiscColours { face: Color::Indexed(203), shade: Color::Indexed(160) },
        DiscColours { face: Color::Indexed(220), shade: Color::Indexed(178) },
    ],
    on_disc: Color::Indexed(16),
};

impl Palette {
    /// A theme that is there for the sake of an eye or a terminal keeps to its own colours.
    pub fn of(theme: &Theme) -> Self {
        if !matches!(theme.name, "high-contrast" | "console" | "ascii") {
            return PAINTED;
        }
        Self {
            rack: theme.tiles[0],
            base: theme.tiles[0],
            hole: theme.floor,
            mark: theme.on_tile,
            discs: [theme.bad, theme.good].map(|face| DiscColours { face, shade: face }),
            on_disc: theme.on_fill,
        }
    }

    pub fn disc(&self, seat: Seat) -> DiscColours {
        self.discs[seat.index()]
    }

    /// For a disc that is drawn as its letter.
    pub fn lettered(&self, seat: Seat) -> Style {
        Style::new().fg(self.on_disc).bg(self.disc(seat).face)
    }
}
