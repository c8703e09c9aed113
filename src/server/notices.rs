//! What every visit has to hear of at once, on every node.

use std::{
    collections::VecDeque,
    sync::Arc,
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};
use tokio::{
    sync::{Notify, broadcast::error::RecvError, watch},
    time::sleep,
};

use super::{
    record_line::{self, NewRecord},
    speakers::{Signal, Speakers},
};
use crate::{
    cluster::Cluster,
    games::catalogue,
    leaderboards::{Category, Placing},
    players::{Banned, KeyPrint, Name, Player, PlayerId},
    presence::Presence,
    referee::Finished,
    rooms::Services,
    store::{self, ChangedLeaderboards, ChangedMatch, Matches, Store, with_timeout},
    support::limits::Address,
};

const ANNOUNCEMENT_LASTS: Duration = Duration::from_secs(30);

/// Every visit reads a change within moments, and so never falls this far behind.
const MOST_CHANGES: usize = 256;

#[derive(Default)]
pub struct Notices {
    pub bans: Vec<Banned>,
    /// The latest, with the moment until which it is shown.
    pub announcement: Option<(String, Instant)>,
    /// How many changes there have been, so that a visit can tell which it has read.
    pub change_count: usize,
    /// The latest last.
    changes: VecDeque<(PlayerId, AccountChange)>,
}

#[derive(PartialEq)]
enum AccountChange {
    Renamed(Name),
    Deleted,
}

impl Notices {
    fn add(&mut self, player: PlayerId, change: AccountChange) {
        if self.changes.len() == MOST_CHANGES {
            self.changes.pop_front();
        }
        self.changes.push_back((player, change));
        self.change_count += 1;
    }

    /// The name that an admin has given the player since `read` changes had been made.
    pub fn new_name(&self, player: PlayerId, read: usize) -> Option<&Name> {
        self.changes.iter().rev().take(self.change_count - read).find_map(|change| match change {
            (own, AccountChange::Renamed(name)) if *own == player => Some(name),
            _ => None,
        })
    }

    pub fn has_deleted(&self, player: PlayerId) -> bool {
        self.changes.contains(&(player, AccountChange::Deleted))
    }

    pub fn bans(&self, player: PlayerId, key: Option<&KeyPrint>, address: Address) -> bool {
        self.bans.iter().any(|ban| ban.covers(player, key, address.0))
    }
}

#[derive(Serialize, Deserialize)]
pub enum Notice {
    Bans,
    Announcement(String),
    Renamed(PlayerId, Name),
    Deleted(PlayerId),
    /// A line for the lobbies' feed.
    Record(String),
    /// Follows a `Record`, which is all that an older node understands.
    RecordHolder(NewRecord),
    /// The player's name, dailies or mailbox have changed, which their other visits may be showing.
    Account(PlayerId),
    Boards(ChangedLeaderboards),
    /// The player has a sound stream open on the sender.
    Listening(PlayerId),
    Sound(PlayerId, Signal),
    /// This match has changed; `None` if it may be any.
    Match(Option<ChangedMatch>),
}

/// Takes notices to where they apply, here and on the other nodes.
pub struct NoticeBoard {
    pub current: watch::Sender<Notices>,
    pub speakers: Speakers,
    bans_changed: Notify,
    latest_record: watch::Sender<Option<NewRecord>>,
    store: Store,
    matches: Matches,
    presence: Arc<Presence>,
    cluster: Option<Arc<Cluster>>,
}

impl NoticeBoard {
    pub fn new(services: &Services, matches: Matches) -> Self {
        Self {
            current: watch::Sender::default(),
            speakers: Speakers::new(services.limits.sound_streams),
            bans_changed: Notify::new(),
            latest_record: watch::Sender::default(),
            store: services.store.clone(),
            matches,
            presence: services.presence.clone(),
            cluster: services.cluster.clone(),
        }
    }

    /// For every node, this one too.
    pub fn publish(&self, notice: Notice) {
        self.tell_peers(&notice);
        self.apply(notice);
    }

