//! Leaderboards as sorted keys, with one rung for each player.
//!
//! Each ladder also counts its rungs by the first two, three and four bytes of their order, so that
//! a rank is a few hundred additions however many players there are. A player has one best for each
//! kind of period, and a new day's or week's takes the old one's place.

use jiff::Timestamp;

use super::{Txn, keys::Key, records::BestV1 as Best, tree::Order};
use crate::{
    games::Measure,
    play::{Finished, GameId},
    store::{Ladder, Page, Period, Placing, Player, PlayerId, Result, Row, View},
};

const DEPTHS: [usize; 3] = [2, 3, 4];

impl Best {
    fn equals(&self) -> Key {
        Key(self.ladder.clone()).bytes(&self.order.to_be_bytes())
    }

    /// Ties go to the earlier result.
    fn rung(&self) -> Key {
        let ended_at = Timestamp::from_millisecond(self.ended_at_ms).unwrap_or_default();
        self.equals().at(ended_at, GameId(self.game))
    }

    fn count(&self, depth: usize, bytes: usize) -> Key {
        Key::rung_count(&Key(self.ladder.clone()), depth, &self.order.to_be_bytes()[..bytes])
    }
}

impl Txn<'_> {
    /// Puts a game on every ladder where it is its player's best. Returns the games that it displaced.
    pub(super) fn rank(&mut self, player: PlayerId, game: &Finished) -> Result<Vec<GameId>> {
        let mut displaced = Vec::new();
        let Some(order) = game.result().map(|result| game.measure.order(result)) else {
            return Ok(displaced);
        };
        for (board, &view) in
            game.boards.iter().flat_map(|b| View::listing(game).iter().map(move |v| (b, v)))
        {
            self.expect(Period::ALL.map(|period| Key::best(player, board, view, period)))?;
            for period in Period::ALL {
                let Key(ladder) = Key::ladder(board, view, period, period.number(game.ended_at));
                let new = Best {
                    ladder,
                    order,
                    ended_at_ms: game.ended_at.as_millisecond(),
                    game: game.id.0,
                };
                let key = Key::best(player, board, view, period);
                if let Some(old) = self.get::<Best>(&key)? {
                    let stands = game.measure != Measure::Rating && old.rung() < new.rung();
                    if old.ladder > new.ladder || old.ladder == new.ladder && stands {
                        continue;
                    }
                    self.take_off(&old)?;
                    displaced.push(GameId(old.game));
                }
                self.put(new.rung(), &game.id);
                self.recount(&new, 1)?;
                self.put(key, &new);
            }
        }
        displaced.sort_unstable();
        displaced.dedup();
        Ok(displaced)
    }

    pub(super) fn unrank(&mut self, player: PlayerId) -> Result<()> {
        for best in self.all::<Best>(&Key::bests(player))? {
            self.take_off(&best)?;
        }
        self.remove_all(&Key::bests(player))
    }

    pub(super) fn is_ranked(&mut self, player: PlayerId, game: GameId) -> Result<bool> {
        Ok(self.all::<Best>(&Key::bests(player))?.iter().any(|best| best.game == game.0))
    }

    fn take_off(&mut self, best: &Best) -> Result<()> {
        self.remove(best.rung());
        self.recount(best, -1)
    }

    fn recount(&mut self, best: &Best, change: i32) -> Result<()> {
        let keys = DEPTHS.map(|depth| best.count(depth, depth));
        self.expect(keys.iter().cloned())?;
        for key in keys {
            match self.get::<u32>(&key)?.unwrap_or(0).saturating_add_signed(change) {
                0 => self.remove(key),
                count => self.put(key, &count),
            }
        }
        Ok(())
    }

    fn rank_of(&mut self, best: &Best) -> Result<u32> {
        let ties = self.scan::<GameId>(best.equals()..best.rung(), Order::Rising, usize::MAX)?;
        let (mut rank, mut shared) = (1 + ties.len() as u32, 0);
        for depth in DEPTHS {
            let better = best.count(depth, shared)..best.count(depth, depth);
            let counts = self.scan::<u32>(better, Order::Rising, usize::MAX)?;
            (rank, shared) = (counts.into_iter().fold(rank, u32::saturating_add), depth);
        }
        Ok(rank)
    }

    /// The player's all-time best in the strictest view that lists this game.
    fn best_beside(&mut self, player: PlayerId, game: &Finished) -> Result<Option<(View, Best)>> {
        let Some((board, &view)) = game.boards.first().zip(View::listing(game).first()) else {
            return Ok(None);
        };
        Ok(self.get(&Key::best(player, board, view, Period::All))?.map(|best| (view, best)))
    }

    /// The player's record on this game's own leaderboard.
    pub(super) fn best_game(
        &mut self,
        player: PlayerId,
        game: &Finished,
    ) -> Result<Option<Finished>> {
        let Some(board) = game.boards.first() else { return Ok(None) };
        let key = Key::best(player, board, View::Unbroken, Period::All);
        let Some(best) = self.get::<Best>(&key)? else { return Ok(None) };
        Ok(self.game(GameId(best.game))?.map(|(_, game)| game))
    }

    /// That best's result and rank.
    pub(super) fn standing(
        &mut self,
        player: PlayerId,
        game: &Finished,
    ) -> Result<Option<(u32, u32)>> {
        let Some((_, best)) = self.best_beside(player, game)? else { return Ok(None) };
        Ok(Some((game.measure.order(best.order), self.rank_of(&best)?)))
    }

    pub(super) fn placing(
        &mut self,
        player: PlayerId,
        game: &Finished,
        before: Option<(u32, u32)>,
    ) -> Result<Option<Placing>> {
        let Some((view, best)) = self.best_beside(player, game)? else { return Ok(None) };
        Ok(Some(Placing {
            view,
            rank: self.rank_of(&best)?,
            is_best: best.game == game.id.0,
            before,
        }))
    }

    pub fn page(
        &mut self,
        ladder: Ladder,
        limit: usize,
        viewer: Option<PlayerId>,
        now: Timestamp,
    ) -> Result<Page> {
        let Ladder { board, view, period } = &ladder;
        let key = Key::ladder(board, *view, *period, period.number(now));
        let top: Vec<GameId> = self.scan(key.clone()..key.end(), Order::Rising, limit)?;
        let rows = self.rows((1..).zip(top).collect())?;
        let mut own = rows.iter().find(|row| Some(row.player) == viewer).cloned();
        if let (None, Some(viewer)) = (&own, viewer)
            && let Some(best) = self.get::<Best>(&Key::best(viewer, board, *view, *period))?
            && best.ladder == key.0
        {
            let rank = self.rank_of(&best)?;
            own = self.rows(vec![(rank, GameId(best.game))])?.pop();
        }
        Ok(Page { ladder, rows, own })
    }

    fn rows(&mut self, ranks: Vec<(u32, GameId)>) -> Result<Vec<Row>> {
        self.expect(ranks.iter().map(|&(_, game)| Key::game(game)))?;
        let mut games = Vec::new();
        for (rank, game) in ranks {
            let found: Option<(PlayerId, Finished)> = self.get_or_skip(&Key::game(game))?;
            games.extend(found.map(|(player, game)| (rank, player, game)));
        }
        self.expect(games.iter().map(|&(_, player, _)| Key::player(player)))?;
        let mut rows = Vec::new();
        for (rank, player, game) in games {
            let found: Option<Player> = self.get_or_skip(&Key::player(player))?;
            rows.extend(found.map(|found| Row { rank, player, name: found.name, game }));
        }
        Ok(rows)
    }
}
