//! The world's leaderboards, as pages like any other. A row's game stands for all its player's moves.

use jiff::Timestamp;

use super::{records::PeriodGains, settlers::read_settler};
use crate::{
    cabinet::{Level, Measure},
    games::catalogue,
    leaderboards::{Ladder, Medal, Page, RankedBest, Row, Scope},
    players::PlayerId,
    referee::{Finished, GameId, Marks},
    store::{
        Result,
        operations::{Order, RecordKey, Txn, friends::circles::Relation, medals, players},
        world_payloads::PlayerKind,
    },
};

/// Points change with every move, so ranks are not kept but counted, and no further than this.
const DEEPEST_RANK: usize = 1000;

struct WorldLadder<'a> {
    level: &'a Level,
    ladder: &'a Ladder,
    now: Timestamp,
    worn: Vec<Medal>,
}

impl WorldLadder<'_> {
    fn kind(&self) -> PlayerKind {
        PlayerKind::listed_in(self.ladder.view)
    }

    fn key(&self) -> RecordKey {
        let period = self.ladder.period;
        RecordKey::world_ladder(self.kind(), period, period.number(self.now))
    }

    /// With when the player last moved. `None` if they are not on this ladder.
    fn gains_of(
        &self,
        txn: &mut Txn,
        player: PlayerId,
    ) -> Result<Option<(PeriodGains, Timestamp)>> {
        let settler = read_settler(txn, player)?;
        let is_listed = |own: &PeriodGains| {
            own.number == own.period.number(self.now) && own.rung(player).is_some()
        };
        let own = settler.period(self.kind(), self.ladder.period).filter(is_listed);
        Ok(own.map(|own| (own, settler.played_at)))
    }

    fn rung_of(&self, txn: &mut Txn, player: PlayerId) -> Result<Option<RecordKey>> {
        Ok(self.gains_of(txn, player)?.and_then(|(own, _)| own.rung(player)))
    }

    fn row(&self, txn: &mut Txn, player: PlayerId, rank: usize) -> Result<Option<Row>> {
        let Some(found) = players::find_player(txn, player)? else { return Ok(None) };
        let Some((own, played_at)) = self.gains_of(txn, player)? else { return Ok(None) };
        let game = Finished {
            id: GameId::NONE,
            level: self.level.id.clone(),
            measure: Measure::Score,
            leaderboards: vec![self.ladder.board.clone()],
            summary: own.gains.summary(),
            marks: Marks { machine: own.kind == PlayerKind::Program, ..Marks::default() },
            ended_at: played_at,
        };
        let medal = Medal::best_place(&self.worn, player);
        Ok(Some(Row { rank: Some(rank as u32), player, name: found.name, medal, game }))
    }

    /// The viewer and those whom they follow, the best first.
    fn friends(&self, txn: &mut Txn, viewer: PlayerId) -> Result<Vec<PlayerId>> {
        let mut friends = Relation::Follows.targets(txn, viewer)?;
        friends.push(viewer);
        txn.prefetch(friends.iter().map(|&friend| RecordKey::settler(friend)))?;
        let mut ranked = Vec::new();
        for friend in friends {
            ranked.extend(self.rung_of(txn, friend)?.map(|rung| (rung, friend)));
        }
        ranked.sort();
        Ok(ranked.into_iter().map(|(_, friend)| friend).collect())
    }

    fn own_row(&self, txn: &mut Txn, viewer: PlayerId, ranked: &[PlayerId]) -> Result<Option<Row>> {
        if let Some(ahead) = ranked.iter().position(|&player| player == viewer) {
            return self.row(txn, viewer, ahead + 1);
        }
        let Some(rung) = self.rung_of(txn, viewer)? else { return Ok(None) };
        match txn.keys(self.key()..rung, Order::Rising, DEEPEST_RANK)?.len() {
            DEEPEST_RANK => Ok(None),
            ahead => self.row(txn, viewer, ahead + 1),
        }
    }
}

pub fn read_page(
    txn: &mut Txn,
    level: &Level,
    ladder: Ladder,
    limit: usize,
    viewer: Option<PlayerId>,
    now: Timestamp,
) -> Result<Page> {
    let list = WorldLadder { level, ladder: &ladder, now, worn: medals::worn_medals(txn, now)? };
    let ranked: Vec<PlayerId> = match (ladder.scope, viewer) {
        (Scope::Everybody, _) => txn.scan(list.key().family(), Order::Rising, limit)?,
        (Scope::Friends, Some(viewer)) => list.friends(txn, viewer)?,
        (Scope::Friends, None) => Vec::new(),
    };
    let shown = ranked.iter().copied().take(limit);
    txn.prefetch(shown.clone().flat_map(|id| [RecordKey::player(id), RecordKey::settler(id)]))?;
    let mut rows = Vec::new();
    for (ahead, player) in shown.enumerate() {
        rows.extend(list.row(txn, player, ahead + 1)?);
    }
    let own = match viewer {
        Some(viewer) => list.own_row(txn, viewer, &ranked)?,
        None => None,
    };
    Ok(Page { ladder, rows, own })
}

/// Of all time, among people.
pub fn read_standing(txn: &mut Txn, player: PlayerId) -> Result<Option<RankedBest>> {
    let Some(level) = catalogue::world_level() else { return Ok(None) };
    let Some(board) = level.leaderboards.first() else { return Ok(None) };
    let ladder = Ladder::records(board);
    let list = WorldLadder { level, ladder: &ladder, now: Timestamp::now(), worn: Vec::new() };
    let Some(row) = list.own_row(txn, player, &[])? else { return Ok(None) };
    let best =
        |(rank, result)| RankedBest { board: board.clone(), result, rank, game: GameId::NONE };
    Ok(row.rank.zip(row.game.summary.score).map(best))
}
