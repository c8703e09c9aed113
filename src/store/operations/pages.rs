//! Reading a leaderboard.

use jiff::Timestamp;

use super::{
    friends::circles::Relation, keys::RecordKey, ladders, medals, records::BestV1 as Best,
    tree::Order, txn::Txn, world::rankings,
};
use crate::{
    cabinet::{LeaderboardId, LevelId},
    games::catalogue,
    leaderboards::{Ladder, Medal, Page, Row, Scope},
    players::{Player, PlayerId},
    referee::{Finished, GameId},
    store::Result,
};

/// A game on a page, with its rank if it has one.
type Listed = (Option<u32>, GameId);

/// One of the sorted lists that make up a page. A daily has a second, of its newcomers.
struct List<'a> {
    ladder: &'a Ladder,
    board: LeaderboardId,
    gives_ranks: bool,
    now: Timestamp,
}

impl List<'_> {
    fn key(&self) -> RecordKey {
        let Ladder { view, period, .. } = *self.ladder;
        RecordKey::ladder(&self.board, view, period, period.number(self.now))
    }

    fn best_key(&self, player: PlayerId) -> RecordKey {
        RecordKey::best(player, &self.board, self.ladder.view, self.ladder.period)
    }

    fn best_of(&self, txn: &mut Txn, player: PlayerId) -> Result<Option<Best>> {
        let best: Option<Best> = txn.get(&self.best_key(player))?;
        Ok(best.filter(|best| best.ladder == self.key().0))
    }

    fn ranked(&self, games: impl IntoIterator<Item = GameId>) -> Vec<Listed> {
        (1..).zip(games).map(|(rank, game)| (self.gives_ranks.then_some(rank), game)).collect()
    }

    fn top(&self, txn: &mut Txn, limit: usize) -> Result<Vec<Listed>> {
        Ok(self.ranked(txn.scan(self.key().family(), Order::Rising, limit)?))
    }

    /// Ranked among these players alone.
    fn among(&self, txn: &mut Txn, players: &[PlayerId]) -> Result<Vec<Listed>> {
        txn.prefetch(players.iter().map(|&player| self.best_key(player)))?;
        let mut bests = Vec::new();
        for &player in players {
            bests.extend(self.best_of(txn, player)?);
        }
        bests.sort_by_key(Best::rung);
        Ok(self.ranked(bests.iter().map(|best| GameId(best.game))))
    }

    fn place_of(&self, txn: &mut Txn, player: PlayerId) -> Result<Option<Listed>> {
        let Some(best) = self.best_of(txn, player)? else { return Ok(None) };
        let rank = if self.gives_ranks { Some(ladders::rank_of(txn, &best)?) } else { None };
        Ok(Some((rank, GameId(best.game))))
    }
}

fn lists(ladder: &Ladder, now: Timestamp) -> Vec<List<'_>> {
    let mut lists = vec![List { ladder, board: ladder.board.clone(), gives_ranks: true, now }];
    if catalogue::daily(&LevelId(ladder.board.0.clone())).is_some() {
        lists.push(List { ladder, board: ladder.board.for_newcomers(), gives_ranks: false, now });
    }
    lists
}

pub fn read_page(
    txn: &mut Txn,
    ladder: Ladder,
    limit: usize,
    viewer: Option<PlayerId>,
    now: Timestamp,
) -> Result<Page> {
    if let Some(level) = catalogue::world_ranked_on(&ladder.board) {
        return rankings::read_page(txn, level, ladder, limit, viewer, now);
    }
    let lists = lists(&ladder, now);
    let mut listed: Vec<Listed> = Vec::new();
    match (ladder.scope, viewer) {
        (Scope::Everybody, _) => {
            for list in &lists {
                listed.extend(list.top(txn, limit - listed.len())?);
            }
        }
        (Scope::Friends, Some(viewer)) => {
            let mut friends = Relation::Follows.targets(txn, viewer)?;
            friends.push(viewer);
            for list in &lists {
                listed.extend(list.among(txn, &friends)?);
            }
        }
        (Scope::Friends, None) => {}
    }
    let mut rows = read_rows(txn, listed, now)?;
    let mut own = rows.iter().find(|row| Some(row.player) == viewer).cloned();
    rows.truncate(limit);
    for list in &lists {
        if let (None, Some(viewer)) = (&own, viewer)
            && let Some(place) = list.place_of(txn, viewer)?
        {
            own = read_rows(txn, vec![place], now)?.pop();
        }
    }
    Ok(Page { ladder, rows, own })
}

fn read_rows(txn: &mut Txn, listed: Vec<Listed>, now: Timestamp) -> Result<Vec<Row>> {
    if listed.is_empty() {
        return Ok(Vec::new());
    }
    let worn = medals::worn_medals(txn, now)?;
    txn.prefetch(listed.iter().map(|&(_, game)| RecordKey::game(game)))?;
    let mut games = Vec::new();
    for (rank, game) in listed {
        let found: Option<(PlayerId, Finished)> = txn.get_or_skip(&RecordKey::game(game))?;
        games.extend(found.map(|(player, game)| (rank, player, game)));
    }
    txn.prefetch(games.iter().map(|&(_, player, _)| RecordKey::player(player)))?;
    let mut rows = Vec::new();
    for (rank, player, game) in games {
        let found: Option<Player> = txn.get_or_skip(&RecordKey::player(player))?;
        let medal = Medal::best_place(&worn, player);
        rows.extend(found.map(|found| Row { rank, player, name: found.name, medal, game }));
    }
    Ok(rows)
}
