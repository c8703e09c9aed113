//! Entering results on the ladders that earlier releases do not write.

use std::ops::Range;

use jiff::Timestamp;

use super::{
    keys::RecordKey, ladders::offer, records::BestV1 as Best, results, tree::Order, txn::Txn,
};
use crate::{
    cabinet::Leaderboard,
    leaderboards::{Category, Period},
    players::PlayerId,
    referee::GameId,
    store::Result,
};

/// Lists some unbroken bests among all games too, which the first release did not do for a
/// game that ranks by score. Returns where to go on, unless that was the last.
pub fn list_among_all(
    txn: &mut Txn,
    board: &Leaderboard,
    from: Option<RecordKey>,
) -> Result<Option<RecordKey>> {
    const PLAYERS_AT_ONCE: usize = 100;
    let ladder = RecordKey::ladder(&board.id, Category::Unbroken, Period::All, 0);
    let range = from.unwrap_or_else(|| ladder.clone())..ladder.end();
    let mut rungs = txn.keys(range.clone(), Order::Rising, PLAYERS_AT_ONCE + 1)?;
    let games: Vec<GameId> = txn.scan(range, Order::Rising, PLAYERS_AT_ONCE)?;
    txn.prefetch(games.iter().map(|&game| RecordKey::game(game)))?;
    let mut places = Vec::new();
    for game in games {
        if let Some((player, _)) = results::find_game(txn, game)? {
            places.extend(Period::ALL.map(|period| (player, period)));
        }
    }
    let keys = |&(player, period): &(PlayerId, Period)| {
        [Category::Unbroken, Category::All]
            .map(|view| RecordKey::best(player, &board.id, view, period))
    };
    txn.prefetch(places.iter().flat_map(keys))?;
    for place @ &(_, period) in &places {
        let [unbroken, all] = keys(place);
        if let Some(best) = txn.get::<Best>(&unbroken)? {
            let number = period.number(best.ended_at());
            let RecordKey(ladder) = RecordKey::ladder(&board.id, Category::All, period, number);
            offer(txn, all, Best { ladder, ..best }, board.measure)?;
        }
    }
    Ok(if rungs.len() > PLAYERS_AT_ONCE { rungs.pop() } else { None })
}

/// A rung for each player who has a result in a view since that day began: the ladders of a later
/// day take over from those of an earlier one.
pub fn rungs_since(board: &Leaderboard, view: Category, since: Timestamp) -> Range<RecordKey> {
    let ladder = |day: u32| RecordKey::ladder(&board.id, view, Period::Today, day);
    ladder(Period::Today.number(since))..ladder(u32::MAX)
}

/// Puts the results of some of these rungs' players on the month's ladder. Gives the rest.
pub fn list_by_month(
    txn: &mut Txn,
    board: &Leaderboard,
    view: Category,
    since: Timestamp,
    rungs: Range<RecordKey>,
) -> Result<Option<Range<RecordKey>>> {
    const PLAYERS_AT_ONCE: usize = 10;
    let mut keys = txn.keys(rungs.clone(), Order::Rising, PLAYERS_AT_ONCE + 1)?;
    for game in txn.scan::<GameId>(rungs.clone(), Order::Rising, PLAYERS_AT_ONCE)? {
        let Some((player, _)) = results::find_game(txn, game)? else { continue };
        for game in results::games_since(txn, player, since)? {
            if let Some(result) = game.result()
                && game.leaderboards.contains(&board.id)
                && Category::listing(&game).contains(&view)
            {
                let order = game.measure.order(result);
                let best = Best::new(&game, order, &board.id, view, Period::Month);
                let key = RecordKey::best(player, &board.id, view, Period::Month);
                offer(txn, key, best, game.measure)?;
            }
        }
    }
    let next = if keys.len() > PLAYERS_AT_ONCE { keys.pop() } else { None };
    Ok(next.map(|next| next..rungs.end))
}
