//! Places in a world. Every one is kept far enough inside an `i32` for any sum of it and a size.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::cabinet::refusal::Refusal;

/// A cell. `x` grows to the right and `y` downwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "(i64, i64)", into = "(i64, i64)")]
pub struct Point {
    x: i32,
    y: i32,
}

impl Point {
    pub const ORIGIN: Self = Self { x: 0, y: 0 };
    /// From the origin, along either axis. Land grows outwards, so it would take years to get there.
    pub const FARTHEST: i64 = 1_000_000_000;

    /// Clamps each coordinate to `FARTHEST`.
    pub fn new(x: i64, y: i64) -> Self {
        let bounded = |value: i64| value.clamp(-Self::FARTHEST, Self::FARTHEST) as i32;
        Self { x: bounded(x), y: bounded(y) }
    }

    /// As a player types it.
    pub fn read(x: &str, y: &str) -> Result<Self, Refusal> {
        let read = |text: &str| {
            let value: Option<i64> = text.replace('\u{2212}', "-").parse().ok();
            value.filter(|value| (-Self::FARTHEST..=Self::FARTHEST).contains(value)).ok_or_else(
                || {
                    Refusal::new(format!(
                        "X and Y are whole numbers from -{0} to {0}.",
                        Self::FARTHEST
                    ))
                },
            )
        };
        Ok(Self::new(read(x)?, read(y)?))
    }

    pub fn x(self) -> i32 {
        self.x
    }

    pub fn y(self) -> i32 {
        self.y
    }

    pub fn offset(self, dx: i32, dy: i32) -> Self {
        Self::new(i64::from(self.x) + i64::from(dx), i64::from(self.y) + i64::from(dy))
    }

    /// The offset that leads from `other` to this one.
    pub fn relative_to(self, other: Self) -> (i32, i32) {
        (self.x - other.x, self.y - other.y)
    }

    pub fn neighbours(self) -> impl Iterator<Item = Self> + Clone {
        const AROUND: [(i32, i32); 8] =
            [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
        AROUND.into_iter().map(move |(dx, dy)| self.offset(dx, dy))
    }

    pub fn distance_squared(self, other: Self) -> u64 {
        let square = |length: u32| u64::from(length).pow(2);
        square(self.x.abs_diff(other.x)) + square(self.y.abs_diff(other.y))
    }

    pub fn chunk(self) -> ChunkId {
        ChunkId { x: self.x.div_euclid(ChunkId::SIDE), y: self.y.div_euclid(ChunkId::SIDE) }
    }

    /// Its place in its chunk, in reading order.
    pub fn index(self) -> usize {
        (self.y.rem_euclid(ChunkId::SIDE) * ChunkId::SIDE + self.x.rem_euclid(ChunkId::SIDE))
            as usize
    }
}

impl From<(i64, i64)> for Point {
    fn from((x, y): (i64, i64)) -> Self {
        Self::new(x, y)
    }
}

impl From<Point> for (i64, i64) {
    fn from(point: Point) -> Self {
        (point.x.into(), point.y.into())
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.x, self.y)
    }
}

/// A square of cells that is loaded and stored as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ChunkId {
    pub x: i32,
    pub y: i32,
}

impl ChunkId {
    /// Part of the store's format.
    pub const SIDE: i32 = 32;
    pub const CELLS: usize = (Self::SIDE * Self::SIDE) as usize;

    pub fn region(self) -> Region {
        let side = i64::from(Self::SIDE);
        let corner = Point::new(i64::from(self.x) * side, i64::from(self.y) * side);
        Region { corner, width: Self::SIDE as u16, height: Self::SIDE as u16 }
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Region {
    /// At the top left.
    pub corner: Point,
    pub width: u16,
    pub height: u16,
}

impl Region {
    pub fn centred(middle: Point, width: u16, height: u16) -> Self {
        let corner = middle.offset(-i32::from(width / 2), -i32::from(height / 2));
        Self { corner, width, height }
    }

    /// The cells within so many of a king's moves.
    pub fn around(middle: Point, reach: u16) -> Self {
        Self { corner: middle, width: 1, height: 1 }.widened(reach)
    }

    pub fn widened(self, margin: u16) -> Self {
        Self {
            corner: self.corner.offset(-i32::from(margin), -i32::from(margin)),
            width: self.width.saturating_add(2 * margin),
            height: self.height.saturating_add(2 * margin),
        }
    }

    pub fn middle(self) -> Point {
        self.corner.offset((self.width / 2).into(), (self.height / 2).into())
    }

    /// The cell at the bottom right.
    fn last(self) -> Point {
        self.corner.offset(i32::from(self.width.max(1)) - 1, i32::from(self.height.max(1)) - 1)
    }

    pub fn contains(self, point: Point) -> bool {
        let (x, y) = point.relative_to(self.corner);
        (0..self.width.into()).contains(&x) && (0..self.height.into()).contains(&y)
    }

    /// Its cell that is nearest to a point.
    pub fn nearest(self, point: Point) -> Point {
        let last = self.last();
        Point { x: point.x.clamp(self.corner.x, last.x), y: point.y.clamp(self.corner.y, last.y) }
    }

    pub fn row(self, y: u16) -> impl Iterator<Item = Point> + Clone {
        (0..self.width).map(move |x| self.corner.offset(x.into(), y.into()))
    }

    /// In reading order.
    pub fn points(self) -> impl Iterator<Item = Point> + Clone {
        (0..self.height).flat_map(move |y| self.row(y))
    }

    /// The chunks that it overlaps.
    pub fn chunks(self) -> impl Iterator<Item = ChunkId> + Clone {
        let first = self.corner.chunk();
        let last = self.last().chunk();
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| ChunkId { x, y }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chunk_has_its_cells_in_order_on_every_side_of_the_origin() {
        for point in [Point::ORIGIN, Point::new(-1, -1), Point::new(-32, 33), Point::new(31, -33)] {
            let region = point.chunk().region();
            assert_eq!(region.points().nth(point.index()), Some(point));
            assert_eq!(region.chunks().collect::<Vec<_>>(), [point.chunk()]);
        }
    }

    #[test]
    fn nothing_overflows_at_the_farthest_corners() {
        let corners = [Point::new(i64::MIN, i64::MIN), Point::new(i64::MAX, i64::MAX)];
        assert_eq!(corners[0].distance_squared(corners[1]), 8 * 10_u64.pow(18));
        for (corner, other) in corners.into_iter().zip(corners.into_iter().rev()) {
            let region = Region::around(corner, 100);
            assert!(region.contains(corner) && !region.contains(other));
            assert!(region.contains(region.nearest(other)) && region.chunks().count() <= 64);
            assert!(region.contains(corner.offset(corner.x(), corner.y())));
        }
        for text in ["1000000001", "-9223372036854775808", "99999999999999999999", "1.5", ""] {
            assert!(Point::read(text, "0").is_err(), "{text}");
        }
        assert_eq!(Point::read("\u{2212}3", "+4"), Ok(Point::new(-3, 4)));
    }
}
