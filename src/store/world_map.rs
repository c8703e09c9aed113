//! The map of the shared world, as it is asked for and given.

use super::world_payloads::{WorldNumber, WorldTotals};
use crate::{cabinet::world::Point, players::Name};

/// A scale of the map. Each has four times the cells to a dot's side of the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Zoom(pub(super) u8);

impl Zoom {
    pub const FINEST: Self = Self(0);
    pub const WIDEST: Self = Self(4);
    pub const STEP: i32 = 4;

    /// Along a dot's side.
    pub const fn cells(self) -> i32 {
        Self::STEP.pow(self.0 as u32 + 1)
    }

    pub fn finer(self) -> Option<Self> {
        self.0.checked_sub(1).map(Self)
    }

    pub fn wider(self) -> Option<Self> {
        (self < Self::WIDEST).then_some(Self(self.0 + 1))
    }

    /// The column and row of the dot that a cell is in.
    pub fn dot_of(self, point: Point) -> (i32, i32) {
        (point.x().div_euclid(self.cells()), point.y().div_euclid(self.cells()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MapRequest {
    pub world: WorldNumber,
    pub zoom: Zoom,
    pub middle: Point,
    /// In dots.
    pub width: u8,
    pub height: u8,
}

impl MapRequest {
    /// The column and row of the dot at the top left.
    pub fn corner(&self) -> (i32, i32) {
        let (x, y) = self.zoom.dot_of(self.middle);
        (x - i32::from(self.width / 2), y - i32::from(self.height / 2))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MapDot {
    /// How much of it is cleared, up to `FULL`. It is 0 only if nothing is.
    pub fill: u8,
    /// Of the player who has cleared most there.
    pub colour: Option<u8>,
}

impl MapDot {
    pub const FULL: u8 = 16;
}

#[derive(Debug)]
pub struct WorldMap {
    pub request: MapRequest,
    /// In reading order.
    pub dots: Vec<MapDot>,
    /// Those who have cleared most of it, with their colours.
    pub clearers: Vec<(Name, u8)>,
    /// Who has cleared most in its middle dot.
    pub at_middle: Option<Name>,
    pub totals: WorldTotals,
}

impl WorldMap {
    /// By the column and row that `Zoom::dot_of` gives.
    pub fn dot(&self, x: i32, y: i32) -> Option<MapDot> {
        let (left, top) = self.request.corner();
        let column = u8::try_from(x - left).ok().filter(|&column| column < self.request.width)?;
        let row = u8::try_from(y - top).ok()?;
        let index = usize::from(row) * usize::from(self.request.width) + usize::from(column);
        self.dots.get(index).copied()
    }
}
