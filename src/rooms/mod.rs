//! Other people: who is here, watching, races and co-op.
//!
//! A room has one owner, a task that orders all its moves. Members only send it messages and
//! receive views, each of which holds no board but the member's own.

mod code;
mod owner;
mod presence;
mod rating;
mod room;
mod stage;
#[cfg(test)]
mod tests;
mod view;

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    time::Duration,
};

use jiff::{SignedDuration, Timestamp};
use tokio::{
    sync::{mpsc, oneshot, watch},
    time::timeout,
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

pub use code::RoomCode;
pub use presence::{Activity, Attendance, Crowd, Presence};
pub use room::{BOT_PACES, MOST_MEMBERS};
pub use stage::Watching;
pub use view::{Phase, RoomView, Seat, Table, Trouble};

use crate::{
    games::{Level, Move, catalogue},
    play::Play,
    pool::Pool,
    store::{Keeper, Name, Player, PlayerId, Store, promptly},
    sync::lock,
};
use owner::Message;
use room::Room;

const MOST_ROOMS: usize = 1000;
const SAVED_ROOMS_LAST: SignedDuration = SignedDuration::from_hours(7 * 24);
const ANSWER_WITHIN: Duration = Duration::from_secs(10);

/// The way into a room.
#[derive(Clone)]
pub enum Entrance {
    New(Level),
    /// A public race at this level.
    QuickMatch(Level),
    Code(RoomCode),
}

/// What a member can ask of their room.
#[derive(Clone, Debug)]
pub enum Order {
    Start,
    /// Which of `BOT_PACES`, for a racer who is alone.
    Bot(Option<usize>),
    Move(Move),
    Point(u16),
    Rename(Name),
    /// Gives the seat up, which a lost link does not.
    Leave,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Turned {
    #[error("no room has that code; check it, or ask for a new one")]
    Unknown,
    #[error("that room is full")]
    Full,
    #[error("that race has begun without you")]
    Begun,
    #[error("that room's game has finished")]
    Finished,
    #[error("no room can be had just now; try again in a while")]
    Unavailable,
}

/// A seat in a room. Dropping it is losing the link: the seat is held for a while.
pub struct Membership {
    player: PlayerId,
    owner: mpsc::Sender<Message>,
    /// Closes when the room does, or a newer connection takes the seat.
    pub views: watch::Receiver<Option<RoomView>>,
}

impl Membership {
    /// False if the room is too far behind to take it.
    pub fn send(&self, order: Order) -> bool {
        self.owner.try_send(Message::Order(self.player, order)).is_ok()
    }
}

/// What a room's owner needs from outside.
#[derive(Clone)]
pub struct Services {
    pub store: Store,
    pub keeper: Keeper,
    pub pool: Pool,
    pub presence: Arc<Presence>,
    pub closing: CancellationToken,
    pub tasks: TaskTracker,
}

/// What the directory knows of a room, which its owner keeps up to date.
struct Listing {
    owner: mpsc::Sender<Message>,
    /// The level of a public race that is waiting for racers.
    seeking: Option<crate::games::LevelId>,
    /// Those who have a seat to come back to.
    seated: Vec<PlayerId>,
}

#[derive(Clone)]
pub struct Rooms {
    services: Services,
    directory: Arc<Mutex<HashMap<RoomCode, Listing>>>,
}

impl Rooms {
    pub fn new(services: Services) -> Self {
        Self { services, directory: Arc::default() }
    }

    /// The room that is holding a seat for the player.
    pub fn holding(&self, player: PlayerId) -> Option<RoomCode> {
        lock(&self.directory)
            .iter()
            .find(|(_, listing)| listing.seated.contains(&player))
            .map(|(code, _)| *code)
    }

    pub async fn enter(&self, entrance: Entrance, player: &Player) -> Result<Membership, Turned> {
        match entrance {
            Entrance::New(level) => {
                drop(self.services.store.expire_rooms(Timestamp::now() - SAVED_ROOMS_LAST));
                self.join(self.open(Room::new(self.free_code().await, level, false))?, player).await
            }
            Entrance::QuickMatch(level) => {
                let (code, is_seeking) = (self.free_code().await, |listing: &&Listing| {
                    listing.seeking.as_ref() == Some(&level.id)
                });
                let waiting = lock(&self.directory)
                    .values()
                    .find(is_seeking)
                    .map(|listing| listing.owner.clone());
                // It may have filled up or begun since it was listed.
                if let Some(owner) = waiting
                    && let Ok(membership) = self.join(owner, player).await
                {
                    return Ok(membership);
                }
                self.join(self.open(Room::new(code, level, true))?, player).await
            }
            Entrance::Code(code) => {
                let open = lock(&self.directory).get(&code).map(|listing| listing.owner.clone());
                let owner = match open {
                    Some(owner) => owner,
                    None => self.open(self.load(code).await?)?,
                };
                self.join(owner, player).await
            }
        }
    }

    async fn free_code(&self) -> RoomCode {
        loop {
            let code = RoomCode::random();
            let is_saved = matches!(
                promptly(self.services.store.load_room(code.to_string())).await,
                Ok(Some(_))
            );
            if !is_saved && !lock(&self.directory).contains_key(&code) {
                return code;
            }
        }
    }

    async fn load(&self, code: RoomCode) -> Result<Room, Turned> {
        let loaded = promptly(self.services.store.load_room(code.to_string())).await;
        let is_fresh = |saved_at: Timestamp| saved_at + SAVED_ROOMS_LAST > Timestamp::now();
        let found = loaded
            .map_err(|_| Turned::Unavailable)?
            .filter(|(saved, _)| is_fresh(saved.save.saved_at));
        let (saved, log) = found.ok_or(Turned::Unknown)?;
        let level = catalogue::level(&saved.save.level).ok_or(Turned::Unknown)?;
        let play = Play::resume(level, &saved.save, log).map_err(|_| Turned::Unknown)?;
        Ok(Room::resumed(code, play, saved.seats))
    }

    /// If two people load the same room at once, the first one's stands.
    fn open(&self, room: Room) -> Result<mpsc::Sender<Message>, Turned> {
        let mut directory = lock(&self.directory);
        if let Some(listing) = directory.get(&room.code) {
            return Ok(listing.owner.clone());
        }
        if directory.len() >= MOST_ROOMS {
            return Err(Turned::Unavailable);
        }
        let (owner, messages) = mpsc::channel(1024);
        directory.insert(
            room.code,
            Listing { owner: owner.clone(), seeking: room.seeking(), seated: Vec::new() },
        );
        self.services.tasks.spawn(owner::run(room, messages, self.clone()));
        Ok(owner)
    }

    async fn join(
        &self,
        owner: mpsc::Sender<Message>,
        player: &Player,
    ) -> Result<Membership, Turned> {
        let ((view, views), (answer, answered)) = (watch::channel(None), oneshot::channel());
        owner
            .try_send(Message::Join(Box::new(player.clone()), view, answer))
            .map_err(|_| Turned::Unavailable)?;
        timeout(ANSWER_WITHIN, answered)
            .await
            .ok()
            .and_then(Result::ok)
            .ok_or(Turned::Unavailable)??;
        Ok(Membership { player: player.id, owner, views })
    }
}
