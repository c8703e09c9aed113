//! A game as others follow it: its log so far, and a copy that keeps up with that log.

use std::{
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};

use super::{
    clock::Clock, play::Play, record::GameId, replay::MOVES_AT_ONCE, scoreboard::Scoreboard,
};
use crate::{
    cabinet::{Actor, Entry, Game, Level, LevelId, Move, Scene},
    games::catalogue,
    sound::Cue,
    support::sync::lock,
};

/// Only ever grows, so that each follower can read on at its own pace and hold nobody up.
#[derive(Clone, Default)]
struct SharedLog(Arc<Mutex<Vec<Entry>>>);

/// A game as it stands, cheap to copy for each follower.
#[derive(Clone)]
pub struct Live {
    pub id: GameId,
    pub level: Arc<Level>,
    pub clock: Clock,
    pub is_paused: bool,
    pub cursor: Option<u16>,
    pub revealed_at: Option<Instant>,
    /// Only a match has one.
    pub scoreboard: Option<Arc<Scoreboard>>,
    /// What the player is called now. Only their own node knows.
    pub player_name: Option<String>,
    log: SharedLog,
    length: usize,
    rewinds: u32,
}

impl SharedLog {
    /// Adds the entries that it does not have yet.
    fn catch_up(&self, whole: &[Entry]) {
        let mut entries = lock(&self.0);
        let known = entries.len();
        entries.extend_from_slice(whole.get(known..).unwrap_or_default());
    }
}

impl Live {
    /// `earlier` is the last one made, whose log this goes on with if it is of the same game.
    pub fn of(play: &Play, revealed_at: Option<Instant>, earlier: Option<&Self>) -> Self {
        let goes_on = |earlier: &&Self| earlier.id == play.id && earlier.rewinds == play.rewinds;
        let (level, log) = match earlier.filter(goes_on) {
            Some(earlier) => (earlier.level.clone(), earlier.log.clone()),
            None => (play.level.clone(), SharedLog::default()),
        };
        log.catch_up(&play.log);
        let id = play.id;
        let clock = play.clock;
        let cursor = play.game.cursor();
        Self {
            id,
            level,
            clock,
            is_paused: play.paused,
            cursor,
            revealed_at,
            scoreboard: None,
            player_name: None,
            log,
            length: play.log.len(),
            rewinds: play.rewinds,
        }
    }

    /// A match comes from the store, so its secrets are safe to show as soon as it is over.
    pub fn of_match(
        id: GameId,
        level: &Level,
        entries: &[Entry],
        scoreboard: Scoreboard,
        earlier: Option<&Self>,
    ) -> Self {
        let earlier = earlier.filter(|earlier| earlier.id == id);
        let log = earlier.map(|earlier| earlier.log.clone()).unwrap_or_default();
        log.catch_up(entries);
        let ended_at = earlier.and_then(|earlier| earlier.revealed_at).unwrap_or_else(Instant::now);
        Self {
            id,
            level: Arc::new(level.clone()),
            clock: Clock::stopped_at(entries.last().map_or(Duration::ZERO, |entry| entry.at)),
            is_paused: false,
            cursor: None,
            revealed_at: scoreboard.verdict.is_some().then_some(ended_at),
            scoreboard: Some(Arc::new(scoreboard)),
            player_name: None,
            log,
            length: entries.len(),
            rewinds: 0,
        }
    }

    pub fn has_verdict(&self) -> bool {
        self.scoreboard.as_ref().is_some_and(|scoreboard| scoreboard.verdict.is_some())
    }

    /// How many moves its log has.
    pub fn length(&self) -> usize {
        self.length
    }

    /// A board that another node has taken up keeps its id, but may have lost its last moves.
    fn follows(&self, earlier: &Self) -> bool {
        Arc::ptr_eq(&self.log.0, &earlier.log.0) && self.length >= earlier.length
    }

    pub fn played_by(self, name: &str) -> Self {
        Self { player_name: Some(name.into()), ..self }
    }

    pub fn pointing(&self, cursor: Option<u16>) -> Self {
        Self { cursor, ..self.clone() }
    }
}

/// A game for another node: all of it at first, and then what has changed.
#[derive(Serialize, Deserialize)]
pub struct Dispatch {
    id: GameId,
    level: LevelId,
    clock: Clock,
    is_paused: bool,
    cursor: Option<u16>,
    #[serde(with = "crate::support::moment::optional")]
    revealed_at: Option<Instant>,
    /// How many entries the dispatches before this one had; `None` if it is the first.
    after: Option<usize>,
    entries: Vec<(u64, Move)>,
    /// Of each entry in a match. In a game for one, the kind of a move tells.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    authors: Vec<Actor>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    scoreboard: Option<Scoreboard>,
}

