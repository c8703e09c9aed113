//! Who is here and at what, and the way to watch them.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
    time::Duration,
};

use tokio::{
    sync::{Notify, watch},
    time::sleep,
};

use super::stage::{Stage, Watching};
use crate::{games::LevelId, play::Live, store::Name, sync::lock};

const LISTED_GAMES: usize = 40;
/// Lobbies hear of changes this often at most; with thousands of them, so rarely that together
/// they draw about a hundred frames a second.
const REST: Duration = Duration::from_secs(1);
const REST_PER_LOBBY: Duration = Duration::from_millis(10);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Activity {
    pub level: LevelId,
    pub percent: Option<u8>,
    pub is_watchable: bool,
}

/// What a lobby shows of everybody else.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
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
    stage: Arc<Stage>,
}

#[derive(Default)]
struct State {
    /// By order of arrival.
    attendees: BTreeMap<u64, Attendee>,
    arrivals: u64,
    racers_waiting: usize,
    open_boards: usize,
    feed: Option<String>,
}

#[derive(Default)]
pub struct Presence {
    state: Mutex<State>,
    crowd: watch::Sender<Arc<Crowd>>,
    changed: Notify,
}

impl Presence {
    fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let result = change(&mut lock(&self.state));
        if self.crowd.receiver_count() > 0 {
            self.changed.notify_one();
        }
        result
    }

    /// Keeps the lobbies up to date, for ever.
    pub async fn gossip(&self) {
        loop {
            self.changed.notified().await;
            let crowd = self.survey();
            self.crowd.send_if_modified(|shown| {
                (**shown != crowd).then(|| *shown = Arc::new(crowd)).is_some()
            });
            sleep(REST.max(REST_PER_LOBBY * self.crowd.receiver_count() as u32)).await;
        }
    }

    fn survey(&self) -> Crowd {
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

    pub fn online(&self) -> usize {
        lock(&self.state).attendees.len()
    }

    /// Each player once, with what they are playing.
    pub fn who(&self) -> Vec<(Name, Option<LevelId>)> {
        let mut players = BTreeMap::new();
        for one in lock(&self.state).attendees.values() {
            let (_, playing) = players.entry(one.name.folded()).or_insert((one.name.clone(), None));
            *playing = one.activity.as_ref().map(|at| at.level.clone()).or(playing.take());
        }
        players.into_values().collect()
    }

    pub fn feed(&self, line: String) {
        self.change(|state| state.feed = Some(line));
    }

    pub(super) fn recount_rooms(&self, before: (usize, usize), now: (usize, usize)) {
        self.change(|state| {
            state.racers_waiting = state.racers_waiting + now.0 - before.0;
            state.open_boards = state.open_boards + now.1 - before.1;
        });
    }

    pub fn arrive(self: &Arc<Self>, name: Name) -> Attendance {
        let stage = Arc::<Stage>::default();
        let number = self.change(|state| {
            state.arrivals += 1;
            let attendee = Attendee { name: name.clone(), activity: None, stage: stage.clone() };
            state.attendees.insert(state.arrivals, attendee);
            state.arrivals
        });
        Attendance { presence: self.clone(), number, shown: (name, None), stage }
    }

    pub fn watch(&self, name: &Name) -> Result<(Name, Watching), String> {
        let (state, folded) = (lock(&self.state), name.folded());
        let theirs = || state.attendees.values().filter(|one| one.name.folded() == folded);
        let Some(one) =
            theirs().find(|one| one.activity.as_ref().is_some_and(|at| at.is_watchable))
        else {
            let why = if theirs().any(|one| one.activity.is_some()) {
                "is in a game that cannot be watched"
            } else {
                "is not playing now"
            };
            return Err(format!("{name} {why}"));
        };
        let watching = one
            .stage
            .admit()
            .ok_or_else(|| format!("{name} has all the watchers that a game can have"))?;
        Ok((one.name.clone(), watching))
    }
}

/// One visit's entry among those present.
pub struct Attendance {
    presence: Arc<Presence>,
    number: u64,
    shown: (Name, Option<Activity>),
    stage: Arc<Stage>,
}

impl Attendance {
    pub fn report(&mut self, name: &Name, activity: Option<Activity>) {
        if (name, &activity) != (&self.shown.0, &self.shown.1) {
            self.shown = (name.clone(), activity);
            self.presence.change(|state| {
                let own = state.attendees.get_mut(&self.number);
                own.into_iter().for_each(|own| (own.name, own.activity) = self.shown.clone());
            });
        }
    }

    pub fn watchers(&self) -> usize {
        self.stage.watchers()
    }

    pub fn stage(&self) -> Arc<Stage> {
        self.stage.clone()
    }

    /// `live` is given the last one shown, and is called only while somebody watches.
    pub fn show(&self, live: impl FnOnce(Option<&Live>) -> Option<Live>) {
        self.stage.show(live);
    }
}

impl Drop for Attendance {
    fn drop(&mut self) {
        self.presence.change(|state| state.attendees.remove(&self.number));
        self.stage.close();
    }
}
