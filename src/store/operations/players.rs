//! Players, their names, keys and codes.

use super::{keys::RecordKey, records::Record, tree::Order, txn::Txn};
use crate::{
    players::{Ban, Banned, CodeHash, KeyPrint, Name, Player, PlayerId, SignIn},
    store::{Error, Result},
};

/// The keys under which a player is found.
fn indices(player: &Player) -> Vec<RecordKey> {
    let keys = player.keys.iter().map(RecordKey::public_key);
    keys.chain(player.code.map(RecordKey::code)).chain([RecordKey::name(&player.name)]).collect()
}

impl Txn<'_> {
    pub(super) fn player(&mut self, id: PlayerId) -> Result<Option<Player>> {
        self.get(&RecordKey::player(id))
    }

    fn owner_of(&mut self, index: &RecordKey) -> Result<Option<Player>> {
        self.get(index)?.map_or(Ok(None), |id| self.player(id))
    }

    /// The account that a visit's writes go to. It follows a link or a merge that has happened
    /// since. A visitor who came while the store was away has a draft, and is recognised by its key.
    pub(super) fn find(&mut self, player: &Player) -> Result<Option<Player>> {
        let key = player.keys.first().map(RecordKey::public_key);
        self.prefetch(
            [RecordKey::player(player.id), RecordKey::moved(player.id)]
                .into_iter()
                .chain(key.clone()),
        )?;
        match (self.successor(player.id)?, key) {
            (None, Some(key)) => self.owner_of(&key),
            (found, _) => Ok(found),
        }
    }

    /// The player, or the one whom a link or a merge has made of them.
    pub(super) fn successor(&mut self, mut id: PlayerId) -> Result<Option<Player>> {
        const MOST_MOVES: usize = 8;
        for _ in 0..MOST_MOVES {
            if let Some(found) = self.player(id)? {
                return Ok(Some(found));
            }
            let Some(next) = self.get(&RecordKey::moved(id))? else { break };
            id = next;
        }
        Ok(None)
    }

    pub fn id_of(&mut self, player: &Player) -> Result<PlayerId> {
        Ok(self.find(player)?.map_or(player.id, |found| found.id))
    }

    pub fn enrol(&mut self, draft: &Player) -> Result<Player> {
        if let Some(player) = self.find(draft)? {
            return Ok(player);
        }
        if self.get::<PlayerId>(&RecordKey::deleted(draft.id))?.is_some() {
            return Err(Error::Refused("this account has been deleted".into()));
        }
        let mut player = draft.clone();
        while self.owner_of(&RecordKey::name(&player.name))?.is_some() {
            player.name = Name::generated();
            player.is_named = false;
        }
        self.put_player(&player);
        Ok(player)
    }

    fn put_player(&mut self, player: &Player) {
        for index in indices(player) {
            self.put(index, &player.id);
        }
        self.put(RecordKey::player(player.id), player);
    }

    pub fn amend(&mut self, player: &Player, change: impl FnOnce(&mut Player)) -> Result<Player> {
        let old = self.enrol(player)?;
        let mut new = old.clone();
        change(&mut new);
        if new != old {
            for index in indices(&old) {
                self.remove(index);
            }
            self.put_player(&new);
        }
        Ok(new)
    }

    pub fn rename(&mut self, player: &Player, name: Name) -> Result<Player> {
        let id = self.enrol(player)?.id;
        if self.owner_of(&RecordKey::name(&name))?.is_some_and(|owner| owner.id != id) {
            return Err(Error::Refused(format!("the name {name} is taken: choose another")));
        }
        self.amend(player, |player| {
            player.name = name;
            player.is_named = true;
        })
    }

    pub fn sign_in(&mut self, code: CodeHash, key: Option<KeyPrint>) -> Result<Option<SignIn>> {
        let Some(mut player) = self.owner_of(&RecordKey::code(code))? else { return Ok(None) };
        let is_new =
            |key: &KeyPrint| !player.keys.contains(key) && player.keys.len() < Player::MOST_KEYS;
        if let Some(key) = key.filter(is_new) {
            if let Some(owner) = self.owner_of(&RecordKey::public_key(&key))? {
                if self.has_played(owner.id)? {
                    return Ok(Some(SignIn { player, key_owner: Some(owner) }));
                }
                let rest = self.amend(&owner, |owner| owner.keys.retain(|own| *own != key))?;
                if rest.keys.is_empty() && rest.code.is_none() {
                    self.erase(&rest)?;
                    self.put(RecordKey::moved(rest.id), &player.id);
                }
            }
            player = self.amend(&player, |player| player.keys.push(key))?;
        }
        Ok(Some(SignIn { player, key_owner: None }))
    }

    pub fn unlink(&mut self, player: &Player, key: &KeyPrint) -> Result<Player> {
        let player = self.amend(player, |player| player.keys.retain(|own| own != key))?;
        if player.keys.is_empty() && player.code.is_none() {
            let why = "that key is your only way in: make a sign-in code first";
            return Err(Error::Refused(why.into()));
        }
        Ok(player)
    }

    pub fn merge(&mut self, from: PlayerId, into: &Player) -> Result<Player> {
        let into = self.enrol(into)?;
        let Some(from) = self.player(from)?.filter(|from| from.id != into.id) else {
            return Ok(into);
        };
        self.hand_over_matches(from.id, into.id)?;
        self.hand_over_games(from.id, into.id)?;
        self.erase(&from)?;
        self.put(RecordKey::moved(from.id), &into.id);
        self.amend(&into, |into| into.keys.extend(from.keys))
    }

    pub fn has_players(&self) -> Result<bool> {
        self.has_any(&RecordKey::players())
    }

    pub fn named(&mut self, name: &Name) -> Result<Option<Player>> {
        self.owner_of(&RecordKey::name(name))
    }

    pub fn set_ban(&mut self, ban: Ban, is_banned: bool) -> Result<()> {
        let key = RecordKey::bans().bytes(&ban.encode());
        if is_banned {
            self.put(key, &ban)
        } else {
            self.remove(key)
        }
        Ok(())
    }

    pub fn bans(&mut self) -> Result<Vec<Banned>> {
        let bans = self.scan(RecordKey::bans().family(), Order::Rising, usize::MAX)?.into_iter();
        bans.map(|ban| {
            let (name, keys) = match ban {
                Ban::Network(network) => (network.to_string(), Vec::new()),
                Ban::Player(id) => self
                    .get_or_skip::<Player>(&RecordKey::player(id))?
                    .map(|player| (player.name.to_string(), player.keys))
                    .unwrap_or_default(),
            };
            Ok(Banned { ban, name, keys })
        })
        .collect()
    }

    pub fn delete(&mut self, id: PlayerId) -> Result<()> {
        self.put(RecordKey::deleted(id), &id);
        self.player(id)?.map_or(Ok(()), |player| self.erase(&player))
    }

    /// Removes a player with all their games.
    fn erase(&mut self, player: &Player) -> Result<()> {
        self.resign_matches(player)?;
        self.erase_games(player.id)?;
        self.remove_all(&RecordKey::seats(player.id))?;
        for index in indices(player) {
            self.remove(index);
        }
        self.remove(RecordKey::player(player.id));
        Ok(())
    }
}
