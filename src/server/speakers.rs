//! The sound streams that are open, and the way from a game to them.

use std::{
    collections::HashMap,
    sync::Mutex,
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};
use tokio::sync::broadcast;

use crate::{
    config::Limit,
    players::PlayerId,
    sound::{Cue, Mixer},
    support::{limits::Gate, sync::lock},
};

const STREAMS_PER_PLAYER: usize = 2;
/// A stream says this often where it is, since its player's game may be on another node.
pub const CALL_EVERY: Duration = Duration::from_secs(1);

/// What a stream is told.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Signal {
    Cue(Cue),
    Mixer(Mixer),
}

pub struct Speakers {
    pub streams: Gate,
    pub streams_by_player: Gate<PlayerId>,
    listening: Mutex<HashMap<PlayerId, broadcast::Sender<Signal>>>,
    /// When each player's stream on another node last called.
    elsewhere: Mutex<HashMap<PlayerId, Instant>>,
}

impl Speakers {
    pub fn new(streams: Limit) -> Self {
        Self {
            streams: Gate::new(streams.count()),
            streams_by_player: Gate::new(STREAMS_PER_PLAYER),
            listening: Mutex::default(),
            elsewhere: Mutex::default(),
        }
    }

    pub fn signal(&self, player: PlayerId, signal: Signal) {
        if let Some(streams) = lock(&self.listening).get(&player) {
            streams.send(signal).ok();
        }
    }

    /// Whether the player has a stream open on another node.
    pub fn listens_elsewhere(&self, player: PlayerId) -> bool {
        lock(&self.elsewhere).get(&player).is_some_and(|called| called.elapsed() < 3 * CALL_EVERY)
    }

    pub fn note_listener_elsewhere(&self, player: PlayerId) {
        let mut elsewhere = lock(&self.elsewhere);
        elsewhere.retain(|_, called| called.elapsed() < 3 * CALL_EVERY);
        elsewhere.insert(player, Instant::now());
    }

    pub fn listen(&self, player: PlayerId) -> broadcast::Receiver<Signal> {
        let mut listening = lock(&self.listening);
        listening.retain(|_, streams| streams.receiver_count() > 0);
        listening.entry(player).or_insert_with(|| broadcast::Sender::new(32)).subscribe()
    }
}
