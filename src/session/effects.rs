//! Hands what the screens ask for to the part of the visit that does it.

use std::time::Instant;

use futures_util::{FutureExt, future::BoxFuture};

use super::{
    account::AccountLink,
    attraction::AttractionLink,
    client::{Client, End},
    console::Console,
    destination::Destination,
    friend_link::FriendLink,
    identity::Arrival,
    match_link::MatchLink,
    recorder::Recorder,
    room_link::RoomLink,
    scores::ScoreFollower,
    social::Social,
    world_link::WorldLink,
};
use crate::{
    cabinet::{Level, Work},
    matches::MatchEntrance,
    players::Name,
    referee::{GameId, Replay},
    rooms::{Entrance, JoinError, RoomCode, RoomCommand, party_level},
    screens::{
        AccountEffect, Departure, Effect, FriendEffect, Introduction, News, Opponents,
        ReplayScreen, School, open_cabinet,
    },
    server::{Arcade, Signal, dares},
};

/// The parts of a visit that do I/O for its screens.
pub struct Effects {
    pub recorder: Recorder,
    pub social: Social,
    pub scores: ScoreFollower,
    pub attraction: AttractionLink,
    pub account: AccountLink,
    pub room: RoomLink,
    pub matches: MatchLink,
    pub friends: FriendLink,
    pub world: WorldLink,
}

impl Effects {
    pub fn new(arcade: &Arcade, arrival: &Arrival) -> Self {
        Self {
            recorder: Recorder::default(),
            social: Social::new(arcade, &arrival.visitor.player),
            scores: ScoreFollower::default(),
            attraction: AttractionLink::default(),
            account: AccountLink::default(),
            room: RoomLink::default(),
            matches: MatchLink::default(),
            friends: FriendLink::new(arcade, arrival),
            world: WorldLink::default(),
        }
    }

    /// Opens the first screen.
    pub async fn begin(
        &mut self,
        console: &mut Console,
        client: &mut Client,
        destination: Destination,
    ) -> Result<(), String> {
        // Only the store can have failed so early.
        if console.cx.is_unsaved {
            self.account.recognise_later(console);
        }

        if !matches!(destination, Destination::Usual) {
            return self.go_to(console, client, destination).await;
        }
        if let Some(left_at) = Destination::left_at(&console.arcade, &console.cx.visitor).await {
            // A room may have closed since; then there is the lobby.
            self.go_to(console, client, left_at).await.ok();
        }
        Ok(())
    }

    async fn go_to(
        &mut self,
        console: &mut Console,
        client: &mut Client,
        destination: Destination,
    ) -> Result<(), String> {
        match destination {
            Destination::Usual => {}
            Destination::Cabinet(cabinet) => {
                let usual = console.cx.visitor.profile.usual_level(cabinet.label());
                match usual.filter(Level::is_puzzle) {
                    Some(level) => self.start(console, client, level).await?,
                    None => console.cx.effects.extend(open_cabinet(cabinet, &console.cx)),
                }
            }
            Destination::School(cabinet) => _ = console.open(School::new(cabinet, &console.cx)),
            Destination::Level(level) => self.start(console, client, *level).await?,
            Destination::Opponents(level, clock) => _ = console.open(Opponents::new(*level, clock)),
            Destination::Match(entrance) => self.matches.enter(console, entrance).await?,
            Destination::Room(entrance) => self.enter_room(console, *entrance).await?,
            Destination::Dare(id) => self.answer(console, client, id).await?,
            Destination::Replay(id) => self.replay(console, client, id).await?,
            Destination::Code(code) => self.join(console, &code).await?,
            Destination::Watch(name) => self.social.watch(console, &name).await?,
        }
        Ok(())
    }

    /// Carries out effects, and those that they lead to, until none is left.
    pub async fn settle(&mut self, console: &mut Console, client: &mut Client) {
        while !console.cx.effects.is_empty() {
            for effect in std::mem::take(&mut console.cx.effects) {
                let done = match self.carry_out(console, client, effect) {
                    Some(rest) => rest.await,
                    None => Ok(()),
                };
                if let Err(why) = done {
                    console.apologise(&why);
                }
            }
        }
        let depth = console.screens.depth();
        self.recorder.release_above(depth);
        self.social.release_above(depth);
        self.room.release_above(depth);
        self.matches.release_above(depth);
        self.world.release_above(depth);
    }

