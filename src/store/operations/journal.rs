//! The journal: pages of new moves for many games at once, which their saves do not have yet.
//! Only sled has any, and `sled/journal.rs` says when they are written.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{
    keys::RecordKey,
    logs,
    records::{Record, SaveV1},
    results,
    tree::Order,
    txn::Txn,
};
use crate::{cabinet::Entry, players::PlayerId, referee::Save, store::Result};

/// Moves that go on from place `from` in a saved game's log.
#[derive(Clone, Debug, PartialEq)]
pub struct NewMoves {
    pub player: PlayerId,
    /// As it is after these moves.
    pub save: Save,
    pub from: usize,
    pub entries: Vec<Entry>,
}

impl NewMoves {
    pub fn save_key(&self) -> RecordKey {
        RecordKey::save(self.player, &self.save.level)
    }

    /// The length of the log with them.
    pub fn end(&self) -> usize {
        self.from + self.entries.len()
    }

    /// With the moves that come next.
    pub fn extend(&mut self, later: &Self) {
        self.save = Save { marks: later.save.marks.union(self.save.marks), ..later.save.clone() };
        self.entries.extend_from_slice(&later.entries);
    }
}

pub struct JournalPage {
    pub number: u64,
    pub saves: Vec<NewMoves>,
}

#[derive(Serialize, Deserialize)]
pub struct NewMovesV1 {
    player: u64,
    /// With the place of the first move as its length.
    save: SaveV1,
    entries: <Vec<Entry> as Record>::Stored,
}

/// A page's saves.
impl Record for Vec<NewMoves> {
    type Stored = Vec<NewMovesV1>;

    fn store(&self) -> Self::Stored {
        let store = |moves: &NewMoves| NewMovesV1 {
            player: moves.player.0,
            save: (moves.save.clone(), moves.from).store(),
            entries: moves.entries.store(),
        };
        self.iter().map(store).collect()
    }

    fn restore(stored: Self::Stored) -> Option<Self> {
        let restore = |moves: NewMovesV1| {
            let (save, from) = Record::restore(moves.save)?;
            let entries = Record::restore(moves.entries)?;
            Some(NewMoves { player: PlayerId(moves.player), save, from, entries })
        };
        stored.into_iter().map(restore).collect()
    }
}

/// Writes pages, and then removes others.
pub fn change_pages(txn: &mut Txn, new: &[JournalPage], old: Range<u64>) -> Result<()> {
    for page in new {
        txn.put(RecordKey::journal_page(page.number), &page.saves);
    }
    for number in old {
        txn.remove(RecordKey::journal_page(number));
    }
    Ok(())
}

/// Whether the save is of this game, and ends where these moves do.
pub fn is_saved(txn: &mut Txn, moves: &NewMoves) -> Result<bool> {
    let saved: Option<(Save, usize)> = txn.get(&moves.save_key())?;
    Ok(saved.is_some_and(|(save, length)| save.id == moves.save.id && length == moves.end()))
}

/// Gives a save those of the moves that it lacks. Safe to repeat, even once the game is gone.
pub fn add_to_save(txn: &mut Txn, moves: &NewMoves) -> Result<()> {
    let key = moves.save_key();
    let Some((old, stored)) = txn.get::<(Save, usize)>(&key)? else { return Ok(()) };
    let goes_on = old.id == moves.save.id && (moves.from..moves.end()).contains(&stored);
    // A game that has ended under another account leaves its save behind.
    if !goes_on || results::find_game(txn, old.id)?.is_some() {
        return Ok(());
    }
    logs::append(txn, old.id, stored, &moves.entries[stored - moves.from..]);
    let save = Save { marks: moves.save.marks.union(old.marks), ..moves.save.clone() };
    txn.put(key, &(save, moves.end()));
    Ok(())
}

/// Gives the saves the moves on the oldest pages, and removes those. Says how many there were.
pub fn recover_pages(txn: &mut Txn, most: usize) -> Result<usize> {
    let pages = txn.keys(RecordKey::journal().family(), Order::Rising, most)?;
    for page in &pages {
        for moves in txn.get::<Vec<NewMoves>>(page)?.unwrap_or_default() {
            add_to_save(txn, &moves)?;
        }
        txn.remove(page.clone());
    }
    Ok(pages.len())
}
