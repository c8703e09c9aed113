//! What all visits share.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use tokio::{
    task::spawn_blocking,
    time::{sleep, timeout},
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::{
    health::Health, match_follower::MatchFollower, notices::NoticeBoard, peers::Peers,
    replays::Replays, saves::Saves,
};
use crate::{
    cabinet::{Seat, world::WorldGame},
    cluster::Cluster,
    config::{Config, Limit, Limits, PublicAddress},
    friends::Circle,
    games::catalogue,
    players::{Name, Player},
    pool::{Pool, Requester},
    presence::{OpenRoom, Presence, Watching},
    rooms::{Entrance, JoinError, Membership, Rooms, Services},
    screens::Venue,
    store::{self, Matches, RetryQueue, Schedule, Store, with_timeout},
    support::limits::{Address, Admission, Gate},
    world::{Medium, Stay, WorldEntrant, WorldPaces, Worlds},
};

/// Each may hold a whole file in memory.
const UPLOADS_AT_ONCE: usize = 8;
const CATCH_UP_WITHIN: Duration = Duration::from_millis(500);
const CATCH_UP_AGAIN_AFTER: Duration = Duration::from_secs(10);

/// Rooms and watching need no store, so an outage must not hold them up for the sake of a block.
const ASK_STORE_FOR: Duration = Duration::from_millis(500);
const DEADLINES_EVERY: Duration = Duration::from_secs(5);

/// The parts of a running server. Each does its own work; this only holds and starts them.
pub struct Arcade {
    pub limits: Limits,
    pub admission: Admission,
    pub store: Store,
    pub presence: Arc<Presence>,
    pub venue: Arc<Venue>,
    /// A stop is coming, so that a balancer should send nobody new.
    pub draining: CancellationToken,
    /// Tells every visit to save and leave.
    pub closing: CancellationToken,
    /// What has to end before the process may.
    pub tasks: TaskTracker,
    pub fingerprint: String,
    /// As its file has it, for backups.
    pub host_key: Vec<u8>,
    pub backups: Arc<Schedule>,
    pub started: Instant,
    pub notices: Arc<NoticeBoard>,
    /// `None` on sled, where there are no other nodes.
    pub cluster: Option<Arc<Cluster>>,
    pub health: Health,
    pub retry_queue: RetryQueue,
    pub replays: Replays,
    pub pool: Pool,
    pub saves: Saves,
    pub matches: Matches,
    pub uploads: Gate,
    pub rooms: Rooms,
    worlds: Worlds,
}

impl Arcade {
    pub async fn open(
        config: &Config,
        store: Store,
        address: &PublicAddress,
        host_key: Vec<u8>,
        fingerprint: String,
    ) -> store::Result<Arc<Self>> {
        let (cluster, events) = match store.database() {
            Some(database) => Some(Cluster::join(database, store.node).await?).unzip(),
            None => (None, None),
        };
        let port = if address.port == 22 { String::new() } else { format!("-p {} ", address.port) };
        let ssh_line = (format!("ssh {port}"), format!("@{}", address.host));
        let limits = config.limits;
        let tasks = TaskTracker::new();
        let services = Services {
            limits,
            retry_queue: RetryQueue::start(store.clone(), tasks.clone(), &config.data_dir).await,
            pool: Pool::new(limits.solver_seconds_per_minute),
            presence: Arc::new(Presence::new(cluster.clone())),
            cluster,
            closing: CancellationToken::new(),
            store,
            tasks,
        };
        let Services { store, retry_queue, pool, cluster, presence, closing, tasks, .. } =
            services.clone();
        let matches = Matches::new(store.clone());
        let paces = WorldPaces {
            on_screen: Limit(config.max_moves_per_second),
            in_text: limits.script_moves_per_second,
        };
        let worlds =
            Worlds::new(store.clone(), cluster.clone(), closing.clone(), tasks.clone(), paces);
        let title = config.title.clone();
        let greeting = config.greeting.clone();
        let arcade = Arc::new(Self {
            fingerprint,
            backups: Arc::new(Schedule::new(config, store.clone(), host_key.clone())),
            host_key,
            started: Instant::now(),
            notices: Arc::new(NoticeBoard::new(&services, matches.clone())),
            cluster,
            draining: CancellationToken::new(),
            health: Health::new(store.clone()),
            limits,
            admission: Admission::new(&limits),
            venue: Arc::new(Venue {
                ssh_line,
                url: config.public_url.clone(),
                title,
                greeting,
                max_pace: config.max_moves_per_second,
            }),
            closing,
            retry_queue,
            replays: Replays::new(store.clone(), pool.clone()),
            pool,
            presence,
            saves: Saves::new(services.clone()),
            matches,
            uploads: Gate::new(UPLOADS_AT_ONCE),
            rooms: Rooms::new(services.clone()),
            worlds,
            store,
            tasks,
        });
        arcade.notices.load_bans().await?;
        arcade.catch_up().await;
        arcade.keep_deadlines().await;
        let presence = arcade.presence.clone();
        tokio::spawn(async move { presence.inform_lobbies().await });
        tokio::spawn(arcade.notices.clone().follow_bans());
        tokio::spawn(arcade.notices.clone().follow_calendar());
        tokio::spawn(arcade.notices.clone().follow_alerts());
        tokio::spawn(arcade.notices.follow_records());
        tokio::spawn(arcade.rooms.clone().expire_saved());
        if let Some((cluster, events)) = arcade.cluster.clone().zip(events) {
            tracing::info!(node = %cluster.node, "joined the other nodes");
            let peers = Peers {
                cluster,
                services,
                notices: arcade.notices.clone(),
                rooms: arcade.rooms.clone(),
                worlds: arcade.worlds.clone(),
                saves: arcade.saves.clone(),
                matches: arcade.matches.clone(),
                fingerprint: arcade.fingerprint.clone(),
            };
            tokio::spawn(peers.attend(events));
        }
        Ok(arcade)
    }

