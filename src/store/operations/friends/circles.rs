//! Following and blocking.

use crate::{
    friends::{Circle, Contact},
    players::{Player, PlayerId},
    store::{
        Result,
        error::refuse,
        operations::{Order, RecordKey, Txn, keys::Shelf},
    },
};

/// Of those who block one player. The store refuses for all of them; a screen hides only these.
const MOST_BLOCKERS_READ: usize = 1000;

/// What one player can do to another. It is kept on a shelf of each.
#[derive(Clone, Copy)]
pub enum Relation {
    Follows,
    Blocks,
}

impl Relation {
    fn own_shelf(self) -> Shelf {
        match self {
            Self::Follows => Shelf::Following,
            Self::Blocks => Shelf::Blocked,
        }
    }

    fn other_shelf(self) -> Shelf {
        match self {
            Self::Follows => Shelf::Followers,
            Self::Blocks => Shelf::BlockedBy,
        }
    }

    pub fn most(self) -> usize {
        match self {
            Self::Follows => Circle::MOST_FOLLOWED,
            Self::Blocks => Circle::MOST_BLOCKED,
        }
    }

    pub fn holds(self, txn: &mut Txn, own: PlayerId, other: PlayerId) -> Result<bool> {
        let key = RecordKey::shelved(own, self.own_shelf(), other.0);
        Ok(txn.get::<PlayerId>(&key)?.is_some())
    }

    /// Whether the relation is there, or there is room for it.
    pub fn fits(self, txn: &mut Txn, own: PlayerId, other: PlayerId) -> Result<bool> {
        let others = self.targets(txn, own)?;
        Ok(others.contains(&other) || others.len() < self.most())
    }

    pub fn make(self, txn: &mut Txn, own: PlayerId, other: PlayerId) {
        txn.put(RecordKey::shelved(own, self.own_shelf(), other.0), &other);
        txn.put(RecordKey::shelved(other, self.other_shelf(), own.0), &own);
    }

    pub fn end(self, txn: &mut Txn, own: PlayerId, other: PlayerId) {
        txn.remove(RecordKey::shelved(own, self.own_shelf(), other.0));
        txn.remove(RecordKey::shelved(other, self.other_shelf(), own.0));
    }

    /// Those whom the player follows or blocks.
    pub fn targets(self, txn: &mut Txn, own: PlayerId) -> Result<Vec<PlayerId>> {
        txn.all(&RecordKey::shelf(own, self.own_shelf()))
    }

    /// Those who follow or block the player.
    pub fn holders(self, txn: &mut Txn, own: PlayerId, limit: usize) -> Result<Vec<PlayerId>> {
        txn.scan(RecordKey::shelf(own, self.other_shelf()).family(), Order::Rising, limit)
    }
}

/// Whether either has blocked the other.
pub fn is_barred(txn: &mut Txn, one: PlayerId, other: PlayerId) -> Result<bool> {
    Ok(Relation::Blocks.holds(txn, one, other)? || Relation::Blocks.holds(txn, other, one)?)
}

/// Refuses to reach somebody whom the player has blocked.
pub fn check_not_blocking(txn: &mut Txn, own: PlayerId, other: &Player) -> Result<()> {
    if Relation::Blocks.holds(txn, own, other.id)? {
        return refuse(format!("you have blocked {}; unblock them first", other.name));
    }
    Ok(())
}

/// In the order of their names, and without those who are gone.
pub fn find_players(txn: &mut Txn, ids: &[PlayerId]) -> Result<Vec<Player>> {
    txn.prefetch(ids.iter().map(|&id| RecordKey::player(id)))?;
    let mut found: Vec<Player> = Vec::new();
    for &id in ids {
        found.extend(txn.get_or_skip(&RecordKey::player(id))?);
    }
    found.sort_by_key(|player| player.name.folded());
    Ok(found)
}

pub fn read_circle(txn: &mut Txn, own: PlayerId) -> Result<Circle> {
    let mut contacts = |relation: Relation| -> Result<Vec<Contact>> {
        let ids = relation.targets(txn, own)?;
        Ok(find_players(txn, &ids)?.iter().map(Contact::from).collect())
    };
    let following = contacts(Relation::Follows)?;
    let blocked = contacts(Relation::Blocks)?;
    let blocked_by = Relation::Blocks.holders(txn, own, MOST_BLOCKERS_READ)?;
    Ok(Circle { following, blocked, blocked_by })
}
