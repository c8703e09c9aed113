//! What one picture of the board shows, at whatever size.

use ratatui::style::{Color, Style};

use crate::{
    cabinet::Seat,
    games::four::rules::{Disc, Rack},
    term::Theme,
};

/// Red and yellow, as the game is known, in the themes that have them.
pub fn disc_colour(theme: &Theme, seat: Seat) -> Color {
    match seat {
        Seat::First => theme.fills[4],
        Seat::Second => theme.fills[10],
    }
}

/// For a disc that is drawn as its letter.
pub fn lettered(theme: &Theme, seat: Seat) -> Style {
    Style::new().fg(theme.on_fill).bg(disc_colour(theme, seat))
}

/// The discs, and what is happening to them.
pub struct Tableau<'a> {
    pub rack: &'a Rack,
    /// While the last disc falls, the share of the way that it has come.
    pub fallen: Option<f64>,
    /// The viewer's next disc, which waits above its column.
    pub waiting: Option<NextDisc>,
}

/// A disc in the lane.
#[derive(Clone, Copy)]
pub struct NextDisc {
    pub seat: Seat,
    pub column: usize,
    /// It is this seat's turn.
    pub may_drop: bool,
}

impl Tableau<'_> {
    /// The discs that have come to rest.
    pub fn resting(&self) -> &[Disc] {
        match self.rack.discs() {
            [resting @ .., _] if self.fallen.is_some() => resting,
            all => all,
        }
    }

    /// The disc on its way down, and the share of the way that it has come.
    pub fn falling(&self) -> Option<(Disc, f64)> {
        self.rack.discs().last().copied().zip(self.fallen)
    }

    pub fn is_last(&self, disc: Disc) -> bool {
        self.rack.discs().last() == Some(&disc)
    }

    /// Whether the disc is in a winning line, which shows once the last disc has landed.
    pub fn is_lined_up(&self, disc: Disc) -> bool {
        self.fallen.is_none() && self.rack.lined_up() & disc.cell() != 0
    }
}
