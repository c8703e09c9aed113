//! Saves, results and their logs.

use jiff::{SignedDuration, Timestamp};

use super::{claims::Saved, keys::RecordKey, tree::Order, txn::Txn};
use crate::{
    cabinet::{Entry, LevelId, Seat},
    games::catalogue,
    leaderboards::{Placing, is_in_future},
    players::{Player, PlayerId, Tally},
    referee::{Finished, GameId, Save},
    store::{
        Error, Progress, RECENT_REPLAYS, Recording, Result, Taken,
        lease::{Lease, NodeId},
    },
};

/// Keeps values small: sled puts large ones in files of their own, which it never syncs.
const CHUNK: usize = 512;

impl Txn<'_> {
    pub fn save(&mut self, node: NodeId, player: &Player, progress: &Progress) -> Result<()> {
        let Progress { save, from, entries, is_open, lease } = progress;
        let likely = RecordKey::save(player.id, &save.level);
        self.prefetch(player.keys.first().map(RecordKey::public_key).into_iter().chain([
            RecordKey::player(player.id),
            RecordKey::moved(player.id),
            RecordKey::game(save.id),
            RecordKey::claim(&likely),
            likely,
        ]))?;
        let opened_as = player.id;
        let player = self.enrol(player)?;
        // A key that has been linked since leads to another account, where the lease means nothing.
        let lease = match *lease {
            Lease::Held(_) if player.id != opened_as => Lease::Unclaimed(save.saved_at),
            lease => lease,
        };
        let key = RecordKey::save(player.id, &save.level);
        let old: Option<(Save, usize)> = self.get(&key)?;
        if self.game(save.id)?.is_some() {
            return Err(Error::Superseded);
        }
        let saved = match &old {
            None => Saved::Nothing,
            Some((old, _)) if old.id == save.id => Saved::This,
            Some(_) => Saved::Another,
        };
        self.check_lease(&key, node, lease, saved)?;
        let length = from + entries.len();
        let mut save = save.clone();
        let stored = match old {
            Some((old, stored)) if old.id == save.id => {
                save.marks = save.marks.union(old.marks);
                if stored > length {
                    self.put(key, &(Save { marks: save.marks, ..old }, stored));
                    return Ok(());
                }
                stored
            }
            Some((old, _)) if old.saved_at > save.saved_at && !is_in_future(old.saved_at) => {
                return Ok(());
            }
            Some((old, _)) => self.remove_all(&RecordKey::log(old.id)).map(|()| 0)?,
            None => 0,
        };
        // The game is saved under another account, and one log cannot serve two saves.
        if stored == 0 && self.has_any(&RecordKey::log(save.id))? {
            return Err(Error::Superseded);
        }
        let gap = || Error::Refused("some earlier moves have not been saved".into());
        self.append(save.id, stored, &entries[stored.checked_sub(*from).ok_or_else(gap)?..]);
        self.put(key, &(save.clone(), length));
        let at_game = is_open.then(|| save.level.clone());
        if player.at_game != at_game {
            self.amend(&player, |player| player.at_game = at_game)?;
        }
        Ok(())
    }

    pub(super) fn append(&mut self, game: GameId, from: usize, entries: &[Entry]) {
        for (index, chunk) in entries.chunks(CHUNK).enumerate() {
            self.put(RecordKey::chunk(game, from + index * CHUNK), &chunk.to_vec());
        }
    }

    pub(super) fn log(&mut self, game: GameId) -> Result<Vec<Entry>> {
        Ok(self.all::<Vec<Entry>>(&RecordKey::log(game))?.concat())
    }

    pub fn holder_of_save(&mut self, player: &Player, level: &LevelId) -> Result<NodeId> {
        let player = self.id_of(player)?;
        self.holder(&RecordKey::save(player, level))
    }

    fn save_of(&mut self, player: PlayerId, level: &LevelId) -> Result<Option<Save>> {
        let found: Option<(Save, usize)> = self.get(&RecordKey::save(player, level))?;
        Ok(found.map(|(save, _)| save))
    }

    pub fn saved_game(&mut self, player: PlayerId, level: &LevelId) -> Result<Option<GameId>> {
        Ok(self.save_of(player, level)?.map(|save| save.id))
    }

    pub fn take_save(&mut self, node: NodeId, player: &Player, level: &LevelId) -> Result<Taken> {
        let player = self.id_of(player)?;
        let now = Timestamp::now();
        // A guest who only looks must leave nothing behind.
        if node != NodeId::ALONE && self.player(player)?.is_none() {
            return Ok(Taken { lease: Lease::Unclaimed(now), saved: None });
        }
        let lease = self.take_claim(&RecordKey::save(player, level), node, now)?;
        Ok(Taken { lease, saved: self.load(player, level)? })
    }

    fn load(&mut self, player: PlayerId, level: &LevelId) -> Result<Option<(Save, Vec<Entry>)>> {
        let key = RecordKey::save(player, level);
        let Some((save, length)) = self.get::<(Save, usize)>(&key)? else { return Ok(None) };
        let log = self.log(save.id)?;
        if log.len() != length {
            tracing::error!(game = %save.id, "a save has lost moves, and is set aside");
            self.put(RecordKey::set_aside(&key), &(save, length));
            self.remove(key);
            return Ok(None);
        }
        Ok(Some((save, log)))
    }

    pub fn discard(&mut self, node: NodeId, player: &Player, save: &Save) -> Result<()> {
        let player = self.id_of(player)?;
        if self.game(save.id)?.is_some()
            || self.is_held_elsewhere(&RecordKey::save(player, &save.level), node)?
        {
            return Err(Error::Superseded);
        }
        self.close(player, &save.level, save.id)
    }

    /// Removes a game's save and log, and the player from their place at it.
    fn close(&mut self, player: PlayerId, level: &LevelId, game: GameId) -> Result<()> {
        if self.saved_game(player, level)? == Some(game) {
            self.remove(RecordKey::save(player, level));
            if let Some(player) = self.player(player)? {
                self.amend(&player, |player| _ = player.at_game.take_if(|open| open == level))?;
            }
        }
        self.remove_all(&RecordKey::log(game))
    }

    pub(super) fn game(&mut self, id: GameId) -> Result<Option<(PlayerId, Finished)>> {
        self.get(&RecordKey::game(id))
    }

    pub fn finish(
        &mut self,
        player: &Player,
        game: &Finished,
        log: &[Entry],
    ) -> Result<Option<Placing>> {
        let player = self.enrol(player)?.id;
        if let Some((owner, recorded)) = self.game(game.id)? {
            let is_repeat = recorded.ended_at.as_millisecond() == game.ended_at.as_millisecond();
            return if is_repeat {
                self.placing(owner, &recorded, None)
            } else {
                Err(Error::Superseded)
            };
        }
        // A result that waited out an outage still counts, unless its game has gone on elsewhere.
        let stored = self.log(game.id)?;
        if stored.len() > log.len() || !stored.iter().zip(log).all(|(a, b)| a.is_same_move(b)) {
            return Err(Error::Superseded);
        }
        let mut game = game.clone();
        if let Some(save) = self.save_of(player, &game.level)?
            && save.id == game.id
        {
            game.marks = game.marks.union(save.marks);
        }
        let game = &game;
        self.close(player, &game.level, game.id)?;
        self.append(game.id, 0, log);
        let before = self.standing(player, game)?;
        self.record_and_prune(player, game)?;
        self.placing(player, game, before)
    }

    /// Records a game, and removes the logs that are no longer recent or ranked because of it.
    pub(super) fn record_and_prune(&mut self, player: PlayerId, game: &Finished) -> Result<()> {
        let mut expiring = self.record(player, game)?;
        let recent = self.recent(player, RECENT_REPLAYS + 1)?;
        expiring.extend(recent.get(RECENT_REPLAYS));
        for id in
            expiring.into_iter().filter(|id| !recent.iter().take(RECENT_REPLAYS).any(|r| r == id))
        {
            if !self.is_ranked(player, id)? {
                self.remove_all(&RecordKey::log(id))?;
            }
        }
        Ok(())
    }

    /// Enters a game in the history, tallies and leaderboards. Returns the games that it displaced.
    fn record(&mut self, player: PlayerId, game: &Finished) -> Result<Vec<GameId>> {
        self.put(RecordKey::game(game.id), &(player, game.clone()));
        self.put(RecordKey::history(player).at(game.ended_at, game.id), &game.id);
        let mut tally = |level: Option<LevelId>, add: fn(&mut Tally, &Finished)| {
            let key = RecordKey::tally(player, level.as_ref());
            let (_, mut tally): (Option<LevelId>, Tally) = self.get(&key)?.unwrap_or_default();
            add(&mut tally, game);
            self.put(key, &(level, tally));
            Ok::<_, Error>(tally)
        };
        let overall = tally(None, Tally::add_to_overall)?;
        let own = tally(Some(game.level.clone()), Tally::add)?;
        let day = catalogue::daily(&game.level).map(|daily| daily.day);
        if let Some(day) = day
            && game.unbroken_result().is_some()
        {
            self.note_streak(player, day)?;
        }
        let may_rank = day.is_none_or(|day| own.games == 1 && overall.has_won_before(day));
        if may_rank { self.rank(player, game) } else { Ok(Vec::new()) }
    }

    fn recent(&mut self, player: PlayerId, limit: usize) -> Result<Vec<GameId>> {
        let history = RecordKey::history(player);
        self.scan(history.clone()..history.end(), Order::Falling, limit)
    }

    pub fn history(
        &mut self,
        player: PlayerId,
        before: Option<(Timestamp, GameId)>,
        limit: usize,
    ) -> Result<Vec<Finished>> {
        let history = RecordKey::history(player);
        let end = before.map_or(history.end(), |(ended_at, id)| history.clone().at(ended_at, id));
        let ids = self.scan(history..end, Order::Falling, limit)?;
        self.games(ids)
    }

    /// Oldest first.
    pub(super) fn past_week(&mut self, player: PlayerId) -> Result<Vec<Finished>> {
        const MOST_GAMES: usize = 1000;
        let at = |moment: Timestamp| RecordKey::history(player).at(moment, GameId(u64::MAX));
        let now = Timestamp::now();
        let week =
            at((now - SignedDuration::from_hours(7 * 24)).max(Timestamp::UNIX_EPOCH))..at(now);
        let mut ids = self.scan(week, Order::Falling, MOST_GAMES)?;
        ids.reverse();
        self.games(ids)
    }

    fn games(&mut self, ids: Vec<GameId>) -> Result<Vec<Finished>> {
        self.prefetch(ids.iter().map(|&id| RecordKey::game(id)))?;
        let mut games = Vec::new();
        for id in ids {
            let found: Option<(PlayerId, Finished)> = self.get_or_skip(&RecordKey::game(id))?;
            games.extend(found.map(|(_, game)| game));
        }
        Ok(games)
    }

    /// A result by the id that players are shown, which for a match is that of either side.
    fn published_game(&mut self, id: GameId) -> Result<Option<(PlayerId, Finished)>> {
        match self.game(id)? {
            None => Ok(self
                .game(id.of_seat(Seat::Second))?
                .filter(|(_, game)| game.match_id() == Some(id))),
            found => Ok(found),
        }
    }

    pub fn recording(&mut self, id: GameId) -> Result<Option<Recording>> {
        let Some((player, game)) = self.published_game(id)? else { return Ok(None) };
        let played = match game.match_id() {
            Some(id) => self.find_match(id)?,
            None => None,
        };
        let has_log = played.is_some() || self.has_any(&RecordKey::log(id))?;
        Ok(self.player(player)?.map(|player| Recording {
            player: player.name,
            game,
            played,
            has_log,
        }))
    }

    /// Empty unless the game is finished.
    pub fn finished_log(&mut self, id: GameId) -> Result<Vec<Entry>> {
        let Some((_, game)) = self.published_game(id)? else { return Ok(Vec::new()) };
        match game.match_id() {
            Some(id) => Ok(self.find_match(id)?.map(|played| played.log).unwrap_or_default()),
            None => self.log(id),
        }
    }

    /// The player's next best takes its place. A match goes for both its players.
    pub fn remove_game(&mut self, id: GameId) -> Result<()> {
        let (_, game) = self
            .published_game(id)?
            .ok_or_else(|| Error::Refused(format!("no finished game has the id {id}")))?;
        let results = match game.match_id() {
            Some(id) => Seat::BOTH.map(|seat| id.of_seat(seat)).into(),
            None => vec![id],
        };
        for id in results {
            let Some((player, game)) = self.game(id)? else { continue };
            let mut games = self.withdraw(player)?;
            games.retain(|game| game.id != id);
            self.erase_game(&game)?;
            self.record_all(player, games)?;
        }
        Ok(())
    }

    fn erase_game(&mut self, game: &Finished) -> Result<()> {
        self.remove(RecordKey::game(game.id));
        match game.match_id() {
            Some(id) => self.release_match(id),
            None => self.remove_all(&RecordKey::log(game.id)),
        }
    }

    /// Takes a player's games out of everything that is derived from them, and returns them.
    fn withdraw(&mut self, player: PlayerId) -> Result<Vec<Finished>> {
        let games = self.history(player, None, usize::MAX)?;
        self.unrank(player)?;
        self.remove_all(&RecordKey::history(player))?;
        self.remove_all(&RecordKey::tallies(player))?;
        self.remove(RecordKey::streak(player));
        Ok(games)
    }

    /// Records games as if they had been played in order.
    fn record_all(&mut self, player: PlayerId, mut games: Vec<Finished>) -> Result<()> {
        games.sort_by_key(|game| (game.ended_at, game.id));
        games.iter().try_for_each(|game| self.record(player, game).map(drop))
    }

    /// Where both have a save of the same level, the later one stays.
    pub(super) fn hand_over_games(&mut self, from: PlayerId, to: PlayerId) -> Result<()> {
        let games = [self.withdraw(from)?, self.withdraw(to)?].concat();
        self.record_all(to, games)?;
        for moved in self.all::<(Save, usize)>(&RecordKey::saves(from))? {
            let key = RecordKey::save(to, &moved.0.level);
            match self.get::<(Save, usize)>(&key)? {
                Some((own, _)) if own.saved_at > moved.0.saved_at => continue,
                Some((own, _)) => self.remove_all(&RecordKey::log(own.id))?,
                None => {}
            }
            let old_key = RecordKey::save(from, &moved.0.level);
            self.move_claim(&old_key, &key)?;
            self.remove(old_key);
            self.put(key, &moved);
        }
        Ok(())
    }

    pub(super) fn erase_games(&mut self, player: PlayerId) -> Result<()> {
        for game in self.withdraw(player)? {
            self.erase_game(&game)?;
        }
        for (save, _) in self.all::<(Save, usize)>(&RecordKey::saves(player))? {
            self.remove_all(&RecordKey::log(save.id))?;
        }
        self.remove_all(&RecordKey::claim(&RecordKey::saves(player)))?;
        self.remove_all(&RecordKey::saves(player))
    }
}
