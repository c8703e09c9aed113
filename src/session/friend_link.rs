//! A visit's mailbox and list of matches, and what it does towards other players.

use std::time::{Duration, Instant};

use tokio::time::sleep;

use super::{
    console::Console,
    identity::Arrival,
    pending_tasks::{PendingTasks, Subscription, notifications},
};
use crate::{
    friends::WaitingId,
    players::PlayerId,
    screens::{FriendEffect, News, ShowcaseScreen},
    server::Arcade,
    store::{MatchExtent, MatchTopic, Reply, with_timeout},
};

/// Between two readings, however much changes.
const REST: Duration = Duration::from_millis(500);
const RETRY_AFTER: Duration = Duration::from_secs(10);
const QUIET_NOTE_LASTS: Duration = Duration::from_secs(8);

#[derive(Default)]
pub struct FriendLink {
    /// Whose matches are being followed.
    following: Option<(PlayerId, Subscription)>,
    is_mailbox_stale: bool,
    are_matches_stale: bool,
    /// A reading is under way, or has just ended.
    is_busy: bool,
    /// What the player has been told of; `None` until the first reading.
    told: Option<Vec<WaitingId>>,
    has_untold: bool,
    pub tasks: PendingTasks<Self>,
}

impl FriendLink {
    pub fn new(arcade: &Arcade, arrival: &Arrival) -> Self {
        let mut link = Self::default();
        if arrival.is_new {
            link.told = Some(Vec::new());
            link.follow_matches(arcade, arrival.visitor.player.id);
        }
        link
    }

    fn follow_matches(&mut self, arcade: &Arcade, player: PlayerId) {
        let matches = notifications(arcade.matches.follow(MatchTopic::AllOf(player)));
        let changes = self.tasks.follow(matches, |link, _, ()| link.are_matches_stale = true);
        self.following = Some((player, changes));
    }

    /// Reads what has changed and tells of what is new, but not during a game against a clock.
    pub fn update(&mut self, console: &mut Console) {
        let is_timed = console.screens.is_timed(&console.cx);
        if is_timed && console.cx.away.quiet_note.take().is_some() {
            console.redraw();
        }
        // The first reading cannot wait, since it says who is blocked.
        if !console.cx.visitor.is_enrolled || is_timed && self.told.is_some() {
            return;
        }
        let player = console.player().id;
        if self.following.as_ref().is_none_or(|(followed, _)| *followed != player) {
            self.follow_matches(&console.arcade, player);
            self.is_mailbox_stale = true;
            self.are_matches_stale = true;
        }
        if !self.is_busy && (self.is_mailbox_stale || self.are_matches_stale) {
            self.read(console);
        }
        if !is_timed && std::mem::take(&mut self.has_untold) {
            self.tell_of_new(console);
        }
    }

    fn read(&mut self, console: &Console) {
        let arcade = &console.arcade;
        let player = console.player();
        let mailbox = self.is_mailbox_stale.then(|| arcade.store.mailbox(player));
        let matches =
            self.are_matches_stale.then(|| arcade.matches.list(player, MatchExtent::Open));
        self.is_mailbox_stale = false;
        self.are_matches_stale = false;
        self.is_busy = true;
        let reading = async {
            let mailbox = if let Some(mailbox) = mailbox { Some(mailbox.await) } else { None };
            let matches = if let Some(matches) = matches { Some(matches.await) } else { None };
            (mailbox.transpose(), matches.transpose())
        };
        self.tasks.later(reading, |link, console, reading| {
            let (Ok(mailbox), Ok(matches)) = reading else {
                link.is_mailbox_stale = true;
                link.are_matches_stale = true;
                return link.rest(RETRY_AFTER);
            };
            let cx = &mut console.cx;
            let mailbox = mailbox.filter(|mailbox| *mailbox != cx.mailbox);
            let matches = matches.filter(|matches| *matches != cx.matches);
            let has_changed = mailbox.is_some() || matches.is_some();
            if let Some(mailbox) = mailbox {
                cx.mailbox = mailbox;
            }
            if let Some(matches) = matches {
                cx.matches = matches;
            }
            // A change during a timed game is drawn when that is over.
            link.has_untold |= has_changed;
            if link.told.is_none() {
                link.told = Some(waiting_ids(console));
                console.cx.away.arrived_to = waiting_ids(console);
            }
            link.rest(REST);
        });
    }

