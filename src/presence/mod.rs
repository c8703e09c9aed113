//! Who is here and at what, and the way to watch them.

mod activity;
mod attendees;
mod broadcast;
mod crowd;
mod open_room;
mod remote;

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

pub use activity::Activity;
pub use broadcast::Watching;
pub use crowd::Crowd;
use futures_util::{Stream, stream};
pub use open_room::{OpenRoom, WayIn};
pub use remote::{WatchRequest, serve_watchers};
use tokio::{
    sync::{Notify, watch},
    time::sleep,
};

use self::{
    attendees::{Attendee, Attendees},
    broadcast::Broadcast,
    crowd::LISTED_ROOMS,
    remote::Mirrors,
};
use crate::{
    cabinet::LevelId,
    cluster::{Cluster, VisitEntry},
    players::{Name, Player, PlayerId},
    referee::Live,
    support::{alarm::random_wait, sync::lock},
};

/// Lobbies hear of changes this often at most; with thousands of them, so rarely that together
/// they draw about a hundred frames a second. Each then waits at random for up to as long again, so
/// that they do not all draw at once.
const REST: Duration = Duration::from_secs(1);
const REST_PER_LOBBY: Duration = Duration::from_millis(10);

#[derive(Default)]
pub struct Presence {
    cluster: Option<Arc<Cluster>>,
    mirrors: Mirrors,
    state: Mutex<Attendees>,
    crowd: watch::Sender<Arc<Crowd>>,
    changed: Notify,
}

impl Presence {
    pub fn new(cluster: Option<Arc<Cluster>>) -> Self {
        Self { cluster, ..Self::default() }
    }

    fn change<T>(&self, change: impl FnOnce(&mut Attendees) -> T) -> T {
        let result = change(&mut lock(&self.state));
        if self.crowd.receiver_count() > 0 {
            self.changed.notify_one();
        }
        result
    }

    /// Keeps the lobbies up to date, for ever.
    pub async fn inform_lobbies(&self) {
        loop {
            self.changed.notified().await;
            let crowd = self.survey_all();
            self.crowd.send_if_modified(|shown| {
                let is_new = **shown != crowd;
                if is_new {
                    *shown = Arc::new(crowd);
                }
                is_new
            });
            sleep(REST.max(self.lobby_spread())).await;
        }
    }

    /// The time over which the lobbies should show one change.
    fn lobby_spread(&self) -> Duration {
        REST_PER_LOBBY * self.crowd.receiver_count() as u32
    }

    /// Of this node alone.
    pub fn survey(&self) -> Crowd {
        lock(&self.state).survey()
    }

    /// Of all nodes.
    pub fn survey_all(&self) -> Crowd {
        let state = lock(&self.state);
        let mut crowd = state.survey();
        for other in &state.elsewhere {
            crowd.add(other);
        }
        crowd
    }

    /// For a lobby: the crowd as it is, and then after each change.
    pub fn crowds(self: &Arc<Self>) -> (Arc<Crowd>, impl Stream<Item = Arc<Crowd>> + use<>) {
        self.changed.notify_one();
        let mut receiver = self.crowd.subscribe();
        let first = receiver.borrow_and_update().clone();
        let later =
            stream::unfold((self.clone(), receiver), |(presence, mut receiver)| async move {
                receiver.changed().await.ok()?;
                sleep(random_wait(presence.lobby_spread())).await;
                let crowd = receiver.borrow_and_update().clone();
                Some((crowd, (presence, receiver)))
            });
        (first, later)
    }

    pub fn set_elsewhere(&self, crowds: Vec<Crowd>) {
        if lock(&self.state).elsewhere != crowds {
            self.change(|state| state.elsewhere = crowds);
        }
    }

    /// The visits on this node.
    pub fn here(&self) -> usize {
        lock(&self.state).attendees.len()
    }

    pub fn online(&self) -> usize {
        let state = lock(&self.state);
        state.attendees.len() + state.elsewhere.iter().map(|crowd| crowd.online).sum::<usize>()
    }

    /// Each player once, with what they are playing. Without the database, only this node's.
    pub async fn who(&self) -> Vec<(Name, Option<LevelId>)> {
        let elsewhere = match &self.cluster {
            Some(cluster) => cluster.visits_elsewhere().await.unwrap_or_default(),
            None => Vec::new(),
        };
        let here: Vec<VisitEntry> = lock(&self.state).visible().map(Attendee::entry).collect();
        let mut players = BTreeMap::new();
        for VisitEntry { name, level, .. } in
            elsewhere.into_iter().map(|(.., visit)| visit).chain(here)
        {
            let (_, playing) = players.entry(name.folded()).or_insert((name, None));
            *playing = level.or(playing.take());
        }
        players.into_values().collect()
    }

    pub fn feed(&self, line: Option<String>) {
        self.change(|state| state.feed = line);
    }

    /// Has the player's visits on this node read their account again.
    pub fn notify_account(&self, player: PlayerId) {
        for own in lock(&self.state).attendees.values().filter(|one| one.player == player) {
            own.account_changed.notify_one();
        }
    }

    /// A place among the open rooms, which shows nothing yet.
    pub fn advert(self: &Arc<Self>) -> Advert {
        let mut state = lock(&self.state);
        state.adverts += 1;
        Advert { presence: self.clone(), number: state.adverts, shown: None }
    }

    /// Of all nodes, as they are now.
    pub fn open_rooms(&self) -> Vec<OpenRoom> {
        let state = lock(&self.state);
        let elsewhere = state.elsewhere.iter().flat_map(|crowd| &crowd.rooms).cloned();
        state.listed_rooms().into_iter().chain(elsewhere).take(LISTED_ROOMS).collect()
    }

