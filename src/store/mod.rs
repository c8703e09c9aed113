//! Everything that outlives a visit, in the domain's words.
//!
//! Each call joins a queue at once, and the calls for one player or room are done in their order.
//! A write's future resolves only when it is on disk. Every write is atomic and can safely be repeated.

mod backup;
mod damage;
mod engine;
mod lease;
mod matches;
mod operations;
mod postgres;
mod retry_queue;
mod sled;
#[cfg(test)]
mod tests;

use std::{
    collections::HashMap,
    path::Path,
    sync::{Arc, Mutex},
};

use jiff::Timestamp;
use tokio::sync::{broadcast, watch};

pub use backup::{Backup, BackupFolder, Schedule, advice, restore, verify_backup, verify_store};
pub use damage::Damage;
pub use lease::{Lease, NodeId};
pub use matches::{ChangedMatch, Matches};
pub use operations::{Audit, MatchExtent};
pub use retry_queue::{RetryQueue, with_timeout};

use self::{
    engine::{Engine, Operation, Queue, Urgency},
    operations::Txn,
    postgres::QueryThreads,
    sled::Writer,
};
use crate::{
    cabinet::{Entry, LeaderboardId, LevelId},
    config::{Config, StoreKind},
    database::Database,
    games::catalogue,
    leaderboards::{Ladder, Page, Placing, RatingChange},
    matches::Match,
    players::{Ban, Banned, CodeHash, Extent, KeyPrint, Name, Player, PlayerId, Profile, SignIn},
    referee::{Finished, GameId, Save},
    support::{
        limits::Gate,
        sync::{lock, or_never},
    },
    ui::settings::Settings,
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
    #[error("that game has gone on somewhere else")]
    Superseded,
    #[error("that level has another saved game")]
    Occupied,
    #[error("a newer version of the arcade has stored that; try again once it is upgraded here")]
    Newer,
}

impl Error {
    /// Without the details of an outage, which name the server's files and are in its log.
    pub fn for_player(&self) -> String {
        match self {
            Self::Unavailable(_) => "the store is not available; try again later".into(),
            refusal => refusal.to_string(),
        }
    }
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

pub trait Reply<T>: Future<Output = Result<T>> + Send + 'static {}
impl<T, F: Future<Output = Result<T>> + Send + 'static> Reply<T> for F {}

/// The moves that a save has gained.
#[derive(Clone, Debug)]
pub struct Progress {
    pub save: Save,
    /// The place in the log of the first of `entries`.
    pub from: usize,
    pub entries: Vec<Entry>,
    /// The player is at this game, so that their next visit should open it.
    pub is_open: bool,
    pub lease: Lease,
}

/// A level's save, if it has one, and the right to write there.
pub struct Taken {
    pub lease: Lease,
    pub saved: Option<(Save, Vec<Entry>)>,
}

/// The leaderboards that a write has changed; `None` if it may be any.
pub type ChangedLeaderboards = Option<Vec<LeaderboardId>>;

/// An unfinished co-op board.
#[derive(Clone, Debug, PartialEq)]
pub struct SavedRoom {
    pub code: String,
    pub save: Save,
    /// Everybody who has played on it, with their share of the board.
    pub seats: Vec<(PlayerId, Name, f64)>,
    /// Those of them who have not left on purpose. Only `take_room` reads this back.
    pub held: Vec<PlayerId>,
}

/// The end of a race or a co-op board.
pub struct RoomResults {
    pub code: String,
    /// A co-op's game.
    pub board: Option<GameId>,
    pub games: Vec<(Player, Finished, Arc<[Entry]>)>,
    /// In a rated race, the place of each of `games`, counted from one.
    pub places: Option<Vec<usize>>,
}

/// A finished game.
pub struct Recording {
    pub player: Name,
    pub game: Finished,
    /// The match that it is one side of.
    pub played: Option<Match>,
    /// Its moves are still kept.
    pub has_log: bool,
}

impl Recording {
    /// Who played it; in a match, the first seat first.
    pub fn players(&self) -> String {
        match &self.played {
            Some(Match { sides: [first, second], .. }) => {
                format!("{} and {}", first.name, second.name)
            }
            None => self.player.to_string(),
        }
    }

