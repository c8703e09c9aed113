//! What a cell of the endless minefield shows.

use crate::cabinet::world::{Land, Plot, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Hidden,
    Open(u8),
    /// Opened by a wrong flag.
    Misflagged(u8),
    /// With its finder's colour.
    Flag(u8),
    Blown,
}

/// Where each kind begins among a plot's numbers. Nodes of different versions exchange these.
const OPEN: u8 = 1;
const MISFLAGGED: u8 = 10;
const FLAG: u8 = 19;
const BLOWN: u8 = 27;

impl Ground {
    pub const COLOURS: u8 = BLOWN - FLAG;

    pub fn of(Plot(code): Plot) -> Self {
        match code {
            0 => Self::Hidden,
            OPEN..MISFLAGGED => Self::Open(code - OPEN),
            MISFLAGGED..FLAG => Self::Misflagged(code - MISFLAGGED),
            FLAG..BLOWN => Self::Flag(code - FLAG),
            BLOWN.. => Self::Blown,
        }
    }

    pub fn at(land: &Land, point: Point) -> Self {
        Self::of(land.plot(point))
    }

    pub fn plot(self) -> Plot {
        Plot(match self {
            Self::Hidden => 0,
            Self::Open(number) => OPEN + number,
            Self::Misflagged(number) => MISFLAGGED + number,
            Self::Flag(colour) => FLAG + colour % Self::COLOURS,
            Self::Blown => BLOWN,
        })
    }

    pub fn number(self) -> Option<u8> {
        match self {
            Self::Open(number) | Self::Misflagged(number) => Some(number),
            Self::Hidden | Self::Flag(_) | Self::Blown => None,
        }
    }

    pub fn is_found_mine(self) -> bool {
        matches!(self, Self::Flag(_) | Self::Blown)
    }
}

/// What is left to do around a number.
pub struct Clue {
    pub hidden: u8,
    pub missing_mines: u8,
}

impl Clue {
    pub fn of(number: u8, around: impl Iterator<Item = Ground>) -> Self {
        let mut clue = Self { hidden: 0, missing_mines: number };
        for ground in around {
            clue.hidden += u8::from(ground == Ground::Hidden);
            clue.missing_mines = clue.missing_mines.saturating_sub(ground.is_found_mine().into());
        }
        clue
    }

    pub fn at(land: &Land, point: Point) -> Option<Self> {
        let number = Ground::at(land, point).number()?;
        Some(Self::of(number, point.neighbours().map(|near| Ground::at(land, near))))
    }

    /// Whether it proves by itself what its hidden neighbours are.
    pub fn is_decisive(&self) -> bool {
        self.hidden > 0 && (self.missing_mines == 0 || self.missing_mines == self.hidden)
    }
}

/// Land is cleared outwards from the origin.
pub fn is_playable(land: &Land, point: Point) -> bool {
    let is_beside_open = point.neighbours().any(|near| Ground::at(land, near).number().is_some());
    Ground::at(land, point) == Ground::Hidden && (is_beside_open || point == Point::ORIGIN)
}
