//! The map, which is kept drawn at every zoom, so that reading it costs what is shown. It also
//! marks where a move is certain, so that finding one costs a few steps from the widest zoom down.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, BinaryHeap, btree_map::Entry},
};

use super::records::{Sheet, SheetDot};
use crate::{
    cabinet::world::{ChunkId, Point, Region},
    players::{Name, PlayerId},
    store::{
        Result,
        operations::{Order, RecordKey, Txn, players},
        world_payloads::{MapDot, MapRequest, WorldMap, WorldNumber, WorldSave, WorldTotals, Zoom},
    },
};

const NAMED_CLEARERS: usize = 8;
const EDGES_WANTED: usize = 4;
/// Each has 16,384 cells to its side.
const MOST_WIDEST_SHEETS: usize = 256;
const MOST_STEPS: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct DotId {
    zoom: Zoom,
    x: i32,
    y: i32,
}

impl DotId {
    fn of(zoom: Zoom, point: Point) -> Self {
        let (x, y) = zoom.dot_of(point);
        Self { zoom, x, y }
    }

    fn sheet(self) -> (Zoom, (i32, i32)) {
        (self.zoom, (self.x.div_euclid(Sheet::SIDE), self.y.div_euclid(Sheet::SIDE)))
    }

    fn index(self) -> usize {
        (self.y.rem_euclid(Sheet::SIDE) * Sheet::SIDE + self.x.rem_euclid(Sheet::SIDE)) as usize
    }

    fn region(self) -> Region {
        let side = self.zoom.cells();
        let cell = |dot: i32| i64::from(dot) * i64::from(side);
        Region {
            corner: Point::new(cell(self.x), cell(self.y)),
            width: side as u16,
            height: side as u16,
        }
    }

    fn parent(self) -> Option<Self> {
        let zoom = self.zoom.wider()?;
        Some(Self { zoom, x: self.x.div_euclid(Zoom::STEP), y: self.y.div_euclid(Zoom::STEP) })
    }

    /// None at the finest zoom.
    fn children(self) -> impl Iterator<Item = Self> {
        let corner = self.zoom.finer().map(|zoom| Self {
            zoom,
            x: self.x * Zoom::STEP,
            y: self.y * Zoom::STEP,
        });
        corner.into_iter().flat_map(|corner| corner.rectangle(Zoom::STEP, Zoom::STEP))
    }

    /// With this one at its top left, in reading order.
    fn rectangle(self, width: i32, height: i32) -> impl Iterator<Item = Self> + Clone {
        let row = move |y: i32| (self.x..self.x + width).map(move |x| Self { x, y, ..self });
        (self.y..self.y + height).flat_map(row)
    }
}

/// The sheets that one operation has read.
struct Atlas {
    world: WorldNumber,
    sheets: BTreeMap<(Zoom, (i32, i32)), Sheet>,
    changed: BTreeSet<(Zoom, (i32, i32))>,
}

impl Atlas {
    fn new(world: WorldNumber) -> Self {
        Self { world, sheets: BTreeMap::new(), changed: BTreeSet::new() }
    }

    fn prefetch(&self, txn: &Txn, dots: impl Iterator<Item = DotId>) -> Result<()> {
        let sheets: BTreeSet<(Zoom, (i32, i32))> = dots.map(DotId::sheet).collect();
        txn.prefetch(sheets.into_iter().map(|(zoom, at)| RecordKey::sheet(self.world, zoom, at)))
    }