    /// How it ended, for somebody who looks on.
    pub fn verdict(&self) -> String {
        let of_match = self.played.as_ref().and_then(crate::matches::verdict_for_watchers);
        of_match.unwrap_or_else(|| format!("{}.", self.game.summary.outcome.name()))
    }
}

/// Methods that take a [`Player`] store that player first, if this is their first write.
#[derive(Clone)]
pub struct Store {
    pub node: NodeId,
    engine: Arc<Engine>,
    backups: Arc<Gate>,
    watched: Arc<Mutex<HashMap<LeaderboardId, watch::Sender<usize>>>>,
    changed_leaderboards: broadcast::Sender<ChangedLeaderboards>,
}

fn own(player: &Player) -> (Queue, Player) {
    (Queue::Of(player.id.0), player.clone())
}

fn boards_of(game: &Finished) -> Vec<LeaderboardId> {
    game.result().map_or(Vec::new(), |_| game.leaderboards.clone())
}

fn of_room(code: &str) -> Queue {
    Queue::Of(code.bytes().map(u64::from).sum())
}

impl Store {
    pub async fn open(config: &Config) -> anyhow::Result<Self> {
        match &config.store {
            StoreKind::Sled => Self::in_folder(&config.data_dir),
            StoreKind::Postgres(url) => {
                let pool = QueryThreads::start(Database::open(url).await?)?;
                Ok(Self::new(NodeId::random(), Engine::Postgres(pool.into())))
            }
        }
    }

    pub fn in_folder(folder: &Path) -> anyhow::Result<Self> {
        Ok(Self::new(NodeId::ALONE, Engine::Sled(Writer::start(folder)?.into())))
    }

    fn new(node: NodeId, engine: Engine) -> Self {
        let backups = Arc::new(Gate::new(1));
        let changed_leaderboards = broadcast::Sender::new(256);
        Self {
            node,
            engine: Arc::new(engine),
            backups,
            watched: Arc::default(),
            changed_leaderboards,
        }
    }

    /// Where other nodes may be.
    pub fn database(&self) -> Option<&Database> {
        match &*self.engine {
            Engine::Sled(_) => None,
            Engine::Postgres(pool) => Some(&pool.database),
        }
    }

    pub fn exists(folder: &Path) -> bool {
        sled::exists(folder)
    }

    pub async fn backup(&self, host_key: &[u8]) -> Result<Backup> {
        let only_one =
            self.backups.enter().ok_or(Error::Refused("another backup is being taken".into()))?;
        Backup::begin(self, host_key, Some(only_one)).await
    }

    /// The damage that has been found since the start, after which nothing more is written.
    pub fn damage(&self) -> Option<Damage> {
        match &*self.engine {
            Engine::Sled(owner) => owner.damage.borrow().clone(),
            Engine::Postgres(_) => None,
        }
    }

    /// Checks what the start left unchecked, and resolves if damage is ever found.
    pub async fn until_damaged(&self) -> Damage {
        if let Engine::Sled(owner) = &*self.engine {
            owner.finish_checking().await.ok();
            owner.damage.clone().wait_for(Option::is_some).await.ok();
        }
        or_never(self.damage().map(std::future::ready)).await
    }

    /// Resolves once all earlier writes are on disk.
    pub fn flush(&self) -> impl Reply<()> + use<> {
        let drained = self.engine.drain();
        let written = self.probe();
        async { drained.await.and(written.await) }
    }

    /// Whether a write succeeds.
    pub fn probe(&self) -> impl Reply<()> + use<> {
        self.write(Queue::Any, |txn| txn.touch())
    }

    pub fn has_players(&self) -> impl Reply<bool> + use<> {
        self.read(Queue::Any, |txn| txn.has_players())
    }