    /// Gives what is left to wait for. That is boxed, so that a waiting visit does not carry room
    /// for the largest effect.
    fn carry_out<'a>(
        &'a mut self,
        console: &'a mut Console,
        client: &'a mut Client,
        effect: Effect,
    ) -> Option<BoxFuture<'a, Result<(), String>>> {
        if console.cx.needs_introduction(&effect) {
            let introduction = Introduction::new(Some(effect), &mut console.cx);
            console.open(introduction);
            return None;
        }
        match effect {
            Effect::Open(screen) => console.screens.open(screen),
            Effect::Close => console.screens.close(Departure::ToLobby, &mut console.cx),
            Effect::Quit => client.end = Some(End::Left),
            Effect::Sound(cue) => {
                console.painter.cue = console.painter.cue.max(Some(cue));
                console.arcade.notices.sound(console.player().id, Signal::Cue(cue));
            }
            Effect::Copy(text) => console.painter.copy(&text),
            Effect::Ping => client.ping(&*console.painter.wire),
            Effect::Save(progress) => self.recorder.save(console, progress),
            Effect::LastSave(progress) => self.recorder.save_for_good(console, progress),
            Effect::Discard(save) => self.recorder.discard(console, save),
            Effect::WorkAside(work) => self.recorder.work_aside(console, work),
            Effect::RefetchScores => self.scores.refetch(),
            Effect::RoomCommand(command) => self.room.send(console, command),
            Effect::World(request) => self.world.ask(request),
            Effect::Replay(GameId::NONE) => {
                console.tell("These points are of all their moves, and have no replay.")
            }
            Effect::Start(level) => return Some(self.start(console, client, *level).boxed()),
            Effect::Answer(id) => return Some(self.answer(console, client, Some(id)).boxed()),
            Effect::Work(work) => return Some(self.work(console, client, work).map(Ok).boxed()),
            Effect::Finish(game, log) => {
                return Some(self.recorder.finish(console, game, log).map(Ok).boxed());
            }
            Effect::Replay(id) => return Some(self.replay(console, client, id).boxed()),
            Effect::Watch(name) => {
                return Some(async move { self.social.watch(console, &name).await }.boxed());
            }
            Effect::Join(code) => {
                return Some(async move { self.join(console, &code).await }.boxed());
            }
            Effect::Enter(entrance) => return Some(self.enter_room(console, *entrance).boxed()),
            Effect::RaceBot(level, pace) => {
                return Some(self.race_bot(console, *level, pace).boxed());
            }
            Effect::InviteToParty(name) => {
                return Some(self.invite_to_party(console, name).boxed());
            }
            Effect::Friend(effect) => return Some(self.friends.carry_out(console, effect).boxed()),
            Effect::Match(effect) => return Some(self.matches.carry_out(console, effect).boxed()),
            Effect::Account(effect) => {
                return Some(self.change_account(console, client, effect).map(Ok).boxed());
            }
        }
        None
    }

    async fn work(&mut self, console: &mut Console, client: &mut Client, work: Work) {
        self.recorder.stop_asides();
        let pool = console.arcade.pool.clone();
        let work = pool.run(console.requester(), work);
        if let Some(result) = client.unless_leaving(self.recorder.lock(), work).await {
            console.news(News::Worked(result.flatten()));
        }
    }

    async fn race_bot(
        &mut self,
        console: &mut Console,
        level: Level,
        pace: usize,
    ) -> Result<(), String> {
        self.enter_room(console, Entrance::New(level)).await?;
        self.room.send(console, RoomCommand::Bot(Some(pace)));
        self.room.send(console, RoomCommand::Start);
        Ok(())
    }

    async fn change_account(
        &mut self,
        console: &mut Console,
        client: &mut Client,
        effect: AccountEffect,
    ) {
        if !self.account.carry_out(console, effect).await {
            client.end = Some(End::Deleted);
        }
    }

    async fn start(
        &mut self,
        console: &mut Console,
        client: &mut Client,
        level: Level,
    ) -> Result<(), String> {
        if level.matches.is_some() {
            console.open(Opponents::new(level, None));
            Ok(())
        } else if let Some(game) = level.world {
            self.world.enter(console, level, game).await
        } else if level.room.is_some() {
            self.enter_room(console, Entrance::New(level)).await
        } else {
            self.recorder.start(console, client, level, None).await
        }
    }

    async fn enter_room(
        &mut self,
        console: &mut Console,
        entrance: Entrance,
    ) -> Result<(), String> {
        self.room.enter(console, entrance).await.map_err(|why| why.to_string())
    }

    /// Without an id, the oldest dare.
    async fn answer(
        &mut self,
        console: &mut Console,
        client: &mut Client,
        id: Option<GameId>,
    ) -> Result<(), String> {
        let (level, id) = dares::find_dare(&console.arcade.store, console.player(), id).await?;
        self.recorder.start(console, client, level, Some(id)).await
    }

    /// The party is closed again if the invitation is refused.
    async fn invite_to_party(&mut self, console: &mut Console, name: Name) -> Result<(), String> {
        let entrance = Entrance::New(party_level(&[])?);
        self.enter_room(console, entrance).await?;
        let code = self.room.code().ok_or(JoinError::Finished.to_string())?;
        let invited =
            self.friends.carry_out(console, FriendEffect::Invite(name, code.to_string())).await;
        if invited.is_err() {
            console.cx.ask(Effect::Close);
        }
        invited
    }

    /// A code is a room's, or else an invitation's.
    async fn join(&mut self, console: &mut Console, code: &str) -> Result<(), String> {
        let code: RoomCode = code.parse().map_err(|why: JoinError| why.to_string())?;
        match self.room.enter(console, Entrance::Code(code)).await {
            Err(JoinError::Unknown) => {
                self.matches.enter(console, MatchEntrance::Code(code.to_string())).await
            }
            entered => entered.map_err(|why| why.to_string()),
        }
    }

    async fn replay(
        &mut self,
        console: &mut Console,
        client: &mut Client,
        id: GameId,
    ) -> Result<(), String> {
        let opening =
            console.arcade.replays.open(id, &console.cx.visitor.profile, console.requester());
        let (recording, log) =
            client.unless_leaving(self.recorder.lock(), opening).await.ok_or(Client::STOPPED)??;
        console.open(ReplayScreen::new(Replay::new(log.clone()), recording, Instant::now()));
        let arcade = console.arcade.clone();
        let requester = console.requester();
        let review = async move { arcade.replays.review(log, requester).await };
        self.recorder.tasks.later_if_some(review, move |_, console, review| {
            console.news(News::Reviewed(id, review));
        });
        Ok(())
    }
}
