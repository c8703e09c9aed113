//! What is shared between players: co-op boards, and the secret behind the dailies.

use jiff::Timestamp;

use super::{Txn, keys::Key};
use crate::{
    games::Entry,
    store::{Error, Result, SavedRoom},
};

impl Txn<'_> {
    pub fn secret(&mut self) -> Result<[u8; 32]> {
        Ok(self.get(&Key::secret())?.unwrap_or_else(|| {
            let secret = rand::random();
            self.put(Key::secret(), &secret);
            secret
        }))
    }

    fn room(&mut self, code: &str) -> Result<Option<(SavedRoom, usize)>> {
        self.get(&Key::room(code))
    }

    pub fn save_room(&mut self, room: SavedRoom, from: usize, entries: &[Entry]) -> Result<()> {
        let stored = match self.room(&room.code)? {
            Some((old, stored)) if old.save.id == room.save.id => stored,
            _ => self.close_room(&room.code).map(|()| 0)?,
        };
        let new = stored.checked_sub(from).and_then(|known| entries.get(known..));
        self.append(
            room.save.id,
            stored,
            new.ok_or(Error::Refused("earlier moves are missing".into()))?,
        );
        self.put(Key::room(&room.code), &(room, from + entries.len()));
        Ok(())
    }

    pub fn load_room(&mut self, code: &str) -> Result<Option<(SavedRoom, Vec<Entry>)>> {
        let Some((room, length)) = self.room(code)? else { return Ok(None) };
        let log = self.log(room.save.id)?;
        Ok((log.len() == length).then_some((room, log)))
    }

    pub fn close_room(&mut self, code: &str) -> Result<()> {
        let Some((room, _)) = self.room(code)? else { return Ok(()) };
        self.remove(Key::room(code));
        self.remove_all(&Key::log(room.save.id))
    }

    pub fn expire_rooms(&mut self, before: Timestamp) -> Result<()> {
        let rooms = self.all::<(SavedRoom, usize)>(&Key::rooms())?;
        rooms
            .iter()
            .filter(|(room, _)| room.save.saved_at < before)
            .try_for_each(|(room, _)| self.close_room(&room.code))
    }
}
