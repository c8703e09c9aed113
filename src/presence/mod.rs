//! Who is here and at what, and the way to watch them.

mod broadcast;
mod remote;

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
    time::Duration,
};

pub use broadcast::Watching;
pub use remote::{WatchRequest, serve_watchers};
use serde::{Deserialize, Serialize};
use tokio::{
    sync::{Notify, watch},
    time::sleep,
};

use self::{broadcast::Broadcast, remote::Mirrors};
use crate::{
    cabinet::{Game, Level, LevelId},
    cluster::{Cluster, VisitEntry},
    players::Name,
    referee::Live,
    support::sync::lock,
    ui::settings::{Settings, WATCHABLE},
};

const LISTED_GAMES: usize = 40;
/// Lobbies hear of changes this often at most; with thousands of them, so rarely that together
/// they draw about a hundred frames a second.
const REST: Duration = Duration::from_secs(1);
const REST_PER_LOBBY: Duration = Duration::from_millis(10);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Activity {
    pub level: LevelId,
    pub percent: Option<u8>,
    pub is_watchable: bool,
}

impl Activity {
    pub fn new(level: &Level, game: Option<&dyn Game>, settings: &Settings) -> Self {
        Self {
            level: level.id.clone(),
            // In steps of five, so that most moves change nothing for the lobbies.
            percent: game.and_then(|game| game.progress()).map(|share| (share * 20.0) as u8 * 5),
            // Keys are free, so the only way to keep a racer from watching a rival is to let nobody.
            is_watchable: settings.is_on(WATCHABLE) && !level.is_race(),
        }
    }
}

/// What a lobby shows of everybody else.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Crowd {
    pub online: usize,
    pub live_games: usize,
    /// Some of the games that can be watched.
    pub games: Vec<(Name, Activity)>,
    pub racers_waiting: usize,
    pub open_boards: usize,
    /// The latest record.
    pub feed: Option<String>,
}

struct Attendee {
    name: Name,
    activity: Option<Activity>,
    broadcast: Arc<Broadcast>,
}

impl Attendee {
    fn entry(&self) -> VisitEntry {
        let is_watchable = self.activity.as_ref().is_some_and(|at| at.is_watchable);
        VisitEntry {
            name: self.name.clone(),
            level: self.activity.as_ref().map(|at| at.level.clone()),
            is_watchable,
        }
    }
}