    /// Finds the owner of the draft's key, or makes the draft that owner.
    pub fn arrive(&self, draft: &Player) -> impl Reply<Player> + use<> {
        let (queue, draft) = own(draft);
        // A new player has nothing to lose yet, so their first frame need not wait for the disk.
        self.read(queue, move |txn| txn.enrol(&draft))
    }

    /// `None` for an unknown code. A key that has no games of its own is linked on the way.
    pub fn sign_in(
        &self,
        code: CodeHash,
        key: Option<KeyPrint>,
    ) -> impl Reply<Option<SignIn>> + use<> {
        self.read(Queue::Any, move |txn| txn.sign_in(code, key.clone()))
    }

    /// Without old dailies, so that it costs the same however long the player has been coming.
    pub fn profile(&self, player: &Player) -> impl Reply<Option<(Player, Profile)>> + use<> {
        let (queue, player) = own(player);
        self.read(queue, move |txn| txn.profile(&player, Extent::Recent))
    }

    pub fn whole_profile(&self, player: &Player) -> impl Reply<Option<(Player, Profile)>> + use<> {
        let (queue, player) = own(player);
        self.read(queue, move |txn| txn.profile(&player, Extent::Whole))
    }

    pub fn rename(&self, player: &Player, name: Name) -> impl Reply<Player> + use<> {
        let (queue, player) = own(player);
        self.changing_boards(queue, None, move |txn| txn.rename(&player, name.clone()))
    }

    pub fn keep_settings(&self, player: &Player, settings: Settings) -> impl Reply<Player> + use<> {
        let (queue, player) = own(player);
        self.write(queue, move |txn| {
            txn.amend(&player, |player| player.settings = settings.clone())
        })
    }

    pub fn replace_code(&self, player: &Player, code: CodeHash) -> impl Reply<Player> + use<> {
        let (queue, player) = own(player);
        self.write(queue, move |txn| txn.amend(&player, |player| player.code = Some(code)))
    }

    pub fn unlink(&self, player: &Player, key: KeyPrint) -> impl Reply<Player> + use<> {
        let (queue, player) = own(player);
        self.write(queue, move |txn| txn.unlink(&player, &key))
    }

    /// Gives one player all that another has, and removes the other.
    pub fn merge(&self, from: PlayerId, into: &Player) -> impl Reply<Player> + use<> {
        let into = into.clone();
        self.changing_boards(Queue::Any, None, move |txn| txn.merge(from, &into))
    }

    pub fn named(&self, name: Name) -> impl Reply<Option<Player>> + use<> {
        self.read(Queue::Any, move |txn| txn.named(&name))
    }

    /// Removes a player with all their games, for good.
    pub fn delete(&self, player: &Player) -> impl Reply<()> + use<> {
        let (queue, player) = own(player);
        self.changing_boards(queue, None, move |txn| {
            txn.id_of(&player).and_then(|id| txn.delete(id))
        })
    }

    pub fn set_ban(&self, ban: Ban, is_banned: bool) -> impl Reply<()> + use<> {
        self.write(Queue::Any, move |txn| txn.set_ban(ban, is_banned))
    }

    pub fn bans(&self) -> impl Reply<Vec<Banned>> + use<> {
        self.read(Queue::Any, |txn| txn.bans())
    }

    pub fn remove_game(&self, id: GameId) -> impl Reply<()> + use<> {
        self.changing_boards(Queue::Any, None, move |txn| txn.remove_game(id))
    }

    pub fn save(&self, player: &Player, progress: Progress) -> impl Reply<()> + use<> {
        let node = self.node;
        let (queue, player) = own(player);
        let save = move |txn: &mut Txn| txn.save(node, &player, &progress);
        self.engine.run(queue, Urgency::Background, save)
    }

    /// The account that a visitor's key leads to now, which a link or a merge may have changed.
    pub fn id_of(&self, player: &Player) -> impl Reply<PlayerId> + use<> {
        let (queue, player) = own(player);
        self.read(queue, move |txn| txn.id_of(&player))
    }

