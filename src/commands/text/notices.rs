//! What a text visit hears from the admins.

use std::time::Instant;

use tokio::sync::watch;

use crate::{
    players::{Name, Player, PlayerId},
    server::{Arcade, Notices},
};

pub struct TextNotices {
    /// The player's, which an admin may change.
    pub name: Name,
    player: PlayerId,
    notices: watch::Receiver<Notices>,
    changes_read: usize,
    /// When the latest announcement that has been told ends.
    told: Option<Instant>,
}

impl TextNotices {
    pub fn new(arcade: &Arcade, player: &Player) -> Self {
        let notices = arcade.notices.current.subscribe();
        let changes_read = notices.borrow().change_count;
        let told = notices.borrow().announcement.as_ref().map(|(_, until)| *until);
        Self { name: player.name.clone(), player: player.id, notices, changes_read, told }
    }

    /// Waits for any notice, and gives the line to say if it is an announcement. Can be cancelled.
    pub async fn next(&mut self) -> Option<String> {
        if self.notices.changed().await.is_err() {
            return std::future::pending().await;
        }
        let notices = self.notices.borrow();
        if let Some(name) = notices.new_name(self.player, self.changes_read) {
            self.name = name.clone();
        }
        self.changes_read = notices.change_count;
        let (text, until) =
            notices.announcement.as_ref().filter(|(_, until)| Some(*until) != self.told)?;
        self.told = Some(*until);
        Some(format!("Announcement: {text}"))
    }
}
