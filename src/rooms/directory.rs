//! Finding a room: on this node, on another, or in the store.

use std::time::{Duration, Instant};

use jiff::{SignedDuration, Timestamp};
use tokio::{sync::mpsc, time::sleep};

use super::{
    code::RoomCode,
    error::JoinError,
    listings::Listings,
    membership::{ANSWER_WITHIN, Membership},
    message::{RoomMessage, Ticket},
    remote,
    room::{Access, Room},
    services::Services,
    task,
};
use crate::{
    cabinet::{Level, LevelId},
    cluster::PeerStream,
    games::catalogue,
    players::{Player, PlayerId},
    pool::Requester,
    referee::{Play, Save},
    store::{NodeId, SavedRoom, with_timeout},
    support::limits::Address,
};

const SAVED_ROOMS_LAST: SignedDuration = SignedDuration::from_hours(7 * 24);
const EXPIRE_EVERY: Duration = Duration::from_secs(3600);
const LOOK_AGAIN_AFTER: Duration = Duration::from_millis(200);
/// For a member who has lost the way to their room, as while the database is away.
const RETURN_WITHIN: Duration = Duration::from_secs(10 * 60);

fn is_fresh(room: &SavedRoom) -> bool {
    Timestamp::now().duration_since(room.save.saved_at) < SAVED_ROOMS_LAST
}

/// The way into a room.
#[derive(Clone)]
pub enum Entrance {
    New(Level),
    /// A new room that the lobbies list.
    Public(Level),
    /// A public race at this level.
    QuickMatch(Level),
    Code(RoomCode),
}

impl Entrance {
    /// What it asks to play, unless it goes by a code.
    pub fn level(&self) -> Option<&Level> {
        match self {
            Self::New(level) | Self::Public(level) | Self::QuickMatch(level) => Some(level),
            Self::Code(_) => None,
        }
    }
}

/// Somebody on their way into a room.
#[derive(Clone)]
struct Entrant {
    player: Player,
    address: Address,
    ticket: Ticket,
}

impl Entrant {
    fn requester(&self) -> Requester {
        Requester { player: self.player.id, address: self.address }
    }

    async fn join(&self, owner: mpsc::Sender<RoomMessage>) -> Result<Membership, JoinError> {
        Membership::join(owner, &self.player, self.ticket.clone()).await
    }
}

/// The way to every room, wherever it is.
#[derive(Clone)]
pub struct Rooms {
    services: Services,
    listings: Listings,
}

impl Rooms {
    pub fn new(services: Services) -> Self {
        Self { listings: Listings::new(services.limits, services.cluster.clone()), services }
    }

    /// Runs for ever, and removes the saved boards that nobody has come back to.
    pub async fn expire_saved(self) {
        loop {
            sleep(EXPIRE_EVERY).await;
            self.services.store.expire_rooms(Timestamp::now() - SAVED_ROOMS_LAST).await.ok();
        }
    }

    /// The room that is holding a seat for the player. A board that is only in the store, as after
    /// a restart, counts unless the player has left a game of their own since.
    pub async fn holding(&self, player: PlayerId, own_save: Option<&Save>) -> Option<RoomCode> {
        if let Some(code) = self.open_room_holding(player).await {
            return Some(code);
        }
        let room = with_timeout(self.services.store.room_holding(player)).await.ok()??;
        let code: RoomCode = room.code.parse().ok()?;
        let is_latest = own_save.is_none_or(|own| own.saved_at < room.save.saved_at);
        // If the room is open here, its save may still list somebody who has left.
        (is_fresh(&room) && is_latest && self.listings.owner_of(code).is_none()).then_some(code)
    }

    async fn open_room_holding(&self, player: PlayerId) -> Option<RoomCode> {
        match (self.listings.find(|room| room.seated.contains(&player)), &self.services.cluster) {
            (None, Some(cluster)) => cluster.room_holding(player).await.ok()??.parse().ok(),
            (here, _) => here,
        }
    }