    /// The node that last took a level's save.
    pub fn holder(&self, player: &Player, level: LevelId) -> impl Reply<NodeId> + use<> {
        let (queue, player) = own(player);
        self.read(queue, move |txn| txn.holder_of_save(&player, &level))
    }

    pub fn saved_game(
        &self,
        player: PlayerId,
        level: LevelId,
    ) -> impl Reply<Option<GameId>> + use<> {
        self.read(Queue::Of(player.0), move |txn| txn.saved_game(player, &level))
    }

    /// Loads a level's save. From now on no other node can write it, until one takes it in turn.
    pub fn take(&self, player: &Player, level: LevelId) -> impl Reply<Taken> + use<> {
        let node = self.node;
        let (queue, player) = own(player);
        self.read(queue, move |txn| txn.take_save(node, &player, &level))
    }

    /// Drops the save of a game that never got going.
    pub fn discard(&self, player: &Player, save: Save) -> impl Reply<()> + use<> {
        let node = self.node;
        let (queue, player) = own(player);
        self.write(queue, move |txn| txn.discard(node, &player, &save))
    }

    /// Records a result, ranks it and removes its save.
    pub fn finish(
        &self,
        player: &Player,
        game: Finished,
        log: Vec<Entry>,
    ) -> impl Reply<Option<Placing>> + use<> {
        let (queue, player) = own(player);
        let leaderboards = boards_of(&game);
        self.changing_boards(queue, Some(leaderboards), move |txn| txn.finish(&player, &game, &log))
    }

    /// Newest first, from before the given game if one is given.
    pub fn history(
        &self,
        player: &Player,
        before: Option<(Timestamp, GameId)>,
        limit: usize,
    ) -> impl Reply<Vec<Finished>> + use<> {
        let (queue, player) = own(player);
        self.read(queue, move |txn| {
            txn.id_of(&player).and_then(|id| txn.history(id, before, limit))
        })
    }

    /// Answers only after a flush, so that no mine is shown before its game's end is on disk.
    pub fn recording(&self, id: GameId) -> impl Reply<Option<Recording>> + use<> {
        self.write(Queue::Any, move |txn| txn.recording(id))
    }

    /// The moves of a game that `recording` has found.
    pub fn finished_log(&self, id: GameId) -> impl Reply<Vec<Entry>> + use<> {
        self.read(Queue::Any, move |txn| txn.finished_log(id))
    }

    /// The top of a leaderboard, and the viewer's own place on it.
    pub fn scores(
        &self,
        ladder: Ladder,
        limit: usize,
        viewer: Option<PlayerId>,
    ) -> impl Reply<Page> + use<> {
        self.read(Queue::Any, move |txn| txn.page(ladder.clone(), limit, viewer, Timestamp::now()))
    }

    /// What the daily boards are derived from. Made when it is first asked for.
    pub fn secret(&self) -> impl Reply<[u8; 32]> + use<> {
        self.write(Queue::Any, |txn| txn.secret())
    }

    /// `entries` go on from place `from` in the room's log.
    pub fn save_room(
        &self,
        room: SavedRoom,
        from: usize,
        entries: Vec<Entry>,
    ) -> impl Reply<()> + use<> {
        let node = self.node;
        let queue = of_room(&room.code);
        let save = move |txn: &mut Txn| txn.save_room(node, &room, from, &entries);
        self.engine.run(queue, Urgency::Background, save)
    }

    pub fn saved_room(&self, code: String) -> impl Reply<Option<SavedRoom>> + use<> {
        self.read(of_room(&code), move |txn| txn.saved_room(&code))
    }

    /// The latest saved room that the player has not left.
    pub fn room_holding(&self, player: PlayerId) -> impl Reply<Option<SavedRoom>> + use<> {
        self.read(Queue::Of(player.0), move |txn| txn.room_holding(player))
    }

