//! The store's matches, and word of their changes. Every answer comes only once it is on disk.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, Weak},
};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use tokio::sync::{Notify, broadcast};

use super::{
    Result,
    error::{Error, Reply},
    handle::Store,
    job::{Operation, Queue, Urgency},
    operations::{MatchExtent, MatchUpdate, RecordKey, Txn, match_lookup, matches, matchmaking},
};
use crate::{
    cabinet::Seat,
    matches::{Act, Match, MatchEntrance, MatchTime, PlayedBy, Side, why_unrated},
    players::{Code, Player, PlayerId},
    referee::GameId,
    support::{metrics::METRICS, sync::lock},
};

const DEADLINES_AT_ONCE: usize = 100;

/// A match that has changed, and its players.
#[derive(Clone, Serialize, Deserialize)]
pub struct ChangedMatch(GameId, Vec<PlayerId>);

/// What a visit can follow.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum MatchTopic {
    One(GameId),
    AllOf(PlayerId),
}

#[derive(Clone)]
pub struct Matches {
    store: Store,
    followed: Arc<Mutex<HashMap<MatchTopic, Vec<Weak<Notify>>>>>,
    own_changes: broadcast::Sender<ChangedMatch>,
    /// See [`MatchTime::steady_since`].
    steady_since: Arc<Mutex<Timestamp>>,
}

impl Matches {
    pub fn new(store: Store) -> Self {
        Self {
            store,
            followed: Arc::default(),
            own_changes: broadcast::Sender::new(1024),
            steady_since: Arc::new(Mutex::new(Timestamp::now())),
        }
    }

    /// Makes, joins or reopens a match, and gives the player's seat in it.
    pub fn enter(
        &self,
        player: &Player,
        entrance: MatchEntrance,
        played_by: PlayedBy,
    ) -> impl Reply<(Match, Seat)> + use<> {
        let player = player.clone();
        let queue = Queue::Of(player.id.0);
        let fresh = (GameId::random().of_seat(Seat::First), Code::letters(5).to_ascii_uppercase());
        let time = self.time();
        let entered = self.store.write(queue, move |txn| {
            matchmaking::enter_match(txn, &player, &entrance, played_by, &fresh, time)
        });
        let own = self.clone();
        to_the_end(async move {
            let (update, seat) = own.noting_outage(entered.await)?;
            Ok((own.announce(update), seat))
        })
    }

    /// `by` is `None` for the bot. A clock is read now, not when the store gets to it.
    pub fn act(&self, id: GameId, by: Option<&Player>, act: Act) -> impl Reply<Match> + use<> {
        let by = by.cloned();
        let time = self.time();
        let urgency = if by.is_some() { Urgency::Write } else { Urgency::UnhurriedWrite };
        self.update(id, urgency, move |txn| matches::act_in_match(txn, id, by.as_ref(), &act, time))
    }

    /// Reads a match for the player who is at this seat, and ends it if its time is up.
    pub fn attend(&self, id: GameId, seat: Seat) -> impl Reply<Match> + use<> {
        let time = self.time();
        self.update(id, Urgency::WriteIfChanged, move |txn| {
            matches::refresh_match(txn, id, Some(seat), time)
        })
    }

    /// With the player's seat in each; those that wait for the player first.
    pub fn list(
        &self,
        player: &Player,
        extent: MatchExtent,
    ) -> impl Reply<Vec<(Match, Seat)>> + use<> {
        let player = player.clone();
        self.store.read(Queue::Of(player.id.0), move |txn| {
            match_lookup::list_matches(txn, &player, extent)
        })
    }

    /// Ends the matches whose time is up, and forgets those that were called off long ago.
    pub async fn meet_deadlines(&self) -> Result<()> {
        let began_at = Timestamp::now();
        let mut after: Option<RecordKey> = None;
        loop {
            let list = move |txn: &mut Txn| {
                matches::overdue_matches(txn, after.as_ref(), began_at, DEADLINES_AT_ONCE)
            };
            let deadlines = self.noting_outage(self.store.read(Queue::Any, list).await)?;
            let Some(last) = deadlines.last().cloned() else { return Ok(()) };
            // One at a time, so that a player's ratings are in the order of their dates.
            for deadline in deadlines {
                let time = self.time();
                let met = self
                    .store
                    .write(Queue::Any, move |txn| matches::meet_deadline(txn, &deadline, time))
                    .await;
                // One that fails, such as a newer version's, stays for the next round or another node.
                if let Ok(Some(update)) = self.noting_outage(met) {
                    self.announce(update);
                }
            }
            after = Some(last);
        }
    }

