//! Finding where a move is certain, in a few steps from the map's widest zoom down.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{
    atlas::{Atlas, DotId},
    records::Sheet,
};
use crate::{
    cabinet::world::Point,
    store::{
        Result, WorldNumber, Zoom,
        operations::{Order, RecordKey, Txn},
    },
};

const EDGES_WANTED: usize = 4;
/// Each has 16,384 cells to its side.
const MOST_WIDEST_SHEETS: usize = 256;
const MOST_STEPS: usize = 200;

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
        if edges.len() == EDGES_WANTED {
            break;
        }
        let Some(Reverse((_, id))) = waiting.pop() else { break };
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
