//! What is shared between players: co-op boards, and the secret behind the dailies.

use jiff::Timestamp;

use super::{keys::RecordKey, records::SeatV1, tree::Order, txn::Txn};
use crate::{
    cabinet::Entry,
    leaderboards::{Rating, RatingChange},
    players::PlayerId,
    referee::GameId,
    store::{Error, Result, RoomResults, SavedRoom, lease::NodeId},
};

impl Txn<'_> {
    pub fn secret(&mut self) -> Result<[u8; 32]> {
        Ok(self.get(&RecordKey::secret())?.unwrap_or_else(|| {
            let secret = rand::random();
            self.put(RecordKey::secret(), &secret);
            secret
        }))
    }

    fn room(&mut self, code: &str) -> Result<Option<(SavedRoom, usize)>> {
        self.get(&RecordKey::room(code))
    }

    /// The claim is on the board's log and outlasts the room, so that no late write reopens it.
    fn check_host(&mut self, node: NodeId, board: GameId) -> Result<()> {
        if self.is_held_elsewhere(&RecordKey::log(board), node)? {
            Err(Error::Superseded)
        } else {
            Ok(())
        }
    }

    pub fn save_room(
        &mut self,
        node: NodeId,
        room: &SavedRoom,
        from: usize,
        entries: &[Entry],
    ) -> Result<()> {
        self.check_host(node, room.save.id)?;
        let stored = match self.room(&room.code)? {
            Some((old, stored)) if old.save.id == room.save.id => stored,
            _ => self.remove_room(&room.code).map(|()| 0)?,
        };
        let new = stored.checked_sub(from).and_then(|known| entries.get(known..));
        self.append(
            room.save.id,
            stored,
            new.ok_or(Error::Refused("earlier moves are missing".into()))?,
        );
        self.put(RecordKey::room(&room.code), &(room.clone(), from + entries.len()));
        self.prefetch(room.seats.iter().map(|&(player, ..)| RecordKey::seat(player, &room.code)))?;
        for &(player, ..) in &room.seats {
            let key = RecordKey::seat(player, &room.code);
            let seat = SeatV1 { code: room.code.clone(), is_held: room.held.contains(&player) };
            if self.get(&key)?.as_ref() != Some(&seat) {
                self.put(key, &seat);
            }
        }
        Ok(())
    }

    /// The latest saved room that the player has not left.
    pub fn room_holding(&mut self, player: PlayerId) -> Result<Option<SavedRoom>> {
        const MOST_SEATS: usize = 100;
        let seats: Vec<SeatV1> =
            self.scan(RecordKey::seats(player).family(), Order::Rising, MOST_SEATS)?;
        let mut rooms = Vec::new();
        for seat in seats.into_iter().filter(|seat| seat.is_held) {
            match self.saved_room(&seat.code)? {
                Some(room) if room.seats.iter().any(|&(own, ..)| own == player) => rooms.push(room),
                _ => self.remove(RecordKey::seat(player, &seat.code)),
            }
        }
        Ok(rooms.into_iter().max_by_key(|room| room.save.saved_at))
    }

    /// Holds every seat of the rooms that the first release saved, since it did not say who had left.
    pub fn hold_unlisted_seats(&mut self) -> Result<()> {
        let mut seats = Vec::new();
        for (room, _) in self.all::<(SavedRoom, usize)>(&RecordKey::rooms())? {
            seats.extend(room.seats.iter().map(|&(player, ..)| (player, room.code.clone())));
        }
        self.prefetch(seats.iter().map(|(player, code)| RecordKey::seat(*player, code)))?;
        for (player, code) in seats {
            let key = RecordKey::seat(player, &code);
            if self.get::<SeatV1>(&key)?.is_none() {
                self.put(key, &SeatV1 { code, is_held: true });
            }
        }
        Ok(())
    }

    pub fn saved_room(&mut self, code: &str) -> Result<Option<SavedRoom>> {
        Ok(self.room(code)?.map(|(room, _)| room))
    }

    pub fn take_room(
        &mut self,
        node: NodeId,
        code: &str,
    ) -> Result<Option<(SavedRoom, Vec<Entry>)>> {
        let Some((mut room, length)) = self.room(code)? else { return Ok(None) };
        for &(player, ..) in &room.seats {
            if self.get::<SeatV1>(&RecordKey::seat(player, code))?.is_none_or(|seat| seat.is_held) {
                room.held.push(player);
            }
        }
        self.take_claim(&RecordKey::log(room.save.id), node, Timestamp::now())?;
        let log = self.log(room.save.id)?;
        Ok((log.len() == length).then_some((room, log)))
    }

    pub fn finish_room(
        &mut self,
        node: NodeId,
        results: &RoomResults,
    ) -> Result<Vec<RatingChange>> {
        if let Some(board) = results.board {
            self.check_host(node, board)?;
            if self.saved_room(&results.code)?.is_some_and(|room| room.save.id == board) {
                self.remove_room(&results.code)?;
            }
        }
        let ratings = self.rate(results)?;
        let mut changes = Vec::new();
        for (index, (player, game, log)) in results.games.iter().enumerate() {
            let mut game = game.clone();
            if let Some(&(before, after)) = ratings.get(index) {
                after.write(before, &mut game.summary);
            }
            match self.finish(player, &game, log) {
                Err(error @ (Error::Unavailable(_) | Error::Newer)) => return Err(error),
                // A refusal, as of a deleted account, comes before any write and concerns no other.
                Err(_) => continue,
                Ok(_) => {}
            }
            // From the record, which a repeat of this operation leaves as it was.
            if let Some((_, recorded)) = self.game(game.id)? {
                changes.extend(RatingChange::of(player.id, &recorded.summary));
            }
        }
        Ok(changes)
    }

    /// Each racer's rating before and after; none unless the race is rated.
    fn rate(&mut self, results: &RoomResults) -> Result<Vec<(Rating, Rating)>> {
        let Some(places) = &results.places else { return Ok(Vec::new()) };
        let mut race = Vec::new();
        for ((player, game, _), &place) in results.games.iter().zip(places) {
            let player = self.id_of(player)?;
            race.push((self.rating(player, game)?, place));
        }
        Ok(race.iter().map(|&(before, _)| before).zip(Rating::after(&race)).collect())
    }

    fn remove_room(&mut self, code: &str) -> Result<()> {
        let Some((room, _)) = self.room(code)? else { return Ok(()) };
        self.remove(RecordKey::room(code));
        for &(player, ..) in &room.seats {
            self.remove(RecordKey::seat(player, code));
        }
        self.remove_all(&RecordKey::log(room.save.id))
    }

    pub fn expire_rooms(&mut self, before: Timestamp) -> Result<()> {
        let rooms = self.all::<(SavedRoom, usize)>(&RecordKey::rooms())?;
        rooms
            .iter()
            .filter(|(room, _)| room.save.saved_at < before)
            .try_for_each(|(room, _)| self.remove_room(&room.code))
    }
}
