//! The map's dots, and the sheets in which they are stored.

use std::collections::{BTreeMap, BTreeSet, btree_map::Entry};

use super::records::{Sheet, SheetDot};
use crate::{
    cabinet::world::{Point, Region},
    store::{
        Result, WorldNumber, Zoom,
        operations::{RecordKey, Txn},
    },
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct DotId {
    pub zoom: Zoom,
    pub x: i32,
    pub y: i32,
}

impl DotId {
    pub fn of(zoom: Zoom, point: Point) -> Self {
        let (x, y) = zoom.dot_of(point);
        Self { zoom, x, y }
    }

    fn sheet(self) -> (Zoom, (i32, i32)) {
        (self.zoom, (self.x.div_euclid(Sheet::SIDE), self.y.div_euclid(Sheet::SIDE)))
    }

    fn index(self) -> usize {
        (self.y.rem_euclid(Sheet::SIDE) * Sheet::SIDE + self.x.rem_euclid(Sheet::SIDE)) as usize
    }

    pub fn region(self) -> Region {
        let side = self.zoom.cells();
        let cell = |dot: i32| i64::from(dot) * i64::from(side);
        Region {
            corner: Point::new(cell(self.x), cell(self.y)),
            width: side as u16,
            height: side as u16,
        }
    }

    pub fn parent(self) -> Option<Self> {
        let zoom = self.zoom.wider()?;
        Some(Self { zoom, x: self.x.div_euclid(Zoom::STEP), y: self.y.div_euclid(Zoom::STEP) })
    }

    /// None at the finest zoom.
    pub fn children(self) -> impl Iterator<Item = Self> {
        let corner = self.zoom.finer().map(|zoom| Self {
            zoom,
            x: self.x * Zoom::STEP,
            y: self.y * Zoom::STEP,
        });
        corner.into_iter().flat_map(|corner| corner.rectangle(Zoom::STEP, Zoom::STEP))
    }

    /// With this one at its top left, in reading order.
    pub fn rectangle(self, width: i32, height: i32) -> impl Iterator<Item = Self> + Clone {
        let row = move |y: i32| (self.x..self.x + width).map(move |x| Self { x, y, ..self });
        (self.y..self.y + height).flat_map(row)
    }
}

/// The sheets that one operation has read.
pub struct Atlas {
    world: WorldNumber,
    sheets: BTreeMap<(Zoom, (i32, i32)), Sheet>,
    changed: BTreeSet<(Zoom, (i32, i32))>,
}

impl Atlas {
    pub fn new(world: WorldNumber) -> Self {
        Self { world, sheets: BTreeMap::new(), changed: BTreeSet::new() }
    }

    pub fn prefetch(&self, txn: &Txn, dots: impl Iterator<Item = DotId>) -> Result<()> {
        let sheets: BTreeSet<(Zoom, (i32, i32))> = dots.map(DotId::sheet).collect();
        txn.prefetch(sheets.into_iter().map(|(zoom, at)| RecordKey::sheet(self.world, zoom, at)))
    }

    pub fn dot(&mut self, txn: &mut Txn, id: DotId) -> Result<&mut SheetDot> {
        let (zoom, at) = id.sheet();
        let sheet = match self.sheets.entry((zoom, at)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unread) => {
                let stored = txn.get(&RecordKey::sheet(self.world, zoom, at))?;
                unread.insert(stored.unwrap_or_else(|| Sheet::blank(at)))
            }
        };
        Ok(&mut sheet.dots[id.index()])
    }

    /// Gives the dot of the next zoom that has to follow, if this one has changed.
    pub fn set(&mut self, txn: &mut Txn, id: DotId, new: SheetDot) -> Result<Option<DotId>> {
        if std::mem::replace(self.dot(txn, id)?, new) == new {
            return Ok(None);
        }
        self.changed.insert(id.sheet());
        Ok(id.parent())
    }

    pub fn write(self, txn: &mut Txn) {
        for (&(zoom, at), sheet) in self.sheets.iter().filter(|(id, _)| self.changed.contains(id)) {
            txn.put(RecordKey::sheet(self.world, zoom, at), sheet);
        }
    }
}
