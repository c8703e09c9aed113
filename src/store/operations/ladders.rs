//! Leaderboards as sorted keys, with one rung for each player.
//!
//! Each ladder also counts its rungs by the first two, three and four bytes of their order, so that
//! a rank is a few hundred additions however many players there are. A player has one best for each
//! kind of period, and a new day's or week's takes the old one's place.

use std::cmp::Ordering;

use jiff::Timestamp;

use super::{keys::RecordKey, records::BestV1 as Best, results, ties, tree::Order, txn::Txn};
use crate::{
    cabinet::{Leaderboard, LeaderboardId, Measure},
    games::catalogue,
    leaderboards::{Category, Ladder, Page, Period, Placing, Rating, Row},
    players::{Player, PlayerId},
    referee::{Finished, GameId},
    store::Result,
    support::wall_clock::is_in_future,
};

const DEPTHS: [usize; 3] = [2, 3, 4];

#[derive(Clone, Copy)]
enum Shift {
    On,
    Off,
}

impl Best {
    fn new(
        game: &Finished,
        order: u32,
        board: &LeaderboardId,
        view: Category,
        period: Period,
    ) -> Self {
        let RecordKey(ladder) =
            RecordKey::ladder(board, view, period, period.number(game.ended_at));
        Self { ladder, order, ended_at_ms: game.ended_at.as_millisecond(), game: game.id.0 }
    }

    fn ended_at(&self) -> Timestamp {
        Timestamp::from_millisecond(self.ended_at_ms).unwrap_or_default()
    }

    pub(super) fn equals(&self) -> RecordKey {
        RecordKey(self.ladder.clone()).bytes(&self.order.to_be_bytes())
    }

    /// Ties go to the earlier result.
    pub(super) fn rung(&self) -> RecordKey {
        self.equals().at(self.ended_at(), GameId(self.game))
    }

    fn count(&self, depth: usize, bytes: usize) -> RecordKey {
        RecordKey::rung_count(
            &RecordKey(self.ladder.clone()),
            depth,
            &self.order.to_be_bytes()[..bytes],
        )
    }

    pub(super) fn count_of_equals(&self) -> RecordKey {
        self.count(size_of::<u32>(), size_of::<u32>())
    }

    /// A later day or week takes the place of an earlier one, unless a wrong clock dated it.
    fn gives_way_to(&self, new: &Self, measure: Measure) -> bool {
        match self.ladder.cmp(&new.ladder) {
            Ordering::Equal => measure == Measure::Rating || new.rung() < self.rung(),
            Ordering::Less => !is_in_future(new.ended_at()),
            Ordering::Greater => is_in_future(self.ended_at()),
        }
    }
}

/// Puts a game on every ladder where it is its player's best. Returns the games that it displaced.
pub fn enter_game(txn: &mut Txn, player: PlayerId, game: &Finished) -> Result<Vec<GameId>> {
    let mut displaced = offer_everywhere(txn, player, game)?;
    // A best from the future had itself displaced what this week really brought.
    if displaced.iter().any(|old| is_in_future(old.ended_at()))
        && catalogue::daily(&game.level).is_none()
    {
        for earlier in results::past_week(txn, player)? {
            if earlier.leaderboards.iter().any(|board| game.leaderboards.contains(board)) {
                displaced.extend(offer_everywhere(txn, player, &earlier)?);
            }
        }
    }
    let mut displaced: Vec<GameId> = displaced.iter().map(|old| GameId(old.game)).collect();
    displaced.sort_unstable();
    displaced.dedup();
    Ok(displaced)
}

fn offer_everywhere(txn: &mut Txn, player: PlayerId, game: &Finished) -> Result<Vec<Best>> {
    let mut displaced = Vec::new();
    let Some(result) = game.result() else { return Ok(displaced) };
    let order = game.measure.order(result);
    let views = Category::listing(game);
    for board in &game.leaderboards {
        for &view in views {
            txn.prefetch(Period::ALL.map(|period| RecordKey::best(player, board, view, period)))?;
            for period in Period::ALL {
                let key = RecordKey::best(player, board, view, period);
                let new = Best::new(game, order, board, view, period);
                displaced.extend(offer(txn, key, new, game.measure)?);
            }
        }
    }
    Ok(displaced)
}

/// Returns the best that was displaced.
fn offer(txn: &mut Txn, key: RecordKey, new: Best, measure: Measure) -> Result<Option<Best>> {
    let old: Option<Best> = txn.get(&key)?;
    if let Some(old) = &old {
        if !old.gives_way_to(&new, measure) {
            return Ok(None);
        }
        shift_rung(txn, old, Shift::Off)?;
    }
    shift_rung(txn, &new, Shift::On)?;
    txn.put(key, &new);
    Ok(old)
}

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

pub fn unrank(txn: &mut Txn, player: PlayerId) -> Result<()> {
    for best in txn.all::<Best>(&RecordKey::bests(player))? {
        shift_rung(txn, &best, Shift::Off)?;
    }
    txn.remove_all(&RecordKey::bests(player))
}

