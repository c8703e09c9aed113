//! A game as others follow it: its log so far, and a copy that keeps up with that log.

use std::{
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use super::{Clock, GameId, Play};
use crate::{
    games::{Entry, Game, Level, Scene},
    sound::Cue,
    sync::lock,
};

/// Only ever grows, so that each follower can read on at its own pace and hold nobody up.
#[derive(Clone, Default)]
struct SharedLog(Arc<Mutex<Vec<Entry>>>);

#[derive(Clone)]
pub struct Live {
    pub id: GameId,
    pub level: Arc<Level>,
    pub clock: Clock,
    pub is_paused: bool,
    pub cursor: Option<u16>,
    pub revealed_at: Option<Instant>,
    log: SharedLog,
    length: usize,
}

impl Live {
    /// `earlier` is the last one made, whose log this goes on with if it is of the same game.
    pub fn of(play: &Play, revealed_at: Option<Instant>, earlier: Option<&Self>) -> Self {
        let (level, log) = match earlier.filter(|earlier| earlier.id == play.id) {
            Some(earlier) => (earlier.level.clone(), earlier.log.clone()),
            None => (Arc::new(play.level.clone()), SharedLog::default()),
        };
        {
            let mut entries = lock(&log.0);
            let known = entries.len();
            entries.extend_from_slice(play.log.get(known..).unwrap_or_default());
        }
        let (id, clock, cursor) = (play.id, play.clock, play.game.cursor());
        Self {
            id,
            level,
            clock,
            is_paused: play.paused,
            cursor,
            revealed_at,
            log,
            length: play.log.len(),
        }
    }

    pub fn pointing(&self, cursor: Option<u16>) -> Self {
        Self { cursor, ..self.clone() }
    }
}

impl PartialEq for Live {
    fn eq(&self, other: &Self) -> bool {
        let key = |live: &Self| {
            (live.id, live.length, live.clock, live.is_paused, live.cursor, live.revealed_at)
        };
        key(self) == key(other)
    }
}

pub struct Replica {
    pub live: Live,
    pub game: Box<dyn Game>,
    moved_at: Option<Instant>,
}

impl Replica {
    /// Brings a copy up to date, or starts one afresh if the game is another.
    pub fn follow(replica: &mut Option<Self>, live: Option<&Live>, now: Instant) -> Option<Cue> {
        replica.take_if(|replica| live.is_none_or(|live| live.id != replica.live.id));
        let (live, is_new) = (live?, replica.is_none());
        let replica = replica.get_or_insert_with(|| Self {
            live: Live { length: 0, ..live.clone() },
            game: (live.level.start)(),
            moved_at: None,
        });
        let unseen =
            lock(&live.log.0).get(replica.live.length..live.length).unwrap_or_default().to_vec();
        replica.live = live.clone();
        replica.moved_at = if is_new || unseen.is_empty() { replica.moved_at } else { Some(now) };
        let cue = unseen.iter().filter_map(|entry| replica.game.apply(&entry.what).ok()?).max();
        cue.filter(|_| !is_new)
    }

    pub fn scene(&self, now: Instant) -> Scene {
        Scene {
            clock: self.live.clock.read(now),
            clock_runs: self.live.clock.runs(),
            since_move: self.moved_at.map_or(Duration::MAX, |then| now - then),
            revealed: self.live.revealed_at.map(|then| now - then),
            spectating: false,
        }
    }
}