    /// Whether a room has this code, here, on another node or in the store. True if that cannot be
    /// checked.
    pub async fn has(&self, code: RoomCode) -> bool {
        if self.listings.owner_of(code).is_some() {
            return true;
        }
        if let Some(cluster) = &self.services.cluster
            && !matches!(cluster.host_of(&code.to_string()).await, Ok(None))
        {
            return true;
        }
        !matches!(with_timeout(self.services.store.saved_room(code.to_string())).await, Ok(None))
    }

    /// Takes a seat in a room, which is opened first if need be. `barred` are those whom a block
    /// keeps apart from the player.
    pub async fn enter(
        &self,
        entrance: Entrance,
        player: Player,
        address: Address,
        barred: Vec<PlayerId>,
    ) -> Result<Membership, JoinError> {
        let ticket = Ticket { barred, ..Ticket::random() };
        let entrant = Entrant { player, address, ticket };
        let (level, access) = match entrance {
            Entrance::Code(code) => return self.reach(code, &entrant, ANSWER_WITHIN).await,
            Entrance::New(level) => (level, Access::Private),
            Entrance::Public(level) => (level, Access::Listed),
            Entrance::QuickMatch(level) => (level, Access::Quick),
        };
        let code = self.free_code().await;
        if access == Access::Quick
            && let Some(waiting) = self.seeking(&level, code).await
            // It may have filled up or begun since it was listed.
            && let Ok(membership) = self.reach(waiting, &entrant, 3 * LOOK_AGAIN_AFTER).await
        {
            return Ok(membership);
        }
        // Without the database a room opens all the same, and is listed once that is back.
        if self.claim(code, None).await.is_ok_and(|(_, host)| host != self.services.store.node) {
            return Err(JoinError::Unavailable);
        }
        let owner = self.open(code, Ok(Room::new(code, level, access)), &entrant)?;
        entrant.join(owner).await
    }

    /// Finds the way back to a room that became unreachable. A co-op board is taken up if need be.
    pub fn return_to(
        &self,
        code: RoomCode,
        player: Player,
        address: Address,
        lost: &Membership,
    ) -> impl Future<Output = Result<Membership, JoinError>> + use<> {
        let rooms = self.clone();
        let ticket = Ticket { is_return: true, ..lost.ticket.clone() };
        let entrant = Entrant { player, address, ticket };
        async move { rooms.reach(code, &entrant, RETURN_WITHIN).await }
    }

    /// A public race that waits at this level. If there is none, `own` is listed as that race.
    async fn seeking(&self, level: &Level, own: RoomCode) -> Option<RoomCode> {
        match self.listings.find(|room| room.seeking.as_ref() == Some(&level.id)) {
            None => {
                Some(self.claim(own, Some(&level.id)).await.ok()?.0).filter(|code| *code != own)
            }
            here => here,
        }
    }

    async fn claim(
        &self,
        code: RoomCode,
        seeking: Option<&LevelId>,
    ) -> Result<(RoomCode, NodeId), JoinError> {
        let Some(cluster) = &self.services.cluster else {
            return Ok((code, self.services.store.node));
        };
        let (code, host) = cluster
            .claim_room(&code.to_string(), seeking)
            .await
            .map_err(|_| JoinError::Unavailable)?;
        Ok((code.parse()?, host))
    }

    /// Tries again until `patience` runs out, since a room may be moving between nodes, or its node
    /// may have died unnoticed.
    async fn reach(
        &self,
        code: RoomCode,
        entrant: &Entrant,
        patience: Duration,
    ) -> Result<Membership, JoinError> {
        let deadline = Instant::now() + patience;
        loop {
            match self.try_to_reach(code, entrant).await {
                Err(JoinError::Unavailable)
                    if self.services.cluster.is_some()
                        && Instant::now() < deadline
                        && !self.services.closing.is_cancelled() =>
                {
                    sleep(LOOK_AGAIN_AFTER).await
                }
                result => return result,
            }
        }
    }