    /// For the player's sound streams, wherever they are.
    pub fn sound(&self, player: PlayerId, signal: Signal) {
        self.speakers.signal(player, signal);
        if self.speakers.listens_elsewhere(player) {
            self.tell_peers(&Notice::Sound(player, signal));
        }
    }

    /// Puts a new first place in every lobby's feed, and a daily in the player's other lobbies.
    pub fn announce_result(&self, player: &Player, game: &Finished, placing: Option<Placing>) {
        if catalogue::daily(&game.level).is_some() {
            self.publish(Notice::Account(player.id));
        }
        if let Some(Placing { view: Category::Unbroken, rank: 1, is_best: true, .. }) = placing
            && let Some(line) = record_line::sentence(&player.name, game)
        {
            self.publish(Notice::Record(line));
            self.publish(Notice::RecordHolder(NewRecord {
                level: game.level.clone(),
                game: game.id,
            }));
        }
    }

    pub fn tell_peers(&self, notice: &Notice) {
        if let Some(cluster) = &self.cluster {
            cluster.announce(notice);
        }
    }

    /// For this node only.
    pub fn apply(&self, notice: Notice) {
        match notice {
            Notice::Bans => self.bans_changed.notify_one(),
            Notice::Announcement(text) => self.current.send_modify(|notices| {
                notices.announcement = Some((text, Instant::now() + ANNOUNCEMENT_LASTS));
            }),
            Notice::Renamed(player, name) => {
                self.current
                    .send_modify(|notices| notices.add(player, AccountChange::Renamed(name)));
            }
            Notice::Deleted(player) => {
                self.current.send_modify(|notices| notices.add(player, AccountChange::Deleted));
            }
            Notice::Record(line) => {
                self.latest_record.send_replace(None);
                self.presence.feed(Some(line));
            }
            Notice::RecordHolder(record) => _ = self.latest_record.send_replace(Some(record)),
            Notice::Account(player) => self.presence.notify_account(player),
            Notice::Boards(leaderboards) => self.store.notify_boards(&leaderboards),
            Notice::Listening(player) => self.speakers.note_listener_elsewhere(player),
            Notice::Sound(player, signal) => self.speakers.signal(player, signal),
            Notice::Match(changed) => self.matches.notify(changed.as_ref()),
        }
    }

    pub async fn load_bans(&self) -> store::Result<()> {
        let bans = with_timeout(self.store.bans()).await?;
        self.current.send_if_modified(|notices| {
            let have_changed = notices.bans != bans;
            notices.bans = bans;
            have_changed
        });
        Ok(())
    }

    pub fn follow_records(&self) -> impl Future<Output = ()> + use<> {
        record_line::follow(
            self.latest_record.subscribe(),
            self.store.clone(),
            self.presence.clone(),
        )
    }

    /// Passes on the store's word of changed mailboxes.
    pub fn follow_alerts(self: Arc<Self>) -> impl Future<Output = ()> {
        let mut alerts = self.store.alerts();
        async move {
            loop {
                match alerts.recv().await {
                    Ok(player) => self.publish(Notice::Account(player)),
                    // Those players find what waits at their next change or visit.
                    Err(RecvError::Lagged(_)) => {}
                    Err(RecvError::Closed) => return,
                }
            }
        }
    }

    /// Wakes every visit when the date changes. It looks each second, since a clock can be set.
    pub async fn follow_calendar(self: Arc<Self>) {
        let mut day = catalogue::today();
        loop {
            sleep(Duration::from_secs(1)).await;
            if day != catalogue::today() {
                day = catalogue::today();
                self.current.send_modify(|_| {});
                with_timeout(self.store.award_medals()).await.ok();
                self.store.notify_boards(&None);
            }
        }
    }

    /// Reads the bans again whenever they may have changed.
    pub async fn follow_bans(self: Arc<Self>) {
        loop {
            self.bans_changed.notified().await;
            while self.load_bans().await.is_err() {
                sleep(Duration::from_secs(1)).await;
            }
        }
    }
}
