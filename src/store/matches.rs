//! The store's matches, and word of their changes. Every answer comes only once it is on disk.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use futures_util::future::join_all;
use jiff::Timestamp;
use tokio::sync::{broadcast, watch};

use super::{
    Error, Reply, Result, Store,
    job::{Operation, Queue},
    operations::{MatchExtent, MatchUpdate, RecordKey, Txn},
};
use crate::{
    cabinet::Seat,
    matches::{Act, Hands, Match, MatchEntrance},
    players::{Code, Player},
    referee::GameId,
    store::operations::{match_lookup, matches, matchmaking},
    support::{metrics::METRICS, sync::lock},
};

const DEADLINES_AT_ONCE: usize = 100;

/// The match that has changed; `None` if it may be any.
pub type ChangedMatch = Option<GameId>;

#[derive(Clone)]
pub struct Matches {
    store: Store,
    followed: Arc<Mutex<HashMap<GameId, watch::Sender<()>>>>,
    own_changes: broadcast::Sender<GameId>,
}

/// To the millisecond, which is all that the store keeps.
fn now() -> Timestamp {
    Timestamp::from_millisecond(Timestamp::now().as_millisecond()).unwrap_or_default()
}

impl Matches {
    pub fn new(store: Store) -> Self {
        Self { store, followed: Arc::default(), own_changes: broadcast::Sender::new(1024) }
    }

    /// Makes, joins or reopens a match, and gives the player's seat in it.
    pub fn enter(
        &self,
        player: &Player,
        entrance: MatchEntrance,
        hands: Hands,
    ) -> impl Reply<(Match, Seat)> + use<> {
        let player = player.clone();
        let queue = Queue::Of(player.id.0);
        let fresh = (GameId::random().of_seat(Seat::First), Code::letters(5).to_ascii_uppercase());
        let asked_at = now();
        let entered = self.store.write(queue, move |txn| {
            matchmaking::enter_match(txn, &player, &entrance, hands, &fresh, asked_at)
        });
        let matches = self.clone();
        to_the_end(async move {
            let (update, seat) = entered.await?;
            Ok((matches.announce(update), seat))
        })
    }

    /// `by` is `None` for the bot. A clock is read now, not when the store gets to it.
    pub fn act(&self, id: GameId, by: Option<&Player>, act: Act) -> impl Reply<Match> + use<> {
        let by = by.cloned();
        let asked_at = now();
        self.update(id, move |txn| matches::act_in_match(txn, id, by.as_ref(), &act, asked_at))
    }

    /// Reads a match for a player who is at it, and ends it if its time is up.
    pub fn attend(&self, id: GameId) -> impl Reply<Match> + use<> {
        let asked_at = now();
        self.update(id, move |txn| matches::attend_match(txn, id, asked_at))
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
        let now = now();
        let mut after: Option<RecordKey> = None;
        loop {
            let list = move |txn: &mut Txn| {
                matches::overdue_matches(txn, after.as_ref(), now, DEADLINES_AT_ONCE)
            };
            let deadlines = self.store.read(Queue::Any, list).await?;
            let Some(last) = deadlines.last().cloned() else { return Ok(()) };
            let meet = |deadline: RecordKey| {
                self.store.write(Queue::Any, move |txn| matches::meet_deadline(txn, &deadline, now))
            };
            // One that fails, such as a newer version's, stays for the next round or another node.
            for update in
                join_all(deadlines.into_iter().map(meet)).await.into_iter().flatten().flatten()
            {
                self.announce(update);
            }
            after = Some(last);
        }
    }

    /// Tells when the match may have changed.
    pub fn follow(&self, id: GameId) -> watch::Receiver<()> {
        let mut followed = lock(&self.followed);
        // Forgetting the unfollowed before each growth keeps the map in proportion to the rest.
        if followed.len() == followed.capacity() {
            followed.retain(|_, followers| !followers.is_closed());
        }
        followed.entry(id).or_default().subscribe()
    }

    /// The matches that this node's own writes change.
    pub fn own_changes(&self) -> broadcast::Receiver<GameId> {
        self.own_changes.subscribe()
    }

    /// Tells the followers on this node.
    pub fn notify(&self, changed: ChangedMatch) {
        let followed = lock(&self.followed);
        let concerned: Vec<&watch::Sender<()>> = match changed {
            Some(id) => followed.get(&id).into_iter().collect(),
            None => followed.values().collect(),
        };
        for followers in concerned {
            followers.send_replace(());
        }
    }

    fn update<F: Operation<MatchUpdate>>(
        &self,
        id: GameId,
        operation: F,
    ) -> impl Reply<Match> + use<F> {
        let updated = self.store.write(Queue::Of(id.0 / 2), operation);
        let matches = self.clone();
        to_the_end(async move { Ok(matches.announce(updated.await?)) })
    }

    fn announce(&self, update: MatchUpdate) -> Match {
        let MatchUpdate { current, has_changed, has_just_ended } = update;
        if has_changed {
            self.notify(Some(current.id));
            self.own_changes.send(current.id).ok();
        }
        if has_just_ended
            && let Some(verdict) = current.verdict().filter(|verdict| !verdict.is_called_off())
        {
            for seat in Seat::BOTH.into_iter().filter(|&seat| current.side(seat).player().is_some())
            {
                METRICS.finished(&current.level.0, verdict.outcome.for_seat(seat).name());
            }
            if current.is_rated()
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