    /// Loads a room. From now on no other node can write it, until one takes it in turn.
    pub fn take_room(&self, code: String) -> impl Reply<Option<(SavedRoom, Vec<Entry>)>> + use<> {
        let node = self.node;
        self.read(of_room(&code), move |txn| txn.take_room(node, &code))
    }

    /// Records everybody's result and rating and removes the saved board, all or nothing.
    pub fn finish_room(&self, results: Arc<RoomResults>) -> impl Reply<Vec<RatingChange>> + use<> {
        let node = self.node;
        let queue = of_room(&results.code);
        let leaderboards = match results.games.first() {
            Some((_, game, _)) if results.places.is_some() => game.leaderboards.clone(),
            Some((_, game, _)) => boards_of(game),
            None => Vec::new(),
        };
        self.changing_boards(queue, Some(leaderboards), move |txn| txn.finish_room(node, &results))
    }

    /// Closes the rooms that were last saved before that moment.
    pub fn expire_rooms(&self, before: Timestamp) -> impl Reply<()> + use<> {
        self.write(Queue::Any, move |txn| txn.expire_rooms(before))
    }

    /// Adds what the first release does not write. It runs at every start, since in a rolling
    /// upgrade a node of that release goes on writing until the last new one starts.
    pub async fn catch_up(&self) -> Result<()> {
        self.write(Queue::Any, |txn| txn.hold_unlisted_seats()).await?;
        for board in catalogue::LEADERBOARDS.iter().filter(|board| board.is_real_time) {
            let mut from = None;
            loop {
                let list = move |txn: &mut Txn| txn.list_among_all(board, from.clone());
                from = self.write(Queue::Any, list).await?;
                if from.is_none() {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Tells when a leaderboard may have changed, and how many are following it.
    pub fn watch(&self, board: &LeaderboardId) -> watch::Receiver<usize> {
        let mut watched = lock(&self.watched);
        watched.retain(|_, watchers| !watchers.is_closed());
        watched.entry(board.clone()).or_default().subscribe()
    }

    /// What this node's own writes do to the leaderboards.
    pub fn leaderboard_changes(&self) -> broadcast::Receiver<ChangedLeaderboards> {
        self.changed_leaderboards.subscribe()
    }

    /// Tells those who watch these leaderboards.
    pub fn notify_boards(&self, leaderboards: &ChangedLeaderboards) {
        for (board, watchers) in lock(&self.watched).iter() {
            if leaderboards.as_ref().is_none_or(|leaderboards| leaderboards.contains(board)) {
                watchers.send_replace(watchers.receiver_count());
            }
        }
    }

    fn read<T: Send + 'static, F>(&self, queue: Queue, operation: F) -> impl Reply<T> + use<T, F>
    where
        F: Operation<T>,
    {
        self.engine.run(queue, Urgency::Read, operation)
    }

    fn write<T: Send + 'static, F>(&self, queue: Queue, operation: F) -> impl Reply<T> + use<T, F>
    where
        F: Operation<T>,
    {
        self.engine.run(queue, Urgency::Write, operation)
    }

    fn changing_boards<T: Send + 'static, F: Operation<T>>(
        &self,
        queue: Queue,
        leaderboards: ChangedLeaderboards,
        write: F,
    ) -> impl Reply<T> + use<T, F> {
        let changes_any = leaderboards.as_ref().is_none_or(|leaderboards| !leaderboards.is_empty());
        let urgency = if changes_any { Urgency::Ranking } else { Urgency::Write };
        let written = self.engine.run(queue, urgency, write);
        let store = self.clone();
        async move {
            let value = written.await?;
            if changes_any {
                store.announce_boards(leaderboards);
            }
            Ok(value)
        }
    }

    /// Tells those who watch these leaderboards, here and on other nodes.
    fn announce_boards(&self, leaderboards: ChangedLeaderboards) {
        self.notify_boards(&leaderboards);
        self.changed_leaderboards.send(leaderboards).ok();
    }
}
