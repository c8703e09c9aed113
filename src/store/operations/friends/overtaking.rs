//! Telling players that somebody has passed them.

use jiff::Timestamp;

use super::{
    circles::{self, Relation},
    notes,
};
use crate::{
    cabinet::{LeaderboardId, Measure},
    friends::{Contest, Subject},
    leaderboards::{Category, Period},
    players::PlayerId,
    referee::Finished,
    store::{
        Result,
        operations::{RecordKey, Txn, ladders},
    },
};

/// So that a much followed player's result costs no more than this many reads.
const MOST_FOLLOWERS_TOLD: usize = 200;

/// Tells the record's holder and the player's followers, if the game passes their best and the
/// player's earlier best did not. It has to be called before the game is entered.
pub fn tell_those_passed(txn: &mut Txn, own: PlayerId, game: &Finished) -> Result<()> {
    let Some(result) = game.unbroken_result() else { return Ok(()) };
    let Some(board) = game.leaderboards.first() else { return Ok(()) };
    let measure = game.measure;
    if measure == Measure::Rating {
        return Ok(());
    }
    let order = measure.order(result);
    let earlier = best_of(txn, own, board, game)?.unwrap_or(u32::MAX);
    if earlier <= order {
        return Ok(());
    }

    // A daily's lead changes hands all day, and is no record.
    let leader = if game.is_daily() { None } else { ladders::leader(txn, board)? };
    let mut others = Relation::Follows.holders(txn, own, MOST_FOLLOWERS_TOLD)?;
    others.retain(|&other| Some(other) != leader);
    others.extend(leader.filter(|&leader| leader != own));
    for list in lists_of(board, game) {
        let best =
            |&other: &PlayerId| RecordKey::best(other, &list, Category::Unbroken, Period::All);
        txn.prefetch(others.iter().map(best))?;
    }
    for other in others {
        let Some(theirs) = best_of(txn, other, board, game)? else { continue };
        let yours = measure.order(theirs);
        let is_passed = order < theirs && theirs <= earlier && measure.is_achievement(yours);
        if !is_passed || circles::is_barred(txn, own, other)? {
            continue;
        }
        let contest = Contest { level: game.level.clone(), measure, yours, theirs: Some(result) };
        let subject = if Some(other) == leader {
            Subject::RecordLost(contest)
        } else {
            Subject::Overtaken(contest)
        };
        notes::leave_note(txn, own, other, subject, Timestamp::now())?;
    }
    Ok(())
}

fn lists_of(board: &LeaderboardId, game: &Finished) -> Vec<LeaderboardId> {
    let newcomers = game.is_daily().then(|| board.for_newcomers());
    [board.clone()].into_iter().chain(newcomers).collect()
}

fn best_of(
    txn: &mut Txn,
    player: PlayerId,
    board: &LeaderboardId,
    game: &Finished,
) -> Result<Option<u32>> {
    for list in lists_of(board, game) {
        if let Some(order) = ladders::best_order(txn, player, &list)? {
            return Ok(Some(order));
        }
    }
    Ok(None)
}
