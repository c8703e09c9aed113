//! What every visit has to hear of at once, on every node.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};

use super::{Arcade, Request, audio::Signal};
use crate::store::{self, Banned, Name, PlayerId, Stirred, promptly};

const ANNOUNCEMENT_LASTS: Duration = Duration::from_secs(30);

/// Of each kind of news only the latest is kept: it is made by hand, and read within moments.
#[derive(Default)]
pub struct Bulletin {
    pub bans: Vec<Banned>,
    /// With the moment until which it is shown.
    pub announcement: Option<(String, Instant)>,
    pub renamed: Option<(PlayerId, Name)>,
    pub deleted: Option<PlayerId>,
}

impl Bulletin {
    pub fn bans(&self, player: PlayerId, request: &Request) -> bool {
        self.bans
            .iter()
            .any(|ban| ban.covers(player, request.credentials.key.as_ref(), request.address.0))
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
    Boards(Stirred),
    /// The player has a sound stream open on the sender.
    Listening(PlayerId),
    Sound(PlayerId, Signal),
}

impl Arcade {
    pub(super) fn publish(&self, notice: Notice) {
        self.tell_peers(&notice);
        self.apply(notice);
    }

    pub(super) fn tell_peers(&self, notice: &Notice) {
        self.cluster.iter().for_each(|cluster| cluster.announce(notice));
    }

    pub(super) fn apply(&self, notice: Notice) {
        match notice {
            Notice::Bans => self.bans_changed.notify_one(),
            Notice::Announcement(text) => self.bulletin.send_modify(|news| {
                news.announcement = Some((text, Instant::now() + ANNOUNCEMENT_LASTS))
            }),
            Notice::Renamed(player, name) => {
                self.bulletin.send_modify(|news| news.renamed = Some((player, name)))
            }
            Notice::Deleted(player) => {
                self.bulletin.send_modify(|news| news.deleted = Some(player))
            }
            Notice::Record(line) => self.presence.feed(line),
            Notice::Boards(boards) => self.store.stir(&boards),
            Notice::Listening(player) => self.speakers.note_listener_elsewhere(player),
            Notice::Sound(player, signal) => self.speakers.signal(player, signal),
        }
    }

    pub(super) async fn load_bans(&self) -> store::Result<()> {
        let bans = promptly(self.store.bans()).await?;
        self.bulletin.send_if_modified(|news| std::mem::replace(&mut news.bans, bans) != news.bans);
        Ok(())
    }

    /// Reads the bans again whenever they may have changed.
    pub(super) async fn follow_bans(self: Arc<Self>) {
        loop {
            self.bans_changed.notified().await;
            while self.load_bans().await.is_err() {
                tokio::time::sleep(Duration::from_secs(1)).await;
            }
        }
    }
}
