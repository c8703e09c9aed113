//! The calls that the rest of the arcade makes.

use std::{
    collections::HashMap,
    hash::BuildHasher,
    path::Path,
    sync::{Arc, Mutex},
};

use jiff::Timestamp;
use rustc_hash::FxBuildHasher;
use tokio::sync::{broadcast, watch};

use super::{
    damage::Damage,
    engine::Engine,
    error::Reply,
    job::{Operation, Queue, Urgency},
    lease::NodeId,
    operations::Txn,
    payloads::{ChangedLeaderboards, Progress, Recording, RoomResults, SavedRoom, Taken},
    postgres::QueryThreads,
    sled::{self, Writer},
};
use crate::{
    cabinet::{Entry, LeaderboardId, LevelId},
    config::{Config, StoreKind},
    database::Database,
    games::catalogue,
    leaderboards::{Ladder, Page, Placing, RatingChange},
    players::{Ban, Banned, CodeHash, Extent, KeyPrint, Name, Player, PlayerId, Profile, SignIn},
    referee::{Finished, GameId, HistoryPlace, Save},
    store::operations::{
        accounts, bans, games, medals, pages, players, profiles, recordings, results, rooms, saves,
    },
    support::{
        limits::Gate,
        sync::{lock, or_never},
    },
    ui::settings::Settings,
};

/// Methods that take a [`Player`] store that player first, if this is their first write.
#[derive(Clone)]
pub struct Store {
    pub node: NodeId,
    pub(super) engine: Arc<Engine>,
    pub(super) backups: Arc<Gate>,
    pub(super) watched: Arc<Mutex<HashMap<LeaderboardId, watch::Sender<usize>>>>,
    pub(super) changed_leaderboards: broadcast::Sender<ChangedLeaderboards>,
    pub(super) alerts: broadcast::Sender<PlayerId>,
}

pub(super) fn own(player: &Player) -> (Queue, Player) {
    (Queue::Of(player.id.0), player.clone())
}

fn boards_of(game: &Finished) -> Vec<LeaderboardId> {
    if game.result().is_none() {
        return Vec::new();
    }
    let special = catalogue::special_boards(&game.leaderboards).map(|board| board.id);
    game.leaderboards.iter().cloned().chain(special).collect()
}

