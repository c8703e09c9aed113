//! The database's side of the journal: saves go into it, and its moves go on to their records.

use super::SledDb;
use crate::{
    players::Player,
    store::{
        Error, NodeId, Progress, Result,
        operations::{Overlay, RecordKey, Txn, journal, saves},
        sled::{
            error::SledError,
            journal::{JournalWork, OpenGame},
        },
    },
};

/// In a batch that empties the journal. sled takes some kilobytes for each record until a batch ends.
const GAMES_AT_ONCE: usize = 256;
const PAGES_AT_ONCE: usize = 16;

impl SledDb {
    /// Through the journal, if this only adds moves to the game's last save.
    pub fn save(&mut self, player: &Player, progress: Progress) -> Result<()> {
        let Some(progress) = self.journal.add(player.id, progress) else {
            self.writing_operations += 1;
            return Ok(());
        };
        let game = OpenGame::after(player.id, &progress);
        let is_saved = self.run(|txn| {
            saves::write_save(txn, NodeId::ALONE, player, &progress)?;
            journal::is_saved(txn, &game.moves)
        })?;
        if is_saved && progress.is_open {
            self.journal.open_game(game);
        }
        Ok(())
    }

    pub(super) fn take_out_of_journal(&mut self, saves: &[RecordKey]) -> Result<()> {
        for game in self.journal.take_games(saves) {
            self.write_moves(&game)?;
        }
        Ok(())
    }

    pub(super) fn do_journal_work(&mut self, work: JournalWork) -> Result<()> {
        let JournalWork { new_pages, games, old_pages } = work;
        self.run_for_journal(|txn| journal::change_pages(txn, &new_pages, old_pages))?;
        for game in games {
            // One that has had no move for a whole round is let go.
            if self.write_moves(&game)? {
                self.journal.open_game(game.without_moves());
            }
        }
        Ok(())
    }

    /// True if the game had moves, and its save has them now.
    fn write_moves(&mut self, game: &OpenGame) -> Result<bool> {
        if !game.has_moves() {
            return Ok(false);
        }
        self.run_for_journal(|txn| {
            journal::add_to_save(txn, &game.moves)?;
            journal::is_saved(txn, &game.moves)
        })
    }

    /// Any failure closes the database, whose reopening finds the moves in the journal's pages.
    fn run_for_journal<T>(&mut self, operation: impl FnOnce(&mut Txn) -> Result<T>) -> Result<T> {
        let result = Txn::run(&Overlay { tree: &self.tree, writes: &self.pending }, operation);
        let result = result.map_err(|error| match error {
            Error::Unavailable(_) => error,
            other => Error::Unavailable(other.to_string()),
        });
        let (value, writes) = self.note_fault(result)?;
        self.add_to_batch(writes)?;
        Ok(value)
    }

    /// Flushes until every move is in its own game's records.
    pub fn empty_journal(&mut self) -> Result<()> {
        self.journal.begin_round_again();
        while self.journal.has_pages() {
            let work = self.journal.take_work(GAMES_AT_ONCE);
            self.flush_with(work)?;
        }
        self.flush()
    }

    /// Gives the saves their moves from the pages that a kill or a failure has left.
    pub(super) fn recover_journal(&mut self) -> Result<(), SledError> {
        let mut pages = 0;
        loop {
            let recovered = self.run(|txn| journal::recover_pages(txn, PAGES_AT_ONCE));
            match recovered.map_err(|error| SledError::Hindered(error.into()))? {
                0 => break,
                more => pages += more,
            }
            self.write_pending()?;
        }
        if pages > 0 {
            tracing::info!(pages, "the latest moves have been taken from the journal");
        }
        Ok(())
    }
}