#[derive(Default)]
struct Attendees {
    /// By order of arrival.
    attendees: BTreeMap<i64, Attendee>,
    arrivals: i64,
    racers_waiting: usize,
    open_boards: usize,
    feed: Option<String>,
    /// Each other node's.
    elsewhere: Vec<Crowd>,
}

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
            let mut crowd = self.survey();
            for other in &lock(&self.state).elsewhere {
                crowd.online += other.online;
                crowd.live_games += other.live_games;
                crowd
                    .games
                    .extend(other.games.iter().take(LISTED_GAMES - crowd.games.len()).cloned());
                crowd.racers_waiting += other.racers_waiting;
                crowd.open_boards += other.open_boards;
            }
            self.crowd.send_if_modified(|shown| {
                let is_new = **shown != crowd;
                if is_new {
                    *shown = Arc::new(crowd);
                }
                is_new
            });
            sleep(REST.max(REST_PER_LOBBY * self.crowd.receiver_count() as u32)).await;
        }
    }

    /// Of this node alone.
    pub fn survey(&self) -> Crowd {
        let state = lock(&self.state);
        let watchable = || {
            state.attendees.values().filter_map(|one| {
                Some((&one.name, one.activity.as_ref().filter(|at| at.is_watchable)?))
            })
        };
        Crowd {
            online: state.attendees.len(),
            live_games: watchable().count(),
            games: watchable()
                .take(LISTED_GAMES)
                .map(|(name, at)| (name.clone(), at.clone()))
                .collect(),
            racers_waiting: state.racers_waiting,
            open_boards: state.open_boards,
            feed: state.feed.clone(),
        }
    }

    pub fn crowd(&self) -> watch::Receiver<Arc<Crowd>> {
        self.changed.notify_one();
        self.crowd.subscribe()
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
        let here: Vec<VisitEntry> =
            lock(&self.state).attendees.values().map(Attendee::entry).collect();
        let mut players = BTreeMap::new();
        for VisitEntry { name, level, .. } in
            elsewhere.into_iter().map(|(.., visit)| visit).chain(here)
        {
            let (_, playing) = players.entry(name.folded()).or_insert((name, None));
            *playing = level.or(playing.take());
        }
        players.into_values().collect()
    }

    pub fn feed(&self, line: String) {
        self.change(|state| state.feed = Some(line));
    }

    pub fn recount_rooms(&self, before: (usize, usize), now: (usize, usize)) {
        self.change(|state| {
            state.racers_waiting = state.racers_waiting + now.0 - before.0;
            state.open_boards = state.open_boards + now.1 - before.1;
        });
    }

    pub fn arrive(self: &Arc<Self>, name: Name) -> Attendance {
        let broadcast = Arc::<Broadcast>::default();
        let number = self.change(|state| {
            state.arrivals += 1;
            let attendee =
                Attendee { name: name.clone(), activity: None, broadcast: broadcast.clone() };
            self.list(state.arrivals, Some(&attendee));
            state.attendees.insert(state.arrivals, attendee);
            state.arrivals
        });
        Attendance { presence: self.clone(), number, shown: (name, None), broadcast }
    }

    fn list(&self, number: i64, attendee: Option<&Attendee>) {
        if let Some(cluster) = &self.cluster {
            cluster.list_visit(number, attendee.map(Attendee::entry));
        }
    }

    pub fn broadcast_of(&self, visit: i64) -> Option<Arc<Broadcast>> {
        lock(&self.state).attendees.get(&visit).map(|one| one.broadcast.clone())
    }

    pub async fn watch(&self, name: &Name) -> Result<(Name, Watching), String> {
        let full = || format!("{name} has all the watchers that a game can have");
        let mut is_playing = false;
        let mut is_on_show = |visit: &VisitEntry| {
            is_playing |= visit.level.is_some();
            visit.is_watchable
        };
        let is_theirs = |one: &&Attendee| one.name.as_str().eq_ignore_ascii_case(name.as_str());
        if let Some(one) = lock(&self.state)
            .attendees
            .values()
            .filter(is_theirs)
            .find(|one| is_on_show(&one.entry()))
        {
            return Ok((one.name.clone(), one.broadcast.admit().ok_or_else(full)?));
        }
        if let Some(cluster) = &self.cluster {
            let elsewhere = cluster
                .visits_elsewhere_of(name)
                .await
                .map_err(|_| format!("{name} cannot be found just now; try again in a while"))?;
            if let Some((node, number, visit)) =
                elsewhere.into_iter().find(|(.., visit)| is_on_show(visit))
            {
                return Ok((
                    visit.name,
                    self.mirrors.admit(cluster, (node, number)).ok_or_else(full)?,
                ));
            }
        }
        let why =
            if is_playing { "is in a game that cannot be watched" } else { "is not playing now" };
        Err(format!("{name} {why}"))
    }
}

/// One visit's entry among those present.
pub struct Attendance {
    presence: Arc<Presence>,
    number: i64,
    shown: (Name, Option<Activity>),
    broadcast: Arc<Broadcast>,
}

impl Attendance {
    pub fn report(&mut self, name: &Name, activity: Option<Activity>) {
        if (name, &activity) != (&self.shown.0, &self.shown.1) {
            self.shown = (name.clone(), activity);
            self.presence.change(|state| {
                let Some(own) = state.attendees.get_mut(&self.number) else { return };
                let listed = own.entry();
                own.name = name.clone();
                own.activity = self.shown.1.clone();
                if own.entry() != listed {
                    self.presence.list(self.number, Some(own));
                }
            });
        }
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