    fn dot(&mut self, txn: &mut Txn, id: DotId) -> Result<&mut SheetDot> {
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
    fn set(&mut self, txn: &mut Txn, id: DotId, new: SheetDot) -> Result<Option<DotId>> {
        if std::mem::replace(self.dot(txn, id)?, new) == new {
            return Ok(None);
        }
        self.changed.insert(id.sheet());
        Ok(id.parent())
    }

    fn write(self, txn: &mut Txn) {
        for (&(zoom, at), sheet) in self.sheets.iter().filter(|(id, _)| self.changed.contains(id)) {
            txn.put(RecordKey::sheet(self.world, zoom, at), sheet);
        }
    }
}

/// The clearers of these dots, those who have cleared most first.
fn ranked_clearers(dots: &[SheetDot]) -> Vec<PlayerId> {
    let mut shares: BTreeMap<PlayerId, u32> = BTreeMap::new();
    for dot in dots {
        if let Some(clearer) = dot.clearer {
            *shares.entry(clearer).or_default() += u32::from(dot.fill);
        }
    }
    let mut ranked: Vec<(PlayerId, u32)> = shares.into_iter().collect();
    ranked.sort_by_key(|&(_, share)| Reverse(share));
    ranked.into_iter().map(|(clearer, _)| clearer).collect()
}

fn summed_up(children: &[SheetDot]) -> SheetDot {
    let fill: usize = children.iter().map(|child| usize::from(child.fill)).sum();
    SheetDot {
        fill: fill.div_ceil(children.len().max(1)) as u8,
        clearer: ranked_clearers(children).first().copied(),
        has_edge: children.iter().any(|child| child.has_edge),
    }
}

/// A dot of the finest zoom belongs to whoever played there first.
pub fn redraw(txn: &mut Txn, save: &WorldSave) -> Result<()> {
    const SIDE: i32 = ChunkId::SIDE / Zoom::FINEST.cells();
    let corner_of = |chunk: ChunkId| DotId::of(Zoom::FINEST, chunk.region().corner);
    let mut atlas = Atlas::new(save.world);
    let corners = save.surveys.iter().map(|survey| corner_of(survey.chunk));
    atlas.prefetch(
        txn,
        corners.flat_map(|dot| std::iter::successors(Some(dot), |dot| dot.parent())),
    )?;

    // Ordered by zoom, so that each is summed up after all its children.
    let mut stale: BTreeSet<DotId> = BTreeSet::new();
    for &(point, player) in &save.clearers {
        let id = DotId::of(Zoom::FINEST, point);
        let old = *atlas.dot(txn, id)?;
        stale.extend(atlas.set(
            txn,
            id,
            SheetDot { clearer: old.clearer.or(Some(player)), ..old },
        )?);
    }
    for survey in &save.surveys {
        let edge = survey.edge.map(|edge| DotId::of(Zoom::FINEST, edge));
        for (id, &fill) in corner_of(survey.chunk).rectangle(SIDE, SIDE).zip(&survey.cleared) {
            let new = SheetDot { fill, has_edge: edge == Some(id), ..*atlas.dot(txn, id)? };
            stale.extend(atlas.set(txn, id, new)?);
        }
    }
    while let Some(id) = stale.pop_first() {
        let children: Vec<SheetDot> =
            id.children().map(|child| atlas.dot(txn, child).copied()).collect::<Result<_>>()?;
        stale.extend(atlas.set(txn, id, summed_up(&children))?);
    }
    atlas.write(txn);
    Ok(())
}

fn name_of(txn: &mut Txn, player: PlayerId) -> Result<Option<Name>> {
    Ok(players::successor(txn, player)?.map(|found| found.name))
}

pub fn read_map(txn: &mut Txn, request: MapRequest, totals: WorldTotals) -> Result<WorldMap> {
    let (x, y) = request.corner();
    let ids =
        DotId { zoom: request.zoom, x, y }.rectangle(request.width.into(), request.height.into());
    let mut atlas = Atlas::new(request.world);
    atlas.prefetch(txn, ids.clone())?;
    let dots: Vec<SheetDot> = ids.map(|id| atlas.dot(txn, id).copied()).collect::<Result<_>>()?;

    let mut leading = ranked_clearers(&dots);
    leading.truncate(NAMED_CLEARERS);
    txn.prefetch(leading.iter().map(|&player| RecordKey::player(player)))?;
    let mut clearers = Vec::new();
    for player in leading {
        clearers.extend(name_of(txn, player)?.map(|name| (name, player.colour())));
    }
    let at_middle = match atlas.dot(txn, DotId::of(request.zoom, request.middle))?.clearer {
        Some(player) => name_of(txn, player)?,
        None => None,
    };
    let shown =
        |dot: &SheetDot| MapDot { fill: dot.fill, colour: dot.clearer.map(PlayerId::colour) };
    Ok(WorldMap { request, dots: dots.iter().map(shown).collect(), clearers, at_middle, totals })
}

/// Places at which a move was certain at the last save, the nearest first.
pub fn nearest_edges(txn: &mut Txn, world: WorldNumber, from: Point) -> Result<Vec<Point>> {
    let by_distance = |id: DotId| Reverse((id.region().nearest(from).distance_squared(from), id));
    let mut waiting = BinaryHeap::new();
    let widest = RecordKey::sheets(world, Zoom::WIDEST).family();
    for sheet in txn.scan::<Sheet>(widest, Order::Rising, MOST_WIDEST_SHEETS)? {
        let (x, y) = sheet.at;
        let corner = DotId { zoom: Zoom::WIDEST, x: x * Sheet::SIDE, y: y * Sheet::SIDE };
        let dots = corner.rectangle(Sheet::SIDE, Sheet::SIDE).zip(&sheet.dots);
        waiting.extend(dots.filter(|(_, dot)| dot.has_edge).map(|(id, _)| by_distance(id)));
    }
    let mut atlas = Atlas::new(world);
    let mut edges = Vec::new();
    for _ in 0..MOST_STEPS {
        let Some(Reverse((_, id))) = waiting.pop().filter(|_| edges.len() < EDGES_WANTED) else {
            break;
        };
        if id.zoom == Zoom::FINEST {
            edges.push(id.region().middle());
        }
        for child in id.children() {
            if atlas.dot(txn, child)?.has_edge {
                waiting.push(by_distance(child));
            }
        }
    }
    Ok(edges)
}