    /// Is notified when that may have changed. Every visit has one, so it is no `watch` channel,
    /// which takes six times the memory.
    pub fn follow(&self, topic: MatchTopic) -> Arc<Notify> {
        let is_alive = |follower: &Weak<Notify>| follower.strong_count() > 0;
        let mut followed = lock(&self.followed);
        // Forgetting the unfollowed before each growth keeps the map in proportion to the rest.
        if followed.len() == followed.capacity() {
            followed.retain(|_, followers| followers.iter().any(is_alive));
            let kept = followed.len();
            followed.reserve(kept);
        }
        let follower = Arc::default();
        let followers = followed.entry(topic).or_default();
        followers.retain(is_alive);
        followers.push(Arc::downgrade(&follower));
        follower
    }

    /// The matches that this node's own writes change.
    pub fn own_changes(&self) -> broadcast::Receiver<ChangedMatch> {
        self.own_changes.subscribe()
    }

    /// Tells the followers on this node; with `None`, those of every match.
    pub fn notify(&self, changed: Option<&ChangedMatch>) {
        let followed = lock(&self.followed);
        let topics: Vec<MatchTopic> = match changed {
            Some(ChangedMatch(id, players)) => players
                .iter()
                .copied()
                .map(MatchTopic::AllOf)
                .chain([MatchTopic::One(*id)])
                .collect(),
            None => followed
                .keys()
                .copied()
                .filter(|topic| matches!(topic, MatchTopic::One(_)))
                .collect(),
        };
        let followers = topics.iter().filter_map(|topic| followed.get(topic)).flatten();
        for follower in followers.filter_map(Weak::upgrade) {
            follower.notify_one();
        }
    }

    /// To the millisecond, which is all that the store keeps.
    fn time(&self) -> MatchTime {
        let now =
            Timestamp::from_millisecond(Timestamp::now().as_millisecond()).unwrap_or_default();
        MatchTime { now, steady_since: now.min(*lock(&self.steady_since)) }
    }

    fn noting_outage<T>(&self, answer: Result<T>) -> Result<T> {
        if matches!(answer, Err(Error::Unavailable(_))) {
            *lock(&self.steady_since) = Timestamp::now();
        }
        answer
    }

    fn update<F: Operation<MatchUpdate>>(
        &self,
        id: GameId,
        urgency: Urgency,
        operation: F,
    ) -> impl Reply<Match> + use<F> {
        let updated = self.store.engine.run(Queue::Of(id.0), urgency, operation);
        let own = self.clone();
        to_the_end(async move { Ok(own.announce(own.noting_outage(updated.await)?)) })
    }

    fn announce(&self, update: MatchUpdate) -> Match {
        let MatchUpdate { current, has_changed, has_just_ended } = update;
        if has_changed {
            let changed =
                ChangedMatch(current.id, current.sides.iter().filter_map(Side::player).collect());
            self.notify(Some(&changed));
            self.own_changes.send(changed).ok();
        }
        if has_just_ended
            && let Some(verdict) = current.verdict().filter(|verdict| !verdict.is_called_off())
        {
            for seat in Seat::BOTH.into_iter().filter(|&seat| current.side(seat).player().is_some())
            {
                METRICS.finished(&current.level.0, verdict.outcome.for_seat(seat).name());
            }
            if why_unrated(&current).is_none()
                && let Ok(level) = current.known_level()
            {
                self.store.announce_boards(Some(
                    level.leaderboards.into_iter().map(|board| board.id).collect(),
                ));
            }
        }
        current
    }
}

/// In a task of its own, so that the opponent hears of a move even if its player leaves at once.
fn to_the_end<T: Send + 'static>(reply: impl Reply<T>) -> impl Reply<T> {
    let task = tokio::spawn(reply);
    async { task.await.unwrap_or_else(|error| Err(Error::Unavailable(error.to_string()))) }
}
