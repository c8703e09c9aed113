//! The map, which is kept drawn at every zoom, so that reading it costs what is shown.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use super::{
    atlas::{Atlas, DotId},
    records::SheetDot,
};
use crate::{
    cabinet::world::ChunkId,
    players::{Name, PlayerId},
    store::{
        MapDot, MapRequest, Result, WorldMap, WorldSave, WorldTotals, Zoom,
        operations::{RecordKey, Txn, players},
    },
};

const NAMED_CLEARERS: usize = 8;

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
