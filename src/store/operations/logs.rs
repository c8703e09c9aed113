//! The moves of a game for one, in chunks.

use super::{keys::RecordKey, txn::Txn};
use crate::{cabinet::Entry, referee::GameId, store::Result};

/// Keeps values small: sled puts large ones in files of their own, which it never syncs.
const CHUNK: usize = 512;

pub fn append(txn: &mut Txn, game: GameId, from: usize, entries: &[Entry]) {
    for (index, chunk) in entries.chunks(CHUNK).enumerate() {
        txn.put(RecordKey::chunk(game, from + index * CHUNK), &chunk.to_vec());
    }
}

pub fn read_log(txn: &mut Txn, game: GameId) -> Result<Vec<Entry>> {
    Ok(txn.all::<Vec<Entry>>(&RecordKey::log(game))?.concat())
}
