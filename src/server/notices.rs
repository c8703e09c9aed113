//! What every visit has to hear of at once, on every node.

use std::{
    collections::VecDeque,
    sync::Arc,
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};

use super::{arcade::Arcade, speakers::Signal};
use crate::{
    players::{Banned, KeyPrint, Name, PlayerId},
    store::{self, ChangedLeaderboards, with_timeout},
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
    fn post(&mut self, player: PlayerId, change: AccountChange) {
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
    Boards(ChangedLeaderboards),
    /// The player has a sound stream open on the sender.
    Listening(PlayerId),
    Sound(PlayerId, Signal),
}

impl Arcade {
    pub fn publish(&self, notice: Notice) {
        self.tell_peers(&notice);
        self.apply(notice);
    }

    pub fn sound(&self, player: PlayerId, signal: Signal) {
        self.speakers.signal(player, signal);
        if self.speakers.listens_elsewhere(player) {
            self.tell_peers(&Notice::Sound(player, signal));
        }
    }

    pub fn tell_peers(&self, notice: &Notice) {
        self.cluster.iter().for_each(|cluster| cluster.announce(notice));
    }

    pub fn apply(&self, notice: Notice) {
        match notice {
            Notice::Bans => self.bans_changed.notify_one(),
            Notice::Announcement(text) => self.notices.send_modify(|news| {
                news.announcement = Some((text, Instant::now() + ANNOUNCEMENT_LASTS))
            }),
            Notice::Renamed(player, name) => {
                self.notices.send_modify(|news| news.post(player, AccountChange::Renamed(name)))
            }
            Notice::Deleted(player) => {
                self.notices.send_modify(|news| news.post(player, AccountChange::Deleted))
            }
            Notice::Record(line) => self.presence.feed(line),
            Notice::Boards(leaderboards) => self.store.notify_boards(&leaderboards),
            Notice::Listening(player) => self.speakers.note_listener_elsewhere(player),
            Notice::Sound(player, signal) => self.speakers.signal(player, signal),
        }
    }

    pub async fn load_bans(&self) -> store::Result<()> {
        let bans = with_timeout(self.store.bans()).await?;
        self.notices.send_if_modified(|news| std::mem::replace(&mut news.bans, bans) != news.bans);
        Ok(())
    }

    /// Reads the bans again whenever they may have changed.
    pub async fn follow_bans(self: Arc<Self>) {
        loop {
            self.bans_changed.notified().await;
            while self.load_bans().await.is_err() {
                tokio::time::sleep(Duration::from_secs(1)).await;
            }
        }
    }
}
