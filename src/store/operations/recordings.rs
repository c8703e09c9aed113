//! A finished game with its moves, for a replay.

use super::{keys::RecordKey, logs, match_lookup, players, results, txn::Txn};
use crate::{
    cabinet::Entry,
    referee::GameId,
    store::{Result, payloads::Recording},
};

pub fn find_recording(txn: &mut Txn, id: GameId) -> Result<Option<Recording>> {
    let Some((player, game)) = results::published_game(txn, id)? else { return Ok(None) };
    let played = match game.match_id() {
        Some(id) => match_lookup::find_match(txn, id)?,
        None => None,
    };
    let has_log = played.is_some() || txn.has_any(&RecordKey::log(id))?;
    Ok(players::find_player(txn, player)?.map(|player| Recording {
        player: player.name,
        game,
        played,
        has_log,
    }))
}

/// Empty unless the game is finished.
pub fn finished_log(txn: &mut Txn, id: GameId) -> Result<Vec<Entry>> {
    let Some((_, game)) = results::published_game(txn, id)? else { return Ok(Vec::new()) };
    match game.match_id() {
        Some(id) => {
            Ok(match_lookup::find_match(txn, id)?.map(|played| played.log).unwrap_or_default())
        }
        None => logs::read_log(txn, id),
    }
}
