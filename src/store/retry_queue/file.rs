//! The file of waiting writes: a line with its version, bincode of the types here, and the SHA-256
//! of both. Players, games, saves and moves are in it as the store's own records.

use std::sync::Arc;

use anyhow::{Context, ensure};
use bincode::config;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::write::{NodeWrite, Write};
use crate::{
    cabinet::Entry,
    players::{Player, PlayerId},
    referee::{Finished, GameId, Save},
    store::{
        Progress, RoomResults, SavedRoom,
        lease::{Lease, NodeId},
        operations::Record,
    },
};

const FIRST_LINE: &[u8] = b"ssh-arcade waiting 1\n";
const LARGEST_FILE: usize = 1 << 31;
/// A record has a largest size too.
const MOVES_IN_A_RECORD: usize = 512;

type Encoded = Vec<u8>;

#[derive(Serialize, Deserialize)]
enum WriteV1 {
    Save {
        player: Encoded,
        save: Encoded,
        log: Vec<Encoded>,
        is_open: bool,
        lease: LeaseV1,
    },
    Result(ResultV1),
    Room {
        room: Encoded,
        log: Vec<Encoded>,
        held: Vec<u64>,
    },
    RoomResults {
        code: String,
        board: Option<u64>,
        games: Vec<ResultV1>,
        places: Option<Vec<usize>>,
    },
}

#[derive(Serialize, Deserialize)]
struct ResultV1 {
    player: Encoded,
    game: Encoded,
    log: Vec<Encoded>,
}

#[derive(Serialize, Deserialize)]
enum LeaseV1 {
    Held { epoch: u64 },
    Unclaimed { since_ms: i64 },
}

pub fn encode(writes: &[NodeWrite]) -> Vec<u8> {
    let stored: Vec<(i64, WriteV1)> =
        writes.iter().map(|waiting| (waiting.node.0, store(&waiting.write))).collect();
    let mut bytes = FIRST_LINE.to_vec();
    // Plain data always encodes.
    bytes.extend(bincode::serde::encode_to_vec(stored, config::standard()).unwrap_or_default());
    bytes.extend(Sha256::digest(&bytes));
    bytes
}

pub fn decode(bytes: &[u8]) -> anyhow::Result<Vec<NodeWrite>> {
    let (checked, hash) = bytes.split_last_chunk::<32>().context("it is cut short")?;
    ensure!(Sha256::digest(checked)[..] == hash[..], "its checksum is wrong");
    let body = checked.strip_prefix(FIRST_LINE).context("it is from a newer version")?;
    let config = config::standard().with_limit::<LARGEST_FILE>();
    let (stored, _): (Vec<(i64, WriteV1)>, _) = bincode::serde::decode_from_slice(body, config)?;
    let restore =
        |(node, write)| Some(NodeWrite { node: NodeId(node), write: Arc::new(restore(write)?) });
    stored.into_iter().map(restore).collect::<Option<_>>().context("it is from a newer version")
}

fn store(write: &Write) -> WriteV1 {
    match write {
        Write::Save(player, progress) => WriteV1::Save {
            player: player.encode(),
            save: (progress.save.clone(), progress.entries.len()).encode(),
            log: store_log(&progress.entries),
            is_open: progress.is_open,
            lease: match progress.lease {
                Lease::Held(epoch) => LeaseV1::Held { epoch },
                Lease::Unclaimed(since) => LeaseV1::Unclaimed { since_ms: since.as_millisecond() },
            },
        },
        Write::Result(player, game, log) => WriteV1::Result(store_result(player, game, log)),
        Write::Room(room, log) => WriteV1::Room {
            room: (room.clone(), log.len()).encode(),
            log: store_log(log),
            held: room.held.iter().map(|player| player.0).collect(),
        },
        Write::RoomResults(results) => WriteV1::RoomResults {
            code: results.code.clone(),
            board: results.board.map(|board| board.0),
            games: (results.games.iter())
                .map(|(player, game, log)| store_result(player, game, log))
                .collect(),
            places: results.places.clone(),
        },
    }
}

fn restore(write: WriteV1) -> Option<Write> {
    Some(match write {
        WriteV1::Save { player, save, log, is_open, lease } => {
            let (save, _) = <(Save, usize)>::decode(&save).ok()?;
            let lease = match lease {
                LeaseV1::Held { epoch } => Lease::Held(epoch),
                LeaseV1::Unclaimed { since_ms } => {
                    Lease::Unclaimed(Timestamp::from_millisecond(since_ms).ok()?)
                }
            };
            let progress = Progress { save, from: 0, entries: restore_log(&log)?, is_open, lease };
            Write::Save(Player::decode(&player).ok()?, progress)
        }
        WriteV1::Result(result) => {
            let (player, game, log) = restore_result(&result)?;
            Write::Result(player, game, log.to_vec())
        }
        WriteV1::Room { room, log, held } => {
            let (room, _) = <(SavedRoom, usize)>::decode(&room).ok()?;
            let held = held.into_iter().map(PlayerId).collect();
            Write::Room(SavedRoom { held, ..room }, restore_log(&log)?)
        }
        WriteV1::RoomResults { code, board, games, places } => {
            let games = games.iter().map(restore_result).collect::<Option<_>>()?;
            let board = board.map(GameId);
            Write::RoomResults(Arc::new(RoomResults { code, board, games, places }))
        }
    })
}

fn store_result(player: &Player, game: &Finished, log: &[Entry]) -> ResultV1 {
    ResultV1 {
        player: player.encode(),
        game: (player.id, game.clone()).encode(),
        log: store_log(log),
    }
}

fn restore_result(result: &ResultV1) -> Option<(Player, Finished, Arc<[Entry]>)> {
    let (_, game) = <(PlayerId, Finished)>::decode(&result.game).ok()?;
    Some((Player::decode(&result.player).ok()?, game, restore_log(&result.log)?.into()))
}

fn store_log(log: &[Entry]) -> Vec<Encoded> {
    log.chunks(MOVES_IN_A_RECORD).map(|moves| moves.to_vec().encode()).collect()
}

fn restore_log(records: &[Encoded]) -> Option<Vec<Entry>> {
    let mut log = Vec::new();
    for record in records {
        log.extend(<Vec<Entry>>::decode(record).ok()?);
    }
    Some(log)
}