pub fn is_ranked(txn: &mut Txn, player: PlayerId, id: GameId) -> Result<bool> {
    let Some((_, game)) = results::find_game(txn, id)? else { return Ok(false) };
    for board in &game.leaderboards {
        let bests: Vec<Best> = txn.all(&RecordKey::bests_on(player, board))?;
        if bests.iter().any(|best| best.game == id.0) {
            return Ok(true);
        }
    }
    Ok(false)
}

fn shift_rung(txn: &mut Txn, best: &Best, shift: Shift) -> Result<()> {
    let counts = DEPTHS.map(|depth| best.count(depth, depth));
    txn.prefetch(counts.iter().cloned())?;
    let ties = ties::read_ties(txn, best)?;
    let change = match shift {
        Shift::On => {
            txn.put(best.rung(), &GameId(best.game));
            1
        }
        Shift::Off => {
            txn.remove(best.rung());
            -1
        }
    };
    for key in counts {
        match txn.get::<u32>(&key)?.unwrap_or(0).saturating_add_signed(change) {
            0 => txn.remove(key),
            count => txn.put(key, &count),
        }
    }
    match ties {
        Some(ties) => ties::recount_ties(txn, ties, best, change),
        None => Ok(()),
    }
}

fn rank_of(txn: &mut Txn, best: &Best) -> Result<u32> {
    let mut rank = ties::earlier_ties(txn, best)?.saturating_add(1);
    let mut shared = 0;
    for depth in DEPTHS {
        let better = best.count(depth, shared)..best.count(depth, depth);
        let counts = txn.scan::<u32>(better, Order::Rising, usize::MAX)?;
        rank = counts.into_iter().fold(rank, u32::saturating_add);
        shared = depth;
    }
    Ok(rank)
}

/// The player's all-time best in the strictest view that lists this game.
fn best_beside(
    txn: &mut Txn,
    player: PlayerId,
    game: &Finished,
) -> Result<Option<(Category, Best)>> {
    let Some((board, &view)) = game.leaderboards.first().zip(Category::listing(game).first())
    else {
        return Ok(None);
    };
    Ok(txn.get(&RecordKey::best(player, board, view, Period::All))?.map(|best| (view, best)))
}

/// The player's rating on this game's leaderboard.
pub fn read_rating(txn: &mut Txn, player: PlayerId, game: &Finished) -> Result<Rating> {
    let Some(board) = game.leaderboards.first() else { return Ok(Rating::default()) };
    let key = RecordKey::best(player, board, Category::Unbroken, Period::All);
    let Some(best) = txn.get::<Best>(&key)? else { return Ok(Rating::default()) };
    let latest = results::find_game(txn, GameId(best.game))?;
    Ok(latest.map(|(_, game)| Rating::read(&game.summary)).unwrap_or_default())
}

/// The result and rank of the player's best beside this game.
pub fn read_standing(
    txn: &mut Txn,
    player: PlayerId,
    game: &Finished,
) -> Result<Option<(u32, u32)>> {
    let Some((_, best)) = best_beside(txn, player, game)? else { return Ok(None) };
    Ok(Some((game.measure.order(best.order), rank_of(txn, &best)?)))
}

pub fn read_placing(
    txn: &mut Txn,
    player: PlayerId,
    game: &Finished,
    before: Option<(u32, u32)>,
) -> Result<Option<Placing>> {
    let Some((view, best)) = best_beside(txn, player, game)? else { return Ok(None) };
    Ok(Some(Placing { view, rank: rank_of(txn, &best)?, is_best: best.game == game.id.0, before }))
}

pub fn read_page(
    txn: &mut Txn,
    ladder: Ladder,
    limit: usize,
    viewer: Option<PlayerId>,
    now: Timestamp,
) -> Result<Page> {
    let Ladder { board, view, period } = &ladder;
    let key = RecordKey::ladder(board, *view, *period, period.number(now));
    let top: Vec<GameId> = txn.scan(key.clone()..key.end(), Order::Rising, limit)?;
    let rows = read_rows(txn, (1..).zip(top).collect())?;
    let mut own = rows.iter().find(|row| Some(row.player) == viewer).cloned();
    if let (None, Some(viewer)) = (&own, viewer)
        && let Some(best) = txn.get::<Best>(&RecordKey::best(viewer, board, *view, *period))?
        && best.ladder == key.0
    {
        let rank = rank_of(txn, &best)?;
        own = read_rows(txn, vec![(rank, GameId(best.game))])?.pop();
    }
    Ok(Page { ladder, rows, own })
}

fn read_rows(txn: &mut Txn, ranks: Vec<(u32, GameId)>) -> Result<Vec<Row>> {
    txn.prefetch(ranks.iter().map(|&(_, game)| RecordKey::game(game)))?;
    let mut games = Vec::new();
    for (rank, game) in ranks {
        let found: Option<(PlayerId, Finished)> = txn.get_or_skip(&RecordKey::game(game))?;
        games.extend(found.map(|(player, game)| (rank, player, game)));
    }
    txn.prefetch(games.iter().map(|&(_, player, _)| RecordKey::player(player)))?;
    let mut rows = Vec::new();
    for (rank, player, game) in games {
        let found: Option<Player> = txn.get_or_skip(&RecordKey::player(player))?;
        rows.extend(found.map(|found| Row { rank, player, name: found.name, game }));
    }
    Ok(rows)
}
