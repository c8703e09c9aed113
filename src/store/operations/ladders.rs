//! Leaderboards as sorted keys, with one rung for each player.
//!
//! Each ladder also counts its rungs by the first two, three and four bytes of their order, so that
//! a rank is a few hundred additions however many players there are. A player has one best for each
//! kind of period, and a new day's, week's or month's takes the old one's place.

use std::cmp::Ordering;

use jiff::{SignedDuration, Timestamp};

use super::{keys::RecordKey, records::BestV1 as Best, results, ties, tree::Order, txn::Txn};
use crate::{
    cabinet::{Leaderboard, LeaderboardId, Measure},
    games::catalogue,
    leaderboards::{Category, Period, Placing, RankedBest, Rating},
    players::PlayerId,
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
    pub(super) fn new(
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

    pub(super) fn ended_at(&self) -> Timestamp {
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

    /// A later period takes the place of an earlier one, unless a wrong clock dated it.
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
    // A best from the future had itself displaced what this month really brought.
    if displaced.iter().any(|old| is_in_future(old.ended_at())) && !game.is_daily() {
        let month_ago = Timestamp::now() - SignedDuration::from_hours(31 * 24);
        for earlier in results::games_since(txn, player, month_ago)? {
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

/// A game's result on one view of a leaderboard.
struct LadderResult {
    board: LeaderboardId,
    view: Category,
    measure: Measure,
    result: u32,
}

impl LadderResult {
    fn key_of_best(&self, player: PlayerId, period: Period) -> RecordKey {
        RecordKey::best(player, &self.board, self.view, period)
    }
}

fn usual_results(game: &Finished) -> Vec<LadderResult> {
    let Some(result) = game.result() else { return Vec::new() };
    let mut results = Vec::new();
    for board in &game.leaderboards {
        let on_ladder = |&view: &Category| LadderResult {
            board: board.clone(),
            view,
            measure: game.measure,
            result,
        };
        results.extend(Category::listing(game).iter().map(on_ladder));
    }
    results
}

fn special_results(game: &Finished) -> Vec<LadderResult> {
    let on_ladder = |board: Leaderboard| {
        let &view =
            Category::listing(game).iter().find(|view| Category::of(&board).contains(view))?;
        let result = board.result_of(&game.summary)?;
        Some(LadderResult { board: board.id, view, measure: board.measure, result })
    };
    catalogue::special_boards(&game.leaderboards).filter_map(on_ladder).collect()
}

/// For a game that a release without specialities has entered.
pub fn enter_specialities(txn: &mut Txn, player: PlayerId, game: &Finished) -> Result<()> {
    offer_results(txn, player, game, &special_results(game)).map(drop)
}

fn all_results(game: &Finished) -> Vec<LadderResult> {
    let mut results = usual_results(game);
    results.extend(special_results(game));
    results
}

/// Of the player's bests that this game competes with.
pub fn keys_of_bests(player: PlayerId, game: &Finished) -> Vec<RecordKey> {
    let keys = |result: &LadderResult| Period::ALL.map(|period| result.key_of_best(player, period));
    all_results(game).iter().flat_map(keys).collect()
}

fn offer_everywhere(txn: &mut Txn, player: PlayerId, game: &Finished) -> Result<Vec<Best>> {
    offer_results(txn, player, game, &all_results(game))
}

fn offer_results(
    txn: &mut Txn,
    player: PlayerId,
    game: &Finished,
    results: &[LadderResult],
) -> Result<Vec<Best>> {
    let mut displaced = Vec::new();
    for on_ladder in results {
        for period in Period::ALL {
            let new = Best::new(
                game,
                on_ladder.measure.order(on_ladder.result),
                &on_ladder.board,
                on_ladder.view,
                period,
            );
            let key = on_ladder.key_of_best(player, period);
            displaced.extend(offer(txn, key, new, on_ladder.measure)?);
        }
    }
    Ok(displaced)
}

/// Returns the best that was displaced.
pub(super) fn offer(
    txn: &mut Txn,
    key: RecordKey,
    new: Best,
    measure: Measure,
) -> Result<Option<Best>> {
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

pub fn unrank(txn: &mut Txn, player: PlayerId) -> Result<()> {
    for best in txn.all::<Best>(&RecordKey::bests(player))? {
        shift_rung(txn, &best, Shift::Off)?;
    }
    txn.remove_all(&RecordKey::bests(player))
}

pub fn is_ranked(txn: &mut Txn, player: PlayerId, id: GameId) -> Result<bool> {
    let Some((_, game)) = results::find_game(txn, id)? else { return Ok(false) };
    let mut boards = game.leaderboards.clone();
    boards.extend(catalogue::special_boards(&game.leaderboards).map(|board| board.id));
    if game.is_daily() {
        boards.extend(game.leaderboards.iter().map(LeaderboardId::for_newcomers));
    }
    for board in &boards {
        let bests: Vec<Best> = txn.all(&RecordKey::bests_on(player, board))?;
        if bests.iter().any(|best| best.game == id.0) {
            return Ok(true);
        }
    }
    Ok(false)
}

fn shift_rung(txn: &mut Txn, best: &Best, shift: Shift) -> Result<()> {
    let counts = DEPTHS.map(|depth| best.count(depth, depth));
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

pub(super) fn rank_of(txn: &mut Txn, best: &Best) -> Result<u32> {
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
    let Some(best) = all_time_best(txn, player, board)? else { return Ok(Rating::default()) };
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

fn all_time_best(txn: &mut Txn, player: PlayerId, board: &LeaderboardId) -> Result<Option<Best>> {
    txn.get(&RecordKey::best(player, board, Category::Unbroken, Period::All))
}

/// The player's all-time best as [`Measure::order`] gives it.
pub fn best_order(txn: &mut Txn, player: PlayerId, board: &LeaderboardId) -> Result<Option<u32>> {
    Ok(all_time_best(txn, player, board)?.map(|best| best.order))
}

/// Who holds the record.
pub fn leader(txn: &mut Txn, board: &LeaderboardId) -> Result<Option<PlayerId>> {
    let ladder = RecordKey::ladder(board, Category::Unbroken, Period::All, 0);
    let top: Vec<GameId> = txn.scan(ladder.family(), Order::Rising, 1)?;
    let Some(&record) = top.first() else { return Ok(None) };
    Ok(results::find_game(txn, record)?.map(|(player, _)| player))
}

/// The player's best or rating on each leaderboard that has a fixed id.
pub fn read_standings(txn: &mut Txn, player: PlayerId) -> Result<Vec<RankedBest>> {
    standings_on(txn, player, &catalogue::LEADERBOARDS)
}

pub fn standings_on(
    txn: &mut Txn,
    player: PlayerId,
    boards: &[Leaderboard],
) -> Result<Vec<RankedBest>> {
    let key =
        |board: &Leaderboard| RecordKey::best(player, &board.id, Category::Unbroken, Period::All);
    txn.prefetch(boards.iter().map(key))?;
    let mut standings = Vec::new();
    for board in boards {
        let Some(best) = all_time_best(txn, player, &board.id)? else { continue };
        let result = board.measure.order(best.order);
        if board.measure.is_achievement(result) {
            let rank = rank_of(txn, &best)?;
            standings.push(RankedBest {
                board: board.clone(),
                result,
                rank,
                game: GameId(best.game),
            });
        }
    }
    Ok(standings)
}