fn of_room(code: &str) -> Queue {
    Queue::Of(FxBuildHasher.hash_one(code))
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
            alerts: broadcast::Sender::new(1024),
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
        self.read(Queue::Any, |txn| players::has_players(txn))
    }

    /// Finds the owner of the draft's key, or makes the draft that owner.
    pub fn arrive(&self, draft: &Player) -> impl Reply<Player> + use<> {
        let (queue, draft) = own(draft);
        // A new player has nothing to lose yet, so their first frame need not wait for the disk.
        self.read(queue, move |txn| players::enrol(txn, &draft))
    }

    /// `arrive` and `profile` in one. A player who has the draft's id is new.
    pub fn log_in(&self, draft: &Player) -> impl Reply<Option<(Player, Profile)>> + use<> {
        let (queue, draft) = own(draft);
        self.read(queue, move |txn| {
            let player = players::enrol(txn, &draft)?;
            if player.id == draft.id {
                return Ok(Some((player, Profile::default())));
            }
            profiles::read_profile(txn, &player, Extent::Recent)
        })
    }

    /// `None` for an unknown code. A key that has no games of its own is linked on the way.
    pub fn sign_in(
        &self,
        code: CodeHash,
        key: Option<KeyPrint>,
    ) -> impl Reply<Option<SignIn>> + use<> {
        self.read(Queue::Any, move |txn| accounts::sign_in(txn, code, key.clone()))
    }

    /// Without old dailies, so that it costs the same however long the player has been coming.
    pub fn profile(&self, player: &Player) -> impl Reply<Option<(Player, Profile)>> + use<> {
        let (queue, player) = own(player);
        self.read(queue, move |txn| profiles::read_profile(txn, &player, Extent::Recent))
    }

    pub fn whole_profile(&self, player: &Player) -> impl Reply<Option<(Player, Profile)>> + use<> {
        let (queue, player) = own(player);
        self.read(queue, move |txn| profiles::read_profile(txn, &player, Extent::Whole))
    }

    pub fn rename(&self, player: &Player, name: Name) -> impl Reply<Player> + use<> {
        let (queue, player) = own(player);
        self.changing_boards(queue, None, move |txn| players::rename(txn, &player, name.clone()))
    }

    pub fn keep_settings(&self, player: &Player, settings: Settings) -> impl Reply<Player> + use<> {
        let (queue, player) = own(player);
        self.alerting(queue, Urgency::Write, move |txn: &mut Txn| {
            players::keep_settings(txn, &player, &settings)
        })
    }

    pub fn replace_code(&self, player: &Player, code: CodeHash) -> impl Reply<Player> + use<> {
        let (queue, player) = own(player);
        self.write(queue, move |txn| {
            players::amend(txn, &player, |player| player.code = Some(code))
        })
    }

    pub fn unlink(&self, player: &Player, key: KeyPrint) -> impl Reply<Player> + use<> {
        let (queue, player) = own(player);
        self.write(queue, move |txn| accounts::unlink(txn, &player, &key))
    }

    /// Gives one player all that another has, and removes the other.
    pub fn merge(&self, from: PlayerId, into: &Player) -> impl Reply<Player> + use<> {
        let into = into.clone();
        self.changing_boards(Queue::Any, None, move |txn| accounts::merge(txn, from, &into))
    }

    pub fn named(&self, name: Name) -> impl Reply<Option<Player>> + use<> {
        self.read(Queue::Any, move |txn| players::find_named(txn, &name))
    }

    /// Removes a player with all their games, for good.
    pub fn delete(&self, player: &Player) -> impl Reply<()> + use<> {
        let (queue, player) = own(player);
        self.changing_boards(queue, None, move |txn| {
            players::id_of(txn, &player).and_then(|id| accounts::delete(txn, id))
        })
    }

    pub fn set_ban(&self, ban: Ban, is_banned: bool) -> impl Reply<()> + use<> {
        self.write(Queue::Any, move |txn| bans::set_ban(txn, ban, is_banned))
    }

    pub fn bans(&self) -> impl Reply<Vec<Banned>> + use<> {
        self.read(Queue::Any, bans::list_bans)
    }

    pub fn remove_game(&self, id: GameId) -> impl Reply<()> + use<> {
        self.changing_boards(Queue::Any, None, move |txn| games::remove_game(txn, id))
    }

    pub fn save(&self, player: &Player, progress: Progress) -> impl Reply<()> + use<> {
        self.engine.save(self.node, player.clone(), progress)
    }

    /// The account that a visitor's key leads to now, which a link or a merge may have changed.
    pub fn id_of(&self, player: &Player) -> impl Reply<PlayerId> + use<> {
        let (queue, player) = own(player);
        self.read(queue, move |txn| players::id_of(txn, &player))
    }

    /// The node that last took a level's save.
    pub fn holder(&self, player: &Player, level: LevelId) -> impl Reply<NodeId> + use<> {
        let (queue, player) = own(player);
        self.read(queue, move |txn| saves::holder_of_save(txn, &player, &level))
    }

    pub fn saved_game(
        &self,
        player: PlayerId,
        level: LevelId,
    ) -> impl Reply<Option<GameId>> + use<> {
        self.read(Queue::Of(player.0), move |txn| saves::saved_game(txn, player, &level))
    }

    /// Loads a level's save. From now on no other node can write it, until one takes it in turn.
    pub fn take(&self, player: &Player, level: LevelId) -> impl Reply<Taken> + use<> {
        let node = self.node;
        let (queue, player) = own(player);
        self.read(queue, move |txn| saves::take_save(txn, node, &player, &level))
    }

    /// Drops the save of a game that never got going.
    pub fn discard(&self, player: &Player, save: Save) -> impl Reply<()> + use<> {
        let node = self.node;
        let (queue, player) = own(player);
        self.write(queue, move |txn| saves::discard(txn, node, &player, &save))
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
        self.changing_boards(queue, Some(leaderboards), move |txn| {
            games::finish(txn, &player, &game, &log)
        })
    }

    /// Newest first, from before the given game if one is given.
    pub fn history(
        &self,
        player: &Player,
        before: Option<HistoryPlace>,
        limit: usize,
    ) -> impl Reply<Vec<Finished>> + use<> {
        let (queue, player) = own(player);
        self.read(queue, move |txn| {
            players::id_of(txn, &player)
                .and_then(|id| results::read_history(txn, id, before, limit))
        })
    }

    /// Answers only after a flush, so that no mine is shown before its game's end is on disk. Anybody
    /// on the web can ask, so that flush is not made at once.
    pub fn recording(&self, id: GameId) -> impl Reply<Option<Recording>> + use<> {
        self.engine
            .run(Queue::Any, Urgency::DurableRead, move |txn| recordings::find_recording(txn, id))
    }

    /// The moves of a game that `recording` has found.
    pub fn finished_log(&self, id: GameId) -> impl Reply<Vec<Entry>> + use<> {
        self.read(Queue::Any, move |txn| recordings::finished_log(txn, id))
    }

    /// The top of a leaderboard, and the viewer's own place on it.
    pub fn scores(
        &self,
        ladder: Ladder,
        limit: usize,
        viewer: Option<PlayerId>,
    ) -> impl Reply<Page> + use<> {
        self.read(Queue::Any, move |txn| {
            pages::read_page(txn, ladder.clone(), limit, viewer, Timestamp::now())
        })
    }

    /// What the daily boards are derived from. Made when it is first asked for.
    pub fn secret(&self) -> impl Reply<[u8; 32]> + use<> {
        self.write(Queue::Any, rooms::read_secret)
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
        let save = move |txn: &mut Txn| rooms::save_room(txn, node, &room, from, &entries);
        self.engine.run(queue, Urgency::Background, save)
    }

    pub fn saved_room(&self, code: String) -> impl Reply<Option<SavedRoom>> + use<> {
        self.read(of_room(&code), move |txn| rooms::saved_room(txn, &code))
    }

    /// The latest saved room that the player has not left.
    pub fn room_holding(&self, player: PlayerId) -> impl Reply<Option<SavedRoom>> + use<> {
        self.read(Queue::Of(player.0), move |txn| rooms::room_holding(txn, player))
    }

    /// Loads a room. From now on no other node can write it, until one takes it in turn.
    pub fn take_room(&self, code: String) -> impl Reply<Option<(SavedRoom, Vec<Entry>)>> + use<> {
        let node = self.node;
        self.read(of_room(&code), move |txn| rooms::take_room(txn, node, &code))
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
        self.changing_boards(queue, Some(leaderboards), move |txn| {
            rooms::finish_room(txn, node, &results)
        })
    }

    /// Closes the rooms that were last saved before that moment.
    pub fn expire_rooms(&self, before: Timestamp) -> impl Reply<()> + use<> {
        self.read(Queue::Any, move |txn| rooms::expire_rooms(txn, before))
    }

    /// Writes down the medals of a month that has ended, unless a result has seen to that.
    pub fn award_medals(&self) -> impl Reply<()> + use<> {
        self.write(Queue::Any, |txn| medals::award_medals(txn, Timestamp::now()))
    }

    /// Tells when a leaderboard may have changed, and how many are following any leaderboard.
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
        let watched = lock(&self.watched);
        let viewers = watched.values().map(watch::Sender::receiver_count).sum();
        for (board, watchers) in watched.iter() {
            if leaderboards.as_ref().is_none_or(|leaderboards| leaderboards.contains(board)) {
                watchers.send_replace(viewers);
            }
        }
    }

    /// For an operation that usually only reads. It may write, and then does not wait for sled's flush.
    pub(super) fn read<T: Send + 'static, F>(
        &self,
        queue: Queue,
        operation: F,
    ) -> impl Reply<T> + use<T, F>
    where
        F: Operation<T>,
    {
        self.engine.run(queue, Urgency::Read, operation)
    }

    pub(super) fn write<T: Send + 'static, F>(
        &self,
        queue: Queue,
        operation: F,
    ) -> impl Reply<T> + use<T, F>
    where
        F: Operation<T>,
    {
        self.engine.run(queue, Urgency::Write, operation)
    }

    /// Tells the players whose mailboxes an operation has changed.
    pub(super) fn alerting<T: Send + 'static, F: Operation<T>>(
        &self,
        queue: Queue,
        urgency: Urgency,
        operation: F,
    ) -> impl Reply<T> + use<T, F> {
        let done = self.engine.run(queue, urgency, move |txn: &mut Txn| {
            let value = operation(txn)?;
            Ok((value, txn.alerted()))
        });
        let alerts = self.alerts.clone();
        async move {
            let (value, alerted) = done.await?;
            for player in alerted {
                alerts.send(player).ok();
            }
            Ok(value)
        }
    }

    fn changing_boards<T: Send + 'static, F: Operation<T>>(
        &self,
        queue: Queue,
        leaderboards: ChangedLeaderboards,
        write: F,
    ) -> impl Reply<T> + use<T, F> {
        let changes_any = leaderboards.as_ref().is_none_or(|leaderboards| !leaderboards.is_empty());
        let main = leaderboards.iter().flatten().next().cloned();
        let urgency = main.map_or(Urgency::Write, Urgency::Ranking);
        let written = self.alerting(queue, urgency, write);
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
    pub(super) fn announce_boards(&self, leaderboards: ChangedLeaderboards) {
        self.notify_boards(&leaderboards);
        self.changed_leaderboards.send(leaderboards).ok();
    }
}
