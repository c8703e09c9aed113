//! Keeps one player's copy of a match up to date. Its bot plays only while somebody is there.

use std::time::Duration;

use futures_util::{FutureExt, Stream, stream};
use jiff::Timestamp;
use tokio::{
    sync::Notify,
    time::{sleep, timeout},
};

use crate::{
    cabinet::{Seat, Strength, Viewer},
    matches::{Act, Match, Pace},
    pool::{Pool, Requester},
    store::{Error, MatchTopic, Matches},
};

/// In case word of a change was lost.
const LONGEST_WAIT: Duration = Duration::from_secs(60);
/// The same where a clock is running, and often enough to keep a quick match looking for a stranger.
const LONGEST_LIVE_WAIT: Duration = Duration::from_secs(4);
const RETRY_AFTER: Duration = Duration::from_secs(1);
/// The store's clock may be a little behind this one, and then the deadline has not come there.
const SHORTEST_WAIT: Duration = Duration::from_millis(20);

/// What following a match needs of the visit that does.
pub struct MatchFollower {
    pub matches: Matches,
    pub pool: Pool,
    pub requester: Requester,
    pub seat: Seat,
    /// The least time that the bot takes over a move, so that the player sees their own land.
    pub bot_pause: Duration,
}

impl MatchFollower {
    /// Each later reading of the match. It ends when the match is gone from the store.
    pub fn follow(self, start: Match) -> impl Stream<Item = Match> + Send + use<> {
        let changes = self.matches.follow(MatchTopic::One(start.id));
        // It may have changed since it was read.
        changes.notify_one();
        stream::unfold((self, changes, start), |(follower, changes, known)| async move {
            let later = follower.next(&changes, &known).await?;
            Some((later.clone(), (follower, changes, later)))
        })
    }

    async fn next(&self, changes: &Notify, known: &Match) -> Option<Match> {
        loop {
            match known.side(known.turn).bot().filter(|_| known.awaits(known.turn)) {
                Some(strength) => {
                    if self.let_bot_move(known, strength).await.is_none() {
                        timeout(RETRY_AFTER, changes.notified()).await.ok();
                    }
                }
                None => _ = timeout(patience(known), changes.notified()).await,
            }
            // The reading below has every change so far.
            changes.notified().now_or_never();
            match self.matches.attend(known.id, self.seat).await {
                Ok(read) if read != *known => return Some(read),
                Ok(_) => {}
                Err(Error::Refused(_)) => return None,
                Err(_) => {
                    sleep(RETRY_AFTER).await;
                    changes.notify_one();
                }
            }
        }
    }

    /// `None` if the pool or the store could not be had, or the match has moved on.
    async fn let_bot_move(&self, known: &Match, strength: Strength) -> Option<()> {
        let position = known.clone();
        let think = move || {
            let mut rng = rand::rng();
            let seen = position.game().ok()?.disguised(Viewer::Seat(position.turn), &mut rng);
            seen.bot_move(strength, &mut rng)
        };
        let (thought, ()) =
            tokio::join!(self.pool.run(self.requester, think), sleep(self.bot_pause));
        let act = Act::moving(known.log.len(), thought.ok()??);
        self.matches.act(known.id, None, act).await.ok().map(drop)
    }
}

/// How long until the match should be read again, if no word of a change comes.
fn patience(known: &Match) -> Duration {
    let is_live = matches!(known.pace, Pace::Live(_)) && !known.is_over();
    let longest = if is_live { LONGEST_LIVE_WAIT } else { LONGEST_WAIT };
    let deadline = known.deadline().filter(|_| !known.is_over());
    let left = deadline
        .map(|deadline| deadline.duration_since(Timestamp::now()).try_into().unwrap_or_default());
    left.unwrap_or(longest).clamp(SHORTEST_WAIT, longest)
}
