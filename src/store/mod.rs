//! Everything that outlives a visit, in the domain's words.
//!
//! Each call joins the store's queue at once, in the order of the calls, and a write's future
//! resolves only when the write is on disk. Every write is atomic and can safely be repeated.

mod backup;
mod ban;
mod code;
mod keeper;
mod ledger;
mod name;
mod player;
mod ranking;
mod sled;
#[cfg(test)]
mod tests;

use std::{
    collections::HashMap,
    path::Path,
    sync::{Arc, Mutex},
};

use jiff::Timestamp;
use tokio::sync::watch;

pub use backup::{Backup, restore};
pub use ban::Ban;
pub use code::{Code, CodeHash};
pub use keeper::{Keeper, promptly};
pub use name::Name;
pub use player::{KeyPrint, Player, PlayerId, Profile, SignIn, Tally};
pub use ranking::{Ladder, Page, Period, Placing, Row, View};

use self::{ledger::Txn, sled::Owner};
use crate::{
    games::{BoardId, Entry, LevelId},
    limits::Gate,
    play::{Finished, GameId, Save},
    sync::lock,
    ui::Settings,
};

/// Besides these of each player, the replay of every game on a leaderboard is kept.
pub const RECENT_REPLAYS: usize = 50;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The request is at fault, and would fail again.
    #[error("{0}")]
    Refused(String),
    #[error("the store is not available: {0}")]
    Unavailable(String),
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

pub trait Reply<T>: Future<Output = Result<T>> + Send + 'static {}
impl<T, F: Future<Output = Result<T>> + Send + 'static> Reply<T> for F {}

/// When an operation is answered.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Urgency {
    /// At once. Whatever it writes reaches the disk a moment later.
    Read,
    /// Once it is on disk, which is seen to at once.
    Write,
    /// Once it is on disk, which may wait a moment for company.
    Background,
}

/// The moves that a save has gained.
#[derive(Clone, Debug)]
pub struct Progress {
    pub save: Save,
    /// The place in the log of the first of `entries`.
    pub from: usize,
    pub entries: Vec<Entry>,
    /// The player is at this game, so that their next visit should open it.
    pub is_open: bool,
    /// The game began while the store could not be read, so it must not displace another's save.
    pub began_blind: bool,
}

/// An unfinished co-op board.
#[derive(Clone, Debug, PartialEq)]
pub struct SavedRoom {
    pub code: String,
    pub save: Save,
    /// Everybody who has played on it, with their share of the board.
    pub seats: Vec<(PlayerId, Name, f64)>,
}

/// A finished game with its log, if that is still kept.
pub struct Recording {
    pub player: Name,
    pub game: Finished,
    pub log: Option<Vec<Entry>>,
}

/// Methods that take a [`Player`] store that player first, if this is their first write.
#[derive(Clone)]
pub struct Store {
    owner: Arc<Owner>,
    backups: Arc<Gate>,
    watched: Arc<Mutex<HashMap<BoardId, watch::Sender<usize>>>>,
}

impl Store {
    pub fn open(folder: &Path) -> anyhow::Result<Self> {
        Ok(Self {
            owner: Arc::new(Owner::start(folder)?),
            backups: Arc::new(Gate::new(1)),
            watched: Arc::default(),
        })
    }

    pub fn exists(folder: &Path) -> bool {
        sled::exists(folder)
    }

    pub async fn backup(&self, host_key: &[u8]) -> Result<Backup> {
        let only_one =
            self.backups.enter().ok_or(Error::Refused("another backup is being taken".into()))?;
        Backup::begin(self.clone(), host_key, only_one).await
    }

    /// Resolves once all earlier writes are on disk.
    pub fn flush(&self) -> impl Reply<()> + use<> {
        self.write(|txn| txn.touch())
    }

    /// Finds the owner of the draft's key, or makes the draft that owner.
    pub fn arrive(&self, draft: &Player) -> impl Reply<Player> + use<> {
        let draft = draft.clone();
        // A new player has nothing to lose yet, so their first frame need not wait for the disk.
        self.read(move |txn| txn.enrol(&draft))
    }

    /// `None` for an unknown code. A key that has no games of its own is linked on the way.
    pub fn sign_in(
        &self,
        code: CodeHash,
        key: Option<KeyPrint>,
    ) -> impl Reply<Option<SignIn>> + use<> {
        self.read(move |txn| txn.sign_in(code, key))
    }

    pub fn profile(&self, player: &Player) -> impl Reply<Option<(Player, Profile)>> + use<> {
        let player = player.clone();
        self.read(move |txn| txn.profile(&player))
    }

    pub fn rename(&self, player: &Player, name: Name) -> impl Reply<Player> + use<> {
        let player = player.clone();
        self.changing_boards(None, move |txn| txn.rename(&player, name))
    }

    pub fn keep_settings(&self, player: &Player, settings: Settings) -> impl Reply<Player> + use<> {
        let player = player.clone();
        self.write(move |txn| txn.amend(&player, |player| player.settings = settings))
    }

    pub fn replace_code(&self, player: &Player, code: CodeHash) -> impl Reply<Player> + use<> {
        let player = player.clone();
        self.write(move |txn| txn.amend(&player, |player| player.code = Some(code)))
    }

    pub fn unlink(&self, player: &Player, key: KeyPrint) -> impl Reply<Player> + use<> {
        let player = player.clone();
        self.write(move |txn| txn.unlink(&player, &key))
    }

    /// Gives one player all that another has, and removes the other.
    pub fn merge(&self, from: PlayerId, into: &Player) -> impl Reply<Player> + use<> {
        let into = into.clone();
        self.changing_boards(None, move |txn| txn.merge(from, &into))
    }

