//! `sound`: the music and a player's live effects, paced in real time.

use std::time::Duration;

use tokio::time::{MissedTickBehavior, interval};

use crate::{
    screens::Visitor,
    server::{Arcade, CALL_EVERY, Notice, Signal},
    session::{Failure, Inbox, Output},
    sound::Synth,
};

const BLOCKS_A_SECOND: u32 = 25;
/// Sent at once, so that a late packet does not make the player's buffer run dry.
const LEAD_BLOCKS: u32 = 3;

pub async fn stream(
    arcade: &Arcade,
    visitor: Visitor,
    output: &Output,
    inbox: &Inbox,
) -> Result<(), Failure> {
    let speakers = &arcade.notices.speakers;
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
            _ = calls.tick() => arcade.notices.tell_peers(&Notice::Listening(player.id)),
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
