//! Saves in mid-game, on their way to their own records.
//!
//! A save's records lie anywhere in the tree, so writing them costs many times as much as adding its
//! moves to a page that it shares with others. So the pages go to disk, and the moves also wait
//! here. Each flush writes a few games' moves to their saves, in a round that comes to all. After a
//! round, the pages from before it are removed. A save that an operation reads gets its moves first.

use std::{collections::BTreeMap, mem, ops::Range};

use crate::{
    players::PlayerId,
    store::{
        Lease, Progress,
        operations::{
            RecordKey, Writes,
            journal::{JournalPage, NewMoves},
        },
    },
};

/// For so many saves in the journal, one game's own records are written. More would save little,
/// and lengthen a recovery.
const SAVES_PER_GAME_WRITTEN: usize = 16;
/// In each flush, so that a quiet server ends its rounds too.
const FEWEST_GAMES_WRITTEN: usize = 2;
/// These two keep a page small: sled puts large values in files of their own, which it never syncs.
const SAVES_ON_A_PAGE: usize = 16;
const MOST_MOVES_IN_A_SAVE: usize = 32;

#[derive(Default)]
pub struct Journal {
    /// The games whose next save may come here, by the keys of their saves.
    games: BTreeMap<RecordKey, OpenGame>,
    /// Since the last flush.
    new_pages: Vec<JournalPage>,
    /// The number of the first page that is still in the tree.
    oldest_page: u64,
    next_page: u64,
    round: Option<JournalRound>,
}

pub struct OpenGame {
    /// What its save lacks.
    pub moves: NewMoves,
    lease: Lease,
}

struct JournalRound {
    next_game: RecordKey,
    /// The first page that was begun after it.
    first_page: u64,
}

/// What a flush has to write for the journal.
pub struct JournalWork {
    pub new_pages: Vec<JournalPage>,
    /// To be written to their saves. They are no longer in the journal.
    pub games: Vec<OpenGame>,
    pub old_pages: Range<u64>,
}

impl OpenGame {
    /// A game whose save has all of this progress.
    pub fn after(player: PlayerId, progress: &Progress) -> Self {
        let from = progress.from + progress.entries.len();
        let moves = NewMoves { player, save: progress.save.clone(), from, entries: Vec::new() };
        Self { moves, lease: progress.lease }
    }

    /// The same game, once its save has been given its moves.
    pub fn without_moves(self) -> Self {
        let moves = NewMoves { from: self.moves.end(), entries: Vec::new(), ..self.moves };
        Self { moves, ..self }
    }

    pub fn has_moves(&self) -> bool {
        !self.moves.entries.is_empty()
    }

    fn goes_on_with(&self, progress: &Progress) -> bool {
        progress.is_open
            && progress.lease == self.lease
            && progress.save.id == self.moves.save.id
            && progress.from == self.moves.end()
            && (1..=MOST_MOVES_IN_A_SAVE).contains(&progress.entries.len())
    }
}

impl Journal {
    pub fn open_game(&mut self, game: OpenGame) {
        self.games.insert(game.moves.save_key(), game);
    }

    /// Gives the progress back if it needs the checks or the other writes of a whole save.
    pub fn add(&mut self, player: PlayerId, progress: Progress) -> Option<Progress> {
        let game = self.games.get_mut(&RecordKey::save(player, &progress.save.level));
        let Some(game) = game.filter(|game| game.goes_on_with(&progress)) else {
            return Some(progress);
        };
        let Progress { save, from, entries, .. } = progress;
        let later = NewMoves { player, save, from, entries };
        game.moves.extend(&later);
        self.put_on_page(later);
        None
    }

    fn put_on_page(&mut self, moves: NewMoves) {
        if let Some(page) = self.new_pages.last_mut()
            && page.saves.len() < SAVES_ON_A_PAGE
        {
            return page.saves.push(moves);
        }
        self.new_pages.push(JournalPage { number: self.next_page, saves: vec![moves] });
        self.next_page += 1;
    }

    pub fn has_new_pages(&self) -> bool {
        !self.new_pages.is_empty()
    }

    /// Whether this is the key of a save that lacks moves.
    pub fn has_moves_for(&self, key: &RecordKey) -> bool {
        self.games.get(key).is_some_and(OpenGame::has_moves)
    }

    /// The saves in this range that lack moves.
    pub fn saves_with_moves(&self, range: Range<RecordKey>) -> impl Iterator<Item = &RecordKey> {
        self.games.range(range).filter(|(_, game)| game.has_moves()).map(|(key, _)| key)
    }

    /// The saves that these writes change, or whose player they do. The next save there has to be whole.
    pub fn saves_changed_by(&self, writes: &Writes) -> Vec<RecordKey> {
        let mut changed = Vec::new();
        for key in writes.keys() {
            let player = key.player_id().filter(|&id| *key == RecordKey::player(id));
            if let Some(player) = player {
                let saves = self.games.range(RecordKey::saves(player).family());
                changed.extend(saves.map(|(key, _)| key.clone()));
            } else if self.games.contains_key(key) {
                changed.push(key.clone());
            }
        }
        changed
    }

    /// The caller has to write their moves to their saves.
    pub fn take_games(&mut self, saves: &[RecordKey]) -> Vec<OpenGame> {
        saves.iter().filter_map(|key| self.games.remove(key)).collect()
    }

    /// How many games the next flush has to write, to keep up with its saves.
    pub fn games_due(&self) -> usize {
        let saves: usize = self.new_pages.iter().map(|page| page.saves.len()).sum();
        saves.div_ceil(SAVES_PER_GAME_WRITTEN).max(FEWEST_GAMES_WRITTEN)
    }

    /// For a flush that is to write so many games.
    pub fn take_work(&mut self, games: usize) -> JournalWork {
        let oldest_page = self.oldest_page;
        let saves = self.advance_round(games);
        JournalWork {
            new_pages: mem::take(&mut self.new_pages),
            games: self.take_games(&saves),
            old_pages: oldest_page..self.oldest_page,
        }
    }

    /// So that the round's end removes all the pages so far.
    pub fn begin_round_again(&mut self) {
        self.round = None;
    }

    pub fn has_pages(&self) -> bool {
        self.oldest_page < self.next_page
    }

    /// Gives the saves of the next games. At the round's end, the pages from before it are given up.
    fn advance_round(&mut self, count: usize) -> Vec<RecordKey> {
        let new = JournalRound { next_game: RecordKey::default(), first_page: self.next_page };
        let JournalRound { next_game, first_page } = self.round.take().unwrap_or(new);
        let mut ahead = self.games.range(next_game..).map(|(key, _)| key.clone());
        let due = ahead.by_ref().take(count).collect();
        match ahead.next() {
            Some(next_game) => self.round = Some(JournalRound { next_game, first_page }),
            None => self.oldest_page = first_page,
        }
        due
    }
}
