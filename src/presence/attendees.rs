//! The visits on this node, and what is known of the rest.

use std::{collections::BTreeMap, sync::Arc, time::Instant};

use tokio::sync::Notify;

use super::{
    activity::Activity,
    broadcast::Broadcast,
    crowd::{Crowd, LISTED_GAMES, LISTED_OTHERS, LISTED_ROOMS},
    open_room::OpenRoom,
};
use crate::{
    cabinet::LevelId,
    cluster::VisitEntry,
    games::catalogue,
    players::{Name, PlayerId},
};

pub struct Attendee {
    pub player: PlayerId,
    pub name: Name,
    /// One that is not is counted, and named nowhere.
    pub is_visible: bool,
    /// When its activity last changed.
    pub active_at: Instant,
    pub account_changed: Arc<Notify>,
    pub activity: Option<Activity>,
    pub broadcast: Arc<Broadcast>,
}

impl Attendee {
    /// For the other nodes. They know a finished game by its having no level.
    pub fn listing(&self) -> Option<VisitEntry> {
        let is_finished = self.activity.as_ref().is_some_and(|at| at.is_watchable && !at.is_live());
        let entry = self.entry();
        self.is_visible.then(|| VisitEntry { level: entry.level.filter(|_| !is_finished), ..entry })
    }

    pub fn entry(&self) -> VisitEntry {
        let is_watchable = self.activity.as_ref().is_some_and(|at| at.is_watchable);
        VisitEntry {
            name: self.name.clone(),
            level: self.activity.as_ref().map(|at| at.level.clone()),
            is_watchable,
        }
    }
}

#[derive(Default)]
pub struct Attendees {
    /// By order of arrival.
    pub attendees: BTreeMap<i64, Attendee>,
    pub arrivals: i64,
    /// By the number of their advert.
    pub rooms: BTreeMap<u64, OpenRoom>,
    pub adverts: u64,
    pub feed: Option<String>,
    /// Each other node's.
    pub elsewhere: Vec<Crowd>,
}

impl Attendees {
    pub fn visible(&self) -> impl Iterator<Item = &Attendee> {
        self.attendees.values().filter(|one| one.is_visible)
    }

    /// Of this node alone.
    pub fn survey(&self) -> Crowd {
        let watchable = || {
            self.visible().filter_map(|one| {
                Some((&one.name, one.activity.as_ref().filter(|at| at.is_live())?))
            })
        };
        let is_live = |one: &Attendee| one.activity.as_ref().is_some_and(Activity::is_live);
        let others = self.visible().filter(|one| !is_live(one)).map(Attendee::entry);
        let is_coop =
            |room: &&OpenRoom| catalogue::level(&room.level).is_some_and(|level| level.is_coop());
        Crowd {
            others: others.take(LISTED_OTHERS).map(|one| (one.name, one.level)).collect(),
            online: self.attendees.len(),
            live_games: watchable().count(),
            games: watchable()
                .take(LISTED_GAMES)
                .map(|(name, at)| (name.clone(), at.clone()))
                .collect(),
            racers_waiting: self.waiting_at().count(),
            waiting_at: self.waiting_at().take(LISTED_GAMES).cloned().collect(),
            open_boards: self.rooms.values().filter(is_coop).count(),
            rooms: self.listed_rooms(),
            feed: self.feed.clone(),
        }
    }

    /// The level of each racer who waits for rivals.
    fn waiting_at(&self) -> impl Iterator<Item = &LevelId> {
        let races = self.rooms.values().filter(|room| room.seeks_rival() && room.code().is_some());
        races.flat_map(|room| std::iter::repeat_n(&room.level, room.members))
    }

    /// Those that wait for a rival first, and else the oldest.
    pub fn listed_rooms(&self) -> Vec<OpenRoom> {
        let mut rooms: Vec<&OpenRoom> = self.rooms.values().collect();
        rooms.sort_by_key(|room| !room.seeks_rival());
        rooms.into_iter().take(LISTED_ROOMS).cloned().collect()
    }

    pub fn liveliest_visit_of(&self, name: &Name) -> Option<(Activity, Name, Arc<Broadcast>)> {
        let own =
            self.visible().filter(|one| one.name.as_str().eq_ignore_ascii_case(name.as_str()));
        let playing = own.filter_map(|one| Some((one, one.activity.as_ref()?)));
        let (one, activity) =
            playing.max_by_key(|(one, at)| (at.is_watchable, at.stake, one.active_at))?;
        Some((activity.clone(), one.name.clone(), one.broadcast.clone()))
    }
}
