//! The worlds, who may write the current one, and its chunks.

use jiff::Timestamp;
use sha2::{Digest, Sha256};

use super::{map, records::PackedChunk, settlers};
use crate::{
    cabinet::world::{ChunkId, Gains, Point},
    store::{
        Error, NodeId, Result,
        operations::{
            Order, RecordKey, Txn,
            claims::{self, Saved},
            rooms,
        },
        world_payloads::{WorldClaim, WorldNumber, WorldSave, WorldState, WorldTotals},
    },
};

const MOST_LISTED: usize = 100;

/// The newest first.
pub fn list_worlds(txn: &mut Txn) -> Result<Vec<WorldTotals>> {
    txn.scan(RecordKey::worlds().family(), Order::Falling, MOST_LISTED)
}

pub fn find_world(txn: &mut Txn, number: WorldNumber) -> Result<Option<WorldTotals>> {
    txn.get(&RecordKey::world(number))
}

fn latest_world(txn: &mut Txn) -> Result<Option<WorldTotals>> {
    Ok(txn.scan(RecordKey::worlds().family(), Order::Falling, 1)?.pop())
}

/// Its number is one that has no land, even if a world's own record has been set aside.
fn begin_world(txn: &mut Txn, after: Option<WorldNumber>, now: Timestamp) -> Result<WorldTotals> {
    let mut number = WorldNumber(after.map_or(1, |last| last.0.saturating_add(1)));
    while number.0 < u32::MAX && txn.has_any(&RecordKey::chunks(number))? {
        number.0 += 1;
    }
    let world = WorldTotals {
        number,
        began_at: now,
        ended_at: None,
        gains: [Gains::default(); 2],
        given: 0,
        east: Point::ORIGIN,
        saves: 0,
    };
    txn.put(RecordKey::world(number), &world);
    Ok(world)
}

/// Ends the current world and gives the next, unless the request that was made at `now` has done so.
pub fn replace_world(txn: &mut Txn, now: Timestamp) -> Result<WorldTotals> {
    let Some(mut old) = latest_world(txn)? else { return begin_world(txn, None, now) };
    if old.began_at.as_millisecond() == now.as_millisecond() {
        return Ok(old);
    }
    old.ended_at.get_or_insert(now);
    txn.put(RecordKey::world(old.number), &old);
    begin_world(txn, Some(old.number), now)
}

/// Makes this node the owner, unless another is that is not known to be `dead`.
pub fn claim_world(txn: &mut Txn, node: NodeId, dead: Option<NodeId>) -> Result<WorldClaim> {
    let holder = claims::find_holder(txn, &RecordKey::worlds())?;
    if ![Some(NodeId::ALONE), Some(node), dead].contains(&Some(holder)) {
        return Ok(WorldClaim::HeldBy(holder));
    }
    let now = Timestamp::now();
    let lease = claims::take_claim(txn, &RecordKey::worlds(), node, now)?;
    let world = match latest_world(txn)? {
        Some(world) if world.ended_at.is_none() => world,
        ended => begin_world(txn, ended.map(|world| world.number), now)?,
    };
    let seed = Sha256::new()
        .chain_update(rooms::read_secret(txn)?)
        .chain_update(b"world")
        .chain_update(world.number.0.to_be_bytes());
    Ok(WorldClaim::Granted(world, seed.finalize().into(), lease))
}

/// `None` for a chunk that nobody has touched.
pub fn read_chunks(
    txn: &mut Txn,
    world: WorldNumber,
    ids: &[ChunkId],
) -> Result<Vec<Option<Vec<u8>>>> {
    let keys = || ids.iter().map(|&id| RecordKey::world_chunk(world, id));
    txn.prefetch(keys())?;
    keys().map(|key| Ok(txn.get(&key)?.map(|PackedChunk(bytes)| bytes))).collect()
}

/// An empty save only checks that the node still owns the world. An ended world still takes the
/// moves that were made before its owner heard of that.
pub fn save_world(txn: &mut Txn, node: NodeId, save: &WorldSave) -> Result<WorldState> {
    claims::check_lease(txn, &RecordKey::worlds(), node, save.lease, Saved::This)?;
    let mut world = find_world(txn, save.world)?.ok_or(Error::Superseded)?;
    let state = if world.ended_at.is_some() { WorldState::Ended } else { WorldState::Current };
    if save.is_empty() || save.number == world.saves {
        return Ok(state);
    }
    if save.number != world.saves.wrapping_add(1) {
        return Err(Error::Superseded);
    }
    for (id, packed) in &save.chunks {
        txn.put(RecordKey::world_chunk(save.world, *id), &PackedChunk(packed.clone()));
    }
    map::redraw(txn, save)?;
    settlers::add_shares(txn, save)?;
    for share in &save.shares {
        for (total, gains) in world.gains.iter_mut().zip(share.gains) {
            *total += gains;
        }
    }
    world.given = world.given.saturating_add(save.given);
    world.east = save.east;
    world.saves = save.number;
    txn.put(RecordKey::world(save.world), &world);
    Ok(state)
}