    /// Makes the scheduled backups, and says what to do if the store turns out to be damaged.
    pub fn look_after_store(&self, config: &Config) {
        tokio::spawn(self.backups.clone().run());
        let store = self.store.clone();
        let config = config.clone();
        tokio::spawn(async move {
            let damage = store.until_damaged().await;
            let advice = spawn_blocking(move || store::advice(&config)).await.unwrap_or_default();
            tracing::error!("{damage}; it is no longer written to; {advice}");
        });
    }

    /// A small store is done before the first visit, and a large one goes on in the background.
    async fn catch_up(&self) {
        let store = self.store.clone();
        let task = tokio::spawn(async move {
            while let Err(store::Error::Unavailable(_)) = store.catch_up().await {
                sleep(CATCH_UP_AGAIN_AFTER).await;
            }
        });
        timeout(CATCH_UP_WITHIN, task).await.ok();
    }

    /// Ends the matches that nobody is at when their time is up, first those that ran out meanwhile.
    async fn keep_deadlines(&self) {
        let matches = self.matches.clone();
        timeout(CATCH_UP_WITHIN, matches.meet_deadlines()).await.ok();
        tokio::spawn(async move {
            loop {
                sleep(DEADLINES_EVERY).await;
                matches.meet_deadlines().await.ok();
            }
        });
    }

    /// For one visit. Its bot takes at least `bot_pause` over a move.
    pub fn match_follower(
        &self,
        requester: Requester,
        seat: Seat,
        bot_pause: Duration,
    ) -> MatchFollower {
        MatchFollower {
            matches: self.matches.clone(),
            pool: self.pool.clone(),
            requester,
            seat,
            bot_pause,
        }
    }

    /// Whom a player follows and blocks; nobody, if the store does not say at once.
    pub async fn circle(&self, player: &Player) -> Circle {
        let circle = timeout(ASK_STORE_FOR, self.store.circle(player)).await;
        circle.ok().and_then(Result::ok).unwrap_or_default()
    }

    /// Those of all nodes that a player with this circle is shown.
    pub fn open_rooms(&self, circle: &Circle) -> Vec<OpenRoom> {
        let mut rooms = self.presence.open_rooms();
        rooms.retain(|room| !circle.is_barred(room.host));
        rooms
    }

    /// Takes a seat in a room, unless a block is known to keep the player out.
    pub async fn enter_room(
        &self,
        entrance: Entrance,
        player: &Player,
        address: Address,
    ) -> Result<Membership, JoinError> {
        let barred = match entrance {
            Entrance::Code(_) | Entrance::QuickMatch(_) => {
                self.circle(player).await.barred().collect()
            }
            Entrance::New(_) | Entrance::Public(_) => Vec::new(),
        };
        self.rooms.enter(entrance, player.clone(), address, barred).await
    }

    /// Stores the player first, so that their points have somebody to go to. The error is a clause.
    pub async fn enter_world(
        &self,
        game: &WorldGame,
        player: &Player,
        medium: Medium,
    ) -> Result<Stay, String> {
        let stored = with_timeout(self.store.arrive(player)).await;
        let player = stored.map_err(|why| why.for_player())?;
        let circle = self.circle(&player).await;
        let friends = circle.following.iter().map(|friend| friend.id).collect();
        let entrant =
            WorldEntrant { player: player.id, medium, friends, barred: circle.barred().collect() };
        Ok(self.worlds.enter(game.rules, entrant))
    }

    /// Lets a visitor watch a player, unless a block is known to stand between them.
    pub async fn watch(&self, viewer: &Player, name: &Name) -> Result<(Name, Watching), String> {
        if timeout(ASK_STORE_FOR, self.store.is_barred(viewer, name.clone())).await == Ok(Ok(true))
        {
            return Err(format!("{name} is not playing now"));
        }
        self.presence.watch(name).await
    }

    pub async fn leave_cluster(&self) {
        if let Some(cluster) = &self.cluster {
            cluster.leave().await;
        }
    }

    /// The most that `analyze` takes.
    pub fn upload_bytes(&self) -> usize {
        self.limits
            .upload_bytes
            .count()
            .min(catalogue::analyzer().map_or(0, |analyzer| analyzer.largest_file))
    }
}
