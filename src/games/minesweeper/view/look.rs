//! What a cell shows, at whatever size it is drawn.

use ratatui::style::Color;

use super::palette::{Coat, Palette};
use crate::{
    cabinet::Seat,
    games::minesweeper::solver::Judgement,
    term::{Bevel, Theme},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Covered,
    /// The cell at which a given board is to be begun.
    Start,
    Question,
    Flag,
    /// Open, with no mine beside it.
    Empty,
    Number(u8),
    Mine,
    Blown,
    WrongFlag,
    /// The chance of a mine, in percent.
    Odds(u8),
    Verdict(Judgement),
    /// A covered cell that a player wants the others to look at.
    Ping,
    /// A mine that this seat has found, in Flags.
    Found(Seat),
}

/// What singles a cell out from the others with its sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tint {
    Cursor,
    /// The cursor of the player with this colour.
    Player(usize),
    /// A flag that the player with this colour has found, in the endless minefield.
    Finder(usize),
    Pressed,
    Safe,
    Danger,
    /// One of the theme's fills, for odds.
    Heat(usize),
    /// The coach's best guess.
    Guess,
    /// A number that proves the coach right.
    Proof,
    /// A flag of a game that is won.
    Won,
    /// A covered cell that cannot be played: its game is lost, or no open cell is beside it.
    Spent,
    /// The last move of a game for two.
    Latest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    pub sign: Sign,
    pub tint: Option<Tint>,
    /// It is on the chequerboard's second colour.
    pub is_odd: bool,
}

impl Tint {
    /// The colour of a tint that takes one of the theme's fills.
    pub fn fill(self, theme: &Theme) -> Option<Color> {
        match self {
            Self::Player(colour) | Self::Finder(colour) => theme.player(colour).bg,
            Self::Heat(level) => Some(theme.fills[level]),
            Self::Guess => Some(theme.fills[2]),
            Self::Proof => Some(theme.fills[7]),
            _ => None,
        }
    }
}

impl Look {
    pub fn is_raised(self) -> bool {
        let is_open =
            matches!(self.sign, Sign::Empty | Sign::Number(_) | Sign::Blown | Sign::WrongFlag);
        !is_open && self.tint != Some(Tint::Pressed)
    }

    /// Its colours on a canvas with pixels, where an open cell is of the colour `floor`.
    pub fn coat(self, theme: &Theme, floor: Color) -> Coat {
        let palette = Palette::of(theme);
        let flat = |ink| Coat { bevel: Bevel { light: floor, face: floor, shade: floor }, ink };
        if let Sign::Found(seat) = self.sign
            && self.tint != Some(Tint::Cursor)
        {
            return palette.sides[seat.index()];
        }
        if let Some(face) = self.tint.and_then(|tint| tint.fill(theme)) {
            let bevel = Bevel { light: face, face, shade: palette.covered.bevel.shade };
            return Coat { bevel, ink: theme.on_fill };
        }
        match (self.tint, self.sign) {
            (Some(Tint::Cursor), _) => palette.cursor,
            (Some(Tint::Pressed), _) => flat(theme.text),
            (Some(Tint::Safe | Tint::Won), _) => palette.safe,
            (Some(Tint::Danger), _) | (_, Sign::Blown) => palette.danger,
            (Some(Tint::Spent), _) => palette.spent,
            (Some(Tint::Latest), _) => palette.latest,
            (_, Sign::Flag) => palette.flagged,
            (_, Sign::Mine) => palette.mine,
            (_, Sign::Empty) => flat(theme.dim),
            (_, Sign::Number(number)) => flat(theme.inks[usize::from(number) - 1]),
            (_, Sign::WrongFlag) => flat(theme.bad),
            _ => palette.covered,
        }
    }
}