    pub fn named(&self, name: Name) -> impl Reply<Option<Player>> + use<> {
        self.read(move |txn| txn.named(&name))
    }

    /// Removes a player with all their games, for good.
    pub fn delete(&self, player: &Player) -> impl Reply<()> + use<> {
        let player = player.clone();
        self.changing_boards(None, move |txn| txn.id_of(&player).and_then(|id| txn.delete(id)))
    }

    pub fn set_ban(&self, ban: Ban, is_banned: bool) -> impl Reply<()> + use<> {
        self.write(move |txn| txn.set_ban(ban, is_banned))
    }

    /// Each with its player's name or its network.
    pub fn bans(&self) -> impl Reply<Vec<(Ban, String)>> + use<> {
        self.read(|txn| txn.bans())
    }

    pub fn remove_game(&self, id: GameId) -> impl Reply<()> + use<> {
        self.changing_boards(None, move |txn| txn.remove_game(id))
    }

    pub fn save(&self, player: &Player, progress: Progress) -> impl Reply<()> + use<> {
        let player = player.clone();
        self.owner.run(Urgency::Background, move |txn| txn.save(&player, &progress))
    }

    pub fn load(
        &self,
        player: &Player,
        level: LevelId,
    ) -> impl Reply<Option<(Save, Vec<Entry>)>> + use<> {
        let player = player.clone();
        self.read(move |txn| txn.id_of(&player).and_then(|id| txn.load(id, &level)))
    }

    /// Drops the save of a game that never got going.
    pub fn discard(&self, player: &Player, save: Save) -> impl Reply<()> + use<> {
        let player = player.clone();
        self.write(move |txn| txn.id_of(&player).and_then(|id| txn.discard(id, &save)))
    }

    /// Records a result, ranks it and removes its save.
    pub fn finish(
        &self,
        player: &Player,
        game: Finished,
        log: Vec<Entry>,
    ) -> impl Reply<Option<Placing>> + use<> {
        let player = player.clone();
        let boards = game.result().map_or(Vec::new(), |_| game.boards.clone());
        self.changing_boards(Some(boards), move |txn| txn.finish(&player, &game, &log))
    }

    /// Newest first, from before the given game if one is given.
    pub fn history(
        &self,
        player: &Player,
        before: Option<(Timestamp, GameId)>,
        limit: usize,
    ) -> impl Reply<Vec<Finished>> + use<> {
        let player = player.clone();
        self.read(move |txn| txn.id_of(&player).and_then(|id| txn.history(id, before, limit)))
    }

    /// Answers only after a flush, so that no mine is shown before its game's end is on disk.
    pub fn recording(&self, id: GameId) -> impl Reply<Option<Recording>> + use<> {
        self.write(move |txn| txn.recording(id))
    }

    /// The top of a leaderboard, and the viewer's own place on it.
    pub fn scores(
        &self,
        ladder: Ladder,
        limit: usize,
        viewer: Option<PlayerId>,
    ) -> impl Reply<Page> + use<> {
        self.read(move |txn| txn.page(ladder, limit, viewer, Timestamp::now()))
    }

    /// What the daily boards are derived from. Made when it is first asked for.
    pub fn secret(&self) -> impl Reply<[u8; 32]> + use<> {
        self.write(|txn| txn.secret())
    }

    /// `entries` go on from place `from` in the room's log.
    pub fn save_room(
        &self,
        room: SavedRoom,
        from: usize,
        entries: Vec<Entry>,
    ) -> impl Reply<()> + use<> {
        self.owner.run(Urgency::Background, move |txn| txn.save_room(room, from, &entries))
    }

    pub fn load_room(&self, code: String) -> impl Reply<Option<(SavedRoom, Vec<Entry>)>> + use<> {
        self.read(move |txn| txn.load_room(&code))
    }

    pub fn close_room(&self, code: String) -> impl Reply<()> + use<> {
        self.write(move |txn| txn.close_room(&code))
    }

    /// Closes the rooms that were last saved before that moment.
    pub fn expire_rooms(&self, before: Timestamp) -> impl Reply<()> + use<> {
        self.write(move |txn| txn.expire_rooms(before))
    }

    /// Tells when a leaderboard may have changed, and how many are following it.
    pub fn watch(&self, board: &BoardId) -> watch::Receiver<usize> {
        let mut watched = lock(&self.watched);
        watched.retain(|_, watchers| !watchers.is_closed());
        watched.entry(board.clone()).or_default().subscribe()
    }

    fn read<T: Send + 'static, F>(&self, operation: F) -> impl Reply<T> + use<T, F>
    where
        F: FnOnce(&mut Txn) -> Result<T> + Send + 'static,
    {
        self.owner.run(Urgency::Read, operation)
    }

    fn write<T: Send + 'static, F>(&self, operation: F) -> impl Reply<T> + use<T, F>
    where
        F: FnOnce(&mut Txn) -> Result<T> + Send + 'static,
    {
        self.owner.run(Urgency::Write, operation)
    }

    /// A write that changes these leaderboards; or, with `None`, any.
    fn changing_boards<T: Send + 'static, F: FnOnce(&mut Txn) -> Result<T> + Send + 'static>(
        &self,
        boards: Option<Vec<BoardId>>,
        write: F,
    ) -> impl Reply<T> + use<T, F> {
        let (written, watched) = (self.write(write), self.watched.clone());
        async move {
            let value = written.await?;
            for (board, watchers) in lock(&watched).iter() {
                if boards.as_ref().is_none_or(|boards| boards.contains(board)) {
                    watchers.send_replace(watchers.receiver_count());
                }
            }
            Ok(value)
        }
    }
}
