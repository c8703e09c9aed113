//! Awarding badges. They are derived from a player's results, like the tallies.

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{
    keys::{RecordKey, Shelf},
    ladders,
    records::Record,
    results,
    txn::Txn,
};
use crate::{
    cabinet::LevelId,
    players::{Award, PlayerId, Tally},
    referee::{Finished, GameId},
    store::Result,
};

/// Of a player who played before there were badges, so many games count besides their bests.
const GAMES_LOOKED_BACK: usize = 200;

#[derive(Serialize, Deserialize)]
pub struct AwardV1 {
    badge: String,
    game: u64,
    at_ms: i64,
}

impl Record for Vec<Award> {
    type Stored = Vec<AwardV1>;

    fn store(&self) -> Vec<AwardV1> {
        let store = |award: &Award| AwardV1 {
            badge: award.badge.clone(),
            game: award.game.0,
            at_ms: award.at.as_millisecond(),
        };
        self.iter().map(store).collect()
    }

    fn restore(stored: Vec<AwardV1>) -> Option<Self> {
        let restore = |AwardV1 { badge, game, at_ms }| {
            Some(Award { badge, game: GameId(game), at: Timestamp::from_millisecond(at_ms).ok()? })
        };
        stored.into_iter().map(restore).collect()
    }
}

pub fn key(player: PlayerId) -> RecordKey {
    RecordKey::shelf(player, Shelf::Awards)
}

fn add_new(held: &mut Vec<Award>, earned: Vec<Award>) {
    for award in earned {
        if held.iter().all(|own| own.badge != award.badge) {
            held.push(award);
        }
    }
}

/// The oldest first.
pub fn read_awards(txn: &mut Txn, player: PlayerId) -> Result<Vec<Award>> {
    match txn.get(&key(player))? {
        Some(held) => Ok(held),
        None => earned_in_the_past(txn, player),
    }
}

fn earned_in_the_past(txn: &mut Txn, player: PlayerId) -> Result<Vec<Award>> {
    let mut earned = Vec::new();
    for standing in ladders::read_standings(txn, player)? {
        if let Some((_, best)) = results::find_game(txn, standing.game)? {
            earned.extend(Award::earned_by(&best, 1));
        }
    }
    let mut tallies: BTreeMap<LevelId, Tally> = BTreeMap::new();
    for game in results::read_history(txn, player, None, GAMES_LOOKED_BACK)?.iter().rev() {
        let tally = tallies.entry(game.level.clone()).or_default();
        tally.add(game);
        earned.extend(Award::earned_by(game, tally.streak));
    }
    earned.sort_by_key(|award| award.at);
    let mut held = Vec::new();
    add_new(&mut held, earned);
    Ok(held)
}

/// `streak` is the wins in a row at the game's level, itself included.
pub fn award_badges(txn: &mut Txn, player: PlayerId, game: &Finished, streak: u32) -> Result<()> {
    let earned = Award::earned_by(game, streak);
    if earned.is_empty() {
        return Ok(());
    }
    let stored: Option<Vec<Award>> = txn.get(&key(player))?;
    let mut held = match &stored {
        Some(held) => held.clone(),
        None => earned_in_the_past(txn, player)?,
    };
    add_new(&mut held, earned);
    if stored.as_ref() != Some(&held) {
        txn.put(key(player), &held);
    }
    Ok(())
}

/// For a merge that a release without badges has made.
pub fn hand_over_awards(txn: &mut Txn, from: PlayerId, to: PlayerId) -> Result<()> {
    let Some(earned) = txn.get(&key(from))? else { return Ok(()) };
    let mut held = read_awards(txn, to)?;
    add_new(&mut held, earned);
    txn.put(key(to), &held);
    Ok(())
}
