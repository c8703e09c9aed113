//! `sound`: the music and a player's live effects, paced in real time.

use std::{
    collections::HashMap,
    sync::Mutex,
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};
use tokio::{
    sync::broadcast,
    time::{MissedTickBehavior, interval},
};

use crate::{
    config::Limit,
    players::PlayerId,
    screens::Visitor,
    server::{Arcade, Notice},
    session::{Failure, Inbox, Output},
    sound::{Cue, Mixer, Synth},
    support::{limits::Gate, sync::lock},
};

const BLOCKS_A_SECOND: u32 = 25;
/// Sent at once, so that a late packet does not make the player's buffer run dry.
const LEAD_BLOCKS: u32 = 3;
const STREAMS_PER_PLAYER: usize = 2;
/// A stream says this often where it is, since its player's game may be on another node.
const CALL_EVERY: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Signal {
    Cue(Cue),
    Mixer(Mixer),
}

pub struct Speakers {
    streams: Gate,
    streams_by_player: Gate<PlayerId>,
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
        _ = lock(&self.listening).get(&player).map(|streams| streams.send(signal));
    }

    pub fn note_listener_elsewhere(&self, player: PlayerId) {
        let mut elsewhere = lock(&self.elsewhere);
        elsewhere.retain(|_, called| called.elapsed() < 3 * CALL_EVERY);
        elsewhere.insert(player, Instant::now());
    }

    fn listen(&self, player: PlayerId) -> broadcast::Receiver<Signal> {
        let mut listening = lock(&self.listening);
        listening.retain(|_, streams| streams.receiver_count() > 0);
        listening.entry(player).or_insert_with(|| broadcast::Sender::new(32)).subscribe()
    }
}

impl Arcade {
    pub fn sound(&self, player: PlayerId, signal: Signal) {
        self.speakers.signal(player, signal);
        if lock(&self.speakers.elsewhere)
            .get(&player)
            .is_some_and(|called| called.elapsed() < 3 * CALL_EVERY)
        {
            self.tell_peers(&Notice::Sound(player, signal));
        }
    }
}

pub async fn stream(
    arcade: &Arcade,
    visitor: Visitor,
    output: &Output,
    inbox: &Inbox,
) -> Result<(), Failure> {
    let speakers = &arcade.speakers;
    let player = &visitor.player;
    let refuse = |why: &str| Failure::Failed(why.into());
    let _own = (speakers.streams_by_player.enter_as(player.id))
        .ok_or_else(|| refuse("you have two sound streams already; close one"))?;
    let _any = speakers
        .streams
        .enter()
        .ok_or_else(|| refuse("all sound streams are taken; try again later"))?;
    if visitor.is_guest {
        output.complain("a guest gets the music only; for your game's effects, use your key or sign-in code").await;
    }
    let mut signals = speakers.listen(player.id);
    let mut synth = Synth::new(player.settings.mixer());
    let block = Synth::RATE / BLOCKS_A_SECOND;
    output.bytes([Synth::header(), synth.render(LEAD_BLOCKS * block)].concat()).await?;
    let mut pace = interval(Duration::from_secs(1) / BLOCKS_A_SECOND);
    pace.set_missed_tick_behavior(MissedTickBehavior::Burst);
    let mut calls = interval(CALL_EVERY);
    loop {
        tokio::select! {
            _ = calls.tick() => arcade.tell_peers(&Notice::Listening(player.id)),
            () = inbox.closed() => return Ok(()),
            () = arcade.closing.cancelled() => return Ok(()),
            signal = signals.recv() => match signal {
                Ok(Signal::Cue(cue)) => synth.play(cue),
                Ok(Signal::Mixer(mixer)) => synth.mixer = mixer,
                Err(_) => {}
            },
            _ = pace.tick() => output.bytes(synth.render(block)).await?,
        }
    }
}