impl Dispatch {
    /// `sent` is what the last dispatch was made of.
    pub fn of(live: &Live, sent: Option<&Live>) -> Self {
        let after = sent.filter(|sent| live.follows(sent)).map(|sent| sent.length);
        let log = lock(&live.log.0);
        let entries = log.get(after.unwrap_or(0)..live.length).unwrap_or_default();
        let scoreboard = live.scoreboard.as_deref().cloned();
        let signed = if scoreboard.is_some() { entries } else { &[] };
        let authors = signed.iter().map(|entry| entry.by).collect();
        let entries =
            entries.iter().map(|entry| (entry.at.as_millis() as u64, entry.what.clone())).collect();
        let Live { id, clock, is_paused, cursor, revealed_at, .. } = *live;
        Self {
            id,
            level: live.level.id.clone(),
            clock,
            is_paused,
            cursor,
            revealed_at,
            after,
            entries,
            authors,
            scoreboard,
        }
    }

    /// `earlier` is what the last dispatch gave. `None` if this one does not go on from that.
    pub fn open(self, earlier: Option<&Live>) -> Option<Live> {
        /// Each dispatch takes its own time on the way, which must not make the clock stutter.
        const JITTER: Duration = Duration::from_millis(100);
        let Self { id, mut clock, is_paused, cursor, revealed_at, .. } = self;
        let (level, log) = match self.after {
            None => (Arc::new(catalogue::level(&self.level)?), SharedLog::default()),
            Some(after) => {
                let earlier =
                    earlier.filter(|earlier| (earlier.id, earlier.length) == (id, after))?;
                let now = Instant::now();
                if clock.runs()
                    && earlier.clock.runs()
                    && clock.read(now).abs_diff(earlier.clock.read(now)) < JITTER
                {
                    clock = earlier.clock;
                }
                (earlier.level.clone(), earlier.log.clone())
            }
        };
        let length = self.after.unwrap_or(0) + self.entries.len();
        let authors = self.authors.into_iter().chain(std::iter::repeat(Actor::PLAYER));
        let entry = |((at, what), by)| Entry { at: Duration::from_millis(at), by, what };
        lock(&log.0).extend(self.entries.into_iter().zip(authors).map(entry));
        let scoreboard = self.scoreboard.map(Arc::new);
        Some(Live {
            id,
            level,
            clock,
            is_paused,
            cursor,
            revealed_at,
            scoreboard,
            player_name: None,
            log,
            length,
            rewinds: 0,
        })
    }
}

impl PartialEq for Live {
    fn eq(&self, other: &Self) -> bool {
        let key = |live: &Self| {
            (live.id, live.length, live.clock, live.is_paused, live.cursor, live.revealed_at)
        };
        key(self) == key(other)
            && self.scoreboard == other.scoreboard
            && self.player_name == other.player_name
            && self.follows(other)
    }
}

/// A follower's own copy of a game, with a view of its own.
pub struct Replica {
    pub live: Live,
    pub game: Box<dyn Game>,
    applied: usize,
    followed_at: Instant,
    moved_at: Option<Instant>,
}

impl Replica {
    /// Brings a copy up to date, or starts one afresh if the game is another.
    pub fn follow(replica: &mut Option<Self>, live: Option<&Live>, now: Instant) -> Option<Cue> {
        replica.take_if(|replica| live.is_none_or(|live| !live.follows(&replica.live)));
        let live = live?;
        let was_level = replica.as_ref().is_some_and(|replica| replica.wake_at().is_none());
        let replica = replica.get_or_insert_with(|| Self {
            live: live.clone(),
            game: (live.level.start)(),
            applied: 0,
            followed_at: now,
            moved_at: None,
        });
        let end = live.length.min(replica.applied + MOVES_AT_ONCE);
        let unseen = lock(&live.log.0).get(replica.applied..end).unwrap_or_default().to_vec();
        replica.live = live.clone();
        replica.applied = end;
        replica.followed_at = now;
        if was_level && !unseen.is_empty() {
            replica.moved_at = Some(now);
        }
        let cue = unseen.iter().filter_map(|entry| replica.game.redo(entry).ok()?).max();
        cue.filter(|_| was_level)
    }

    /// A long log is followed a part at a time. This is when to follow it again, if it is behind.
    pub fn wake_at(&self) -> Option<Instant> {
        (self.applied < self.live.length).then(|| self.followed_at + Duration::from_millis(1))
    }

    pub fn scene(&self, now: Instant) -> Scene {
        Scene {
            clock: self.live.clock.read(now),
            clock_runs: self.live.clock.runs(),
            since_move: self.moved_at.map_or(Duration::MAX, |then| now - then),
            revealed: self.live.revealed_at.map(|then| now - then),
            ..Scene::default()
        }
    }
}