    pub fn arrive(self: &Arc<Self>, player: &Player) -> Attendance {
        let name = player.name.clone();
        let account_changed = Arc::<Notify>::default();
        let broadcast = Arc::<Broadcast>::default();
        let number = self.change(|state| {
            state.arrivals += 1;
            let attendee = Attendee {
                player: player.id,
                name: name.clone(),
                is_visible: player.settings.is_visible(),
                active_at: Instant::now(),
                account_changed: account_changed.clone(),
                activity: None,
                broadcast: broadcast.clone(),
            };
            self.list(state.arrivals, Some(&attendee));
            state.attendees.insert(state.arrivals, attendee);
            state.arrivals
        });
        Attendance {
            presence: self.clone(),
            number,
            shown: (name, None),
            is_visible: player.settings.is_visible(),
            broadcast,
            account_changed,
        }
    }

    fn list(&self, number: i64, attendee: Option<&Attendee>) {
        if let Some(cluster) = &self.cluster {
            cluster.list_visit(number, attendee.and_then(Attendee::listing));
        }
    }

    pub fn broadcast_of(&self, visit: i64) -> Option<Arc<Broadcast>> {
        lock(&self.state).attendees.get(&visit).map(|one| one.broadcast.clone())
    }

    /// Of a player with several windows, the one in which most is going on.
    pub async fn watch(&self, name: &Name) -> Result<(Name, Watching), String> {
        let full = || format!("{name} has all the watchers that a game can have");
        let here = lock(&self.state).liveliest_visit_of(name);
        let mut elsewhere = Vec::new();
        if let Some(cluster) = &self.cluster
            && here.as_ref().is_none_or(|(activity, ..)| !activity.is_live())
        {
            match cluster.visits_elsewhere_of(name).await {
                Ok(visits) => elsewhere = visits,
                Err(_) if here.is_some() => {}
                Err(_) => {
                    return Err(format!("{name} cannot be found just now; try again in a while"));
                }
            }
        }
        let is_playing =
            here.is_some() || elsewhere.iter().any(|(.., visit)| visit.level.is_some());
        let here = here.filter(|(activity, ..)| activity.is_watchable);
        let remote = (elsewhere.into_iter())
            .filter(|(.., visit)| visit.is_watchable && (visit.level.is_some() || here.is_none()))
            .max_by_key(|(_, number, visit)| (visit.level.is_some(), *number));
        if let Some((cluster, (node, number, visit))) = self.cluster.as_ref().zip(remote) {
            return Ok((visit.name, self.mirrors.admit(cluster, (node, number)).ok_or_else(full)?));
        }
        if let Some((_, name, broadcast)) = here {
            return Ok((name, broadcast.admit().ok_or_else(full)?));
        }
        let why =
            if is_playing { "is in a game that cannot be watched" } else { "is not playing now" };
        Err(format!("{name} {why}"))
    }
}

/// One room's entry among those that are open. It is taken down when this is dropped.
pub struct Advert {
    presence: Arc<Presence>,
    number: u64,
    shown: Option<OpenRoom>,
}

impl Advert {
    pub fn show(&mut self, room: Option<OpenRoom>) {
        if self.shown == room {
            return;
        }
        self.shown.clone_from(&room);
        self.presence.change(|state| match room {
            Some(room) => state.rooms.insert(self.number, room),
            None => state.rooms.remove(&self.number),
        });
    }
}

impl Drop for Advert {
    fn drop(&mut self) {
        self.show(None);
    }
}

/// One visit's entry among those present.
pub struct Attendance {
    presence: Arc<Presence>,
    number: i64,
    shown: (Name, Option<Activity>),
    is_visible: bool,
    pub account_changed: Arc<Notify>,
    broadcast: Arc<Broadcast>,
}

impl Attendance {
    pub fn report(&mut self, name: &Name, activity: Option<Activity>) {
        if (name, &activity) != (&self.shown.0, &self.shown.1) {
            self.shown = (name.clone(), activity);
            self.presence.change(|state| {
                let Some(own) = state.attendees.get_mut(&self.number) else { return };
                let listed = own.listing();
                own.active_at = Instant::now();
                own.name = name.clone();
                own.activity = self.shown.1.clone();
                if own.listing() != listed {
                    self.presence.list(self.number, Some(own));
                }
            });
        }
    }

    pub fn set_visible(&mut self, is_visible: bool) {
        if self.is_visible == is_visible {
            return;
        }
        self.is_visible = is_visible;
        self.presence.change(|state| {
            let Some(own) = state.attendees.get_mut(&self.number) else { return };
            own.is_visible = is_visible;
            self.presence.list(self.number, Some(own));
        });
    }

    pub fn watchers(&self) -> usize {
        self.broadcast.watchers()
    }

    pub fn broadcast(&self) -> Arc<Broadcast> {
        self.broadcast.clone()
    }

    /// `live` is given the last one shown, and is called only while somebody watches.
    pub fn show(&self, live: impl FnOnce(Option<&Live>) -> Option<Live>) {
        let is_watchable = self.shown.1.as_ref().is_some_and(|activity| activity.is_watchable);
        self.broadcast.show(|earlier| if is_watchable { live(earlier) } else { None });
    }
}

impl Drop for Attendance {
    fn drop(&mut self) {
        self.presence.change(|state| state.attendees.remove(&self.number));
        self.presence.list(self.number, None);
        self.broadcast.close();
    }
}