    async fn try_to_reach(
        &self,
        code: RoomCode,
        entrant: &Entrant,
    ) -> Result<Membership, JoinError> {
        if let Some(owner) = self.listings.owner_of(code) {
            return entrant.join(owner).await;
        }
        if let Some(cluster) = &self.services.cluster
            && let Some(host) =
                cluster.host_of(&code.to_string()).await.map_err(|_| JoinError::Unavailable)?
            && host != cluster.node
        {
            return remote::join(cluster, host, code, &entrant.player, entrant.ticket.clone())
                .await;
        }
        // A task of its own, so that a room which has been claimed is always opened or given back.
        let taking_up = tokio::spawn(self.clone().take_up(code, entrant.clone()));
        let owner = taking_up.await.map_err(|_| JoinError::Unavailable)??;
        entrant.join(owner).await
    }

    async fn take_up(
        self,
        code: RoomCode,
        entrant: Entrant,
    ) -> Result<mpsc::Sender<RoomMessage>, JoinError> {
        let store = &self.services.store;
        let saved = with_timeout(store.saved_room(code.to_string()))
            .await
            .map_err(|_| JoinError::Unavailable)?;
        saved.filter(is_fresh).ok_or(JoinError::Unknown)?;
        // A claim that got no answer may have been made, so that too is given back.
        if self.services.closing.is_cancelled()
            || self.claim(code, None).await != Ok((code, store.node))
        {
            return self.open(code, Err(JoinError::Unavailable), &entrant);
        }
        let room = self.load(code, entrant.requester()).await;
        self.open(code, room, &entrant)
    }

    async fn load(&self, code: RoomCode, requester: Requester) -> Result<Room, JoinError> {
        let taken = with_timeout(self.services.store.take_room(code.to_string())).await;
        let (saved, log) = taken.map_err(|_| JoinError::Unavailable)?.ok_or(JoinError::Unknown)?;
        let resume = move || {
            let play = Play::resume(catalogue::level(&saved.save.level)?, &saved.save, log).ok()?;
            Some(Room::resumed(code, play, &saved))
        };
        let room = self.services.pool.run(requester, resume).await;
        room.map_err(|_| JoinError::Unavailable)?.ok_or(JoinError::Unknown)
    }

    async fn free_code(&self) -> RoomCode {
        loop {
            let code = RoomCode::random();
            let saved = with_timeout(self.services.store.saved_room(code.to_string())).await;
            if !matches!(saved, Ok(Some(_))) && self.listings.owner_of(code).is_none() {
                return code;
            }
        }
    }

    /// Opens a room whose code this node has claimed, or gives the code back. If two people load
    /// the same room at once, the first one's stands.
    fn open(
        &self,
        code: RoomCode,
        room: Result<Room, JoinError>,
        founder: &Entrant,
    ) -> Result<mpsc::Sender<RoomMessage>, JoinError> {
        let start = |room, messages| {
            let services = self.services.clone();
            let task = task::run(room, founder.address, messages, services, self.listings.clone());
            self.services.tasks.spawn(task);
        };
        self.listings.open(code, room, founder.requester(), &founder.ticket, start)
    }

    /// Closes a room that another node took up while this one was cut off.
    pub fn give_up(&self, code: RoomCode) {
        if let Some(owner) = self.listings.owner_of(code) {
            owner.try_send(RoomMessage::Superseded).ok();
        }
    }
}

/// Seats a player from another node in a room on this one, for as long as their stream lasts.
pub async fn serve_member(
    rooms: &Rooms,
    code: RoomCode,
    player: &Player,
    ticket: Ticket,
    stream: PeerStream,
) {
    let joined = match rooms.listings.owner_of(code) {
        Some(owner) => Membership::join(owner, player, ticket).await,
        // It is on its way here or away, and the caller will look again.
        None => Err(JoinError::Unavailable),
    };
    stream.send(&joined.as_ref().map(drop));
    if let Ok(membership) = joined {
        remote::serve(membership, stream).await;
    }
}