    fn rest(&mut self, time: Duration) {
        self.tasks.later(sleep(time), |link, _, ()| link.is_busy = false);
    }

    fn tell_of_new(&mut self, console: &mut Console) {
        let told = self.told.replace(waiting_ids(console)).unwrap_or_default();
        let on_show = console.screens.match_on_show();
        let waiting = console.cx.waiting();
        let mut new = waiting.iter().filter(|waiting| !told.contains(&waiting.id()));
        let news = new.find(|waiting| on_show.is_none() || waiting.match_id() != on_show);
        if let Some(sentence) = news.map(|waiting| waiting.sentence()) {
            console.painter.notify(&sentence, console.cx.settings());
            console.cx.away.quiet_note = Some((sentence, Instant::now() + QUIET_NOTE_LASTS));
        }
        console.news(News::Mail);
    }

    pub async fn carry_out(
        &mut self,
        console: &mut Console,
        effect: FriendEffect,
    ) -> Result<(), String> {
        let store = console.arcade.store.clone();
        let player = console.player().clone();
        match effect {
            FriendEffect::Reread => {
                self.is_mailbox_stale = true;
                // A block withdraws challenges.
                self.are_matches_stale = true;
            }
            FriendEffect::ShowProfile(name) => {
                let showcase = with_timeout(store.showcase(&player, name)).await;
                console.open(ShowcaseScreen::new(showcase.map_err(|why| why.for_player())?));
            }
            FriendEffect::ReadDay(day) => {
                self.tasks.later(store.friends_day(&player, day), move |_, console, results| {
                    if let Ok(results) = results {
                        console.news(News::FriendsDay(day, results));
                    }
                });
            }
            FriendEffect::ChangeCircle(change, name) => {
                let other = write(console, store.change_circle(&player, name, change)).await?;
                console.tell(change.confirmation(&other.name));
                if let Ok(showcase) = with_timeout(store.showcase(&player, Some(other.name))).await
                {
                    console.news(News::Showcase(showcase.into()));
                }
            }
            FriendEffect::Dare(name, game) => {
                let dare = write(console, store.send_dare(&player, name, Some(game))).await?;
                console.tell(dare.confirmation());
                console.news(News::Delivered);
            }
            FriendEffect::Invite(name, code) => {
                let other = write(console, store.invite(&player, name, code)).await?;
                console.tell(format!("{} is invited.", other.name));
                console.news(News::Delivered);
            }
            FriendEffect::Dismiss(ids) => {
                console.cx.mailbox.notes.retain(|note| !ids.contains(&note.id));
                self.write_later(store.dismiss_notes(&player, ids));
            }
            FriendEffect::Decline(id) => {
                console.cx.mailbox.dares.retain(|dare| dare.id != id);
                self.write_later(store.decline_dare(&player, id));
            }
        }
        Ok(())
    }

    fn write_later(&mut self, written: impl Reply<()>) {
        self.tasks.later(written, |_, console, written| console.note_write(&written));
    }
}

fn waiting_ids(console: &Console) -> Vec<WaitingId> {
    console.cx.waiting().iter().map(|waiting| waiting.id()).collect()
}

/// Waits for a write, which enrols a guest.
async fn write<T>(console: &mut Console, written: impl Reply<T>) -> Result<T, String> {
    let written = with_timeout(written).await;
    console.note_write(&written);
    if written.is_ok() {
        console.note_enrolled();
    }
    written.map_err(|why| why.for_player())
}
