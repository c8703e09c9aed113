//! A seat in a room, as text.

use std::time::{Duration, Instant};

use futures_util::future::BoxFuture;
use serde_json::Value;
use tokio::time::timeout;

use super::{
    game::{Instruction, Standing, TextGame, follow_to_end},
    party::{self, PartyLine},
    room_member::TextMember,
    room_news::RoomNews,
    visit::TextVisit,
};
use crate::{
    cabinet::{Actor, Entry, Move, Refusal},
    referee::{GameId, Live, Replica},
    rooms::{Entrance, JoinError, Membership, Phase, RoomCommand, RoomView, Trouble},
    support::sync::or_never,
};

/// A room ignores a command that it refuses, so only a timeout tells.
const ANSWER_WITHIN: Duration = Duration::from_secs(2);

pub struct TextRoom {
    visit: TextVisit,
    membership: Membership,
    view: RoomView,
    replica: Option<Replica>,
    /// The game of the member whom the player watches.
    watched: Option<Replica>,
    news: RoomNews,
    has_resigned: bool,
    /// The search for a room that has gone out of reach, as when it moves to another node.
    returning: Option<BoxFuture<'static, Result<Membership, JoinError>>>,
}

impl TextRoom {
    pub async fn enter(visit: &TextVisit, entrance: Entrance) -> Result<Self, JoinError> {
        let mut membership =
            visit.arcade.enter_room(entrance, &visit.player, visit.address).await?;
        let view =
            membership.views.wait_for(Option::is_some).await.ok().and_then(|view| view.clone());
        let view = view.ok_or(JoinError::Finished)?;
        // A guest needs their code to get their seat back.
        drop(visit.arcade.store.arrive(&visit.player));
        let circle = visit.arcade.circle(&visit.player).await;
        let opening = if view.state.seeks_rival() {
            party::others_waiting(visit, &circle)
        } else {
            Vec::new()
        };
        let mut game = Self {
            visit: visit.clone(),
            membership,
            view,
            replica: None,
            watched: None,
            news: RoomNews::new(visit.player.id, circle, opening),
            has_resigned: false,
            returning: None,
        };
        game.update().await;
        Ok(game)
    }

    async fn update(&mut self) {
        if let Some(view) = self.membership.views.borrow_and_update().clone() {
            self.view = view;
        }
        follow_to_end(&mut self.replica, self.view.board.as_ref()).await;
        follow_to_end(&mut self.watched, self.view.watched.as_ref()).await;
        // So that the others do not wait for somebody who cannot play.
        if self.view.level.is_real_time
            && self.member().is_playing()
            && self.view.state.party.is_some()
        {
            self.membership.send(RoomCommand::GiveUp);
        }
    }

    fn member(&self) -> TextMember<'_> {
        TextMember {
            view: &self.view,
            player: self.visit.player.id,
            replica: self.replica.as_ref(),
            watched: self.watched.as_ref(),
            has_resigned: self.has_resigned,
        }
    }

    /// Can be cancelled.
    async fn next_view(&mut self) -> Result<(), &'static str> {
        if self.returning.is_none() {
            if self.membership.views.changed().await.is_ok() {
                return Ok(());
            }
            let trouble =
                self.membership.views.borrow().as_ref().and_then(|view| view.state.trouble);
            if trouble != Some(Trouble::Unreachable) {
                return Err("The room has closed, or a newer connection has your seat.");
            }
            let TextVisit { arcade, player, address, .. } = &self.visit;
            self.returning = Some(Box::pin(arcade.rooms.return_to(
                self.view.state.code,
                player.clone(),
                *address,
                &self.membership,
            )));
        }
        let found = or_never(self.returning.as_mut()).await;
        self.returning = None;
        self.membership =
            found.map_err(|_| "The room's server has stopped, so the room has closed.")?;
        Ok(())
    }

    /// The room's own checks, made first so that a refusal can say why.
    fn check(&self, what: &Move) -> Result<(), Refusal> {
        let Some(replica) =
            self.replica.as_ref().filter(|_| self.view.state.phase == Phase::Playing)
        else {
            return Err(Refusal::new("The game has not begun."));
        };
        if self.member().is_frozen() {
            return Err(Refusal::new("You are frozen for a few seconds."));
        }
        if self.visit.is_program() && self.view.state.is_rated() {
            return Err(Refusal::new("A program cannot play in a rated race."));
        }
        let entry = Entry {
            at: replica.live.clock.read(Instant::now()),
            by: Actor::Seat(self.member().side()),
            what: what.clone(),
        };
        replica.game.copy().apply(&entry).map(drop)
    }

    /// Sends one of a party's commands, and waits for it to show.
    async fn arrange(&mut self, command: RoomCommand) -> Result<(), Refusal> {
        let player = self.visit.player.id;
        let before = self.view.state.clone();
        let latest = before.remarks().last().map_or(0, |remark| remark.number);
        let is_shown = |view: &RoomView| {
            let state = &view.state;
            let Some((own, party)) = state.seat_of(player).zip(state.party.as_ref()) else {
                return false;
            };
            match &command {
                RoomCommand::Ready(is_ready) => {
                    own.is_ready == *is_ready || !state.phase.is_between_rounds()
                }
                RoomCommand::Pick(level) => party.next == *level,
                RoomCommand::List(is_listed) => party.is_listed == *is_listed,
                RoomCommand::Watch(number) => own.watching == *number,
                RoomCommand::GiveUp => !own.is_playing(),
                RoomCommand::Cheer(_) | RoomCommand::Ping(_) => party
                    .remarks
                    .iter()
                    .any(|remark| remark.from == player && remark.number > latest),
                _ => *state != before,
            }
        };
        self.send(command.clone(), is_shown).await
    }

    /// Sends a command, and waits for a view that shows it.
    async fn send(
        &mut self,
        command: RoomCommand,
        is_shown: impl Fn(&RoomView) -> bool,
    ) -> Result<(), Refusal> {
        if !self.membership.send(command) {
            return Err(Refusal::new("The room is busy or out of reach. Try again."));
        }
        let shown = self.membership.views.wait_for(|view| view.as_ref().is_some_and(&is_shown));
        let was_shown = timeout(ANSWER_WITHIN, shown).await.is_ok_and(|view| view.is_ok());
        self.update().await;
        if was_shown { Ok(()) } else { Err(Refusal::new("The room did not take that.")) }
    }
}

impl TextGame for TextRoom {
    const WORDS: &[(&str, &str)] = &[
        ("start", "begin, if you are the host"),
        ("bot", "add the bot to a race, or change its pace"),
    ];
    const PHRASES: &[(&str, &str)] = party::HELP;

    fn standing(&self) -> Standing<'_> {
        self.member().standing()
    }

    async fn take_phrase(&mut self, words: &[&str]) -> Option<Result<String, Refusal>> {
        let game = self.replica.as_ref().map(|replica| &*replica.game);
        let line = self.member().words().read(words, game)?;
        Some(match line {
            Ok(PartyLine::Command(command)) => self.arrange(command).await.map(|()| String::new()),
            Ok(PartyLine::Answer(answer)) => Ok(answer),
            Err(refusal) => Err(refusal),
        })
    }

    fn take_news(&mut self) -> Vec<String> {
        let game = self.replica.as_ref().map(|replica| &*replica.game);
        self.news.take(&self.view, game)
    }

    fn party(&self) -> Option<Value> {
        Some(self.member().words().json())
    }

    fn is_finished(&self) -> bool {
        self.member().status().is_over() && self.watched.is_none()
    }

    fn stored_game(&self) -> Option<GameId> {
        self.view.stored_result(self.visit.player.id)
    }

    fn live(&self, _earlier: Option<&Live>) -> Option<Live> {
        self.view.board.clone()
    }

    async fn obey(&mut self, instruction: Instruction) -> Result<(), Refusal> {
        let state = self.view.state.clone();
        let may_start = state.host == Some(self.visit.player.id) || state.needs_consent();
        match instruction {
            Instruction::Move(what) => {
                self.check(&what)?;
                let length = self.view.board.as_ref().map(Live::length);
                let command = if self.visit.is_program() {
                    RoomCommand::MoveByProgram(what)
                } else {
                    RoomCommand::Move(what)
                };
                let is_longer = |view: &RoomView| view.board.as_ref().map(Live::length) > length;
                self.send(command, is_longer).await
            }
            Instruction::Chance(_) => Err(Refusal::new("That is not your move to make.")),
            Instruction::Resign
                if self.view.level.matches.is_some() && self.member().is_playing() =>
            {
                self.arrange(RoomCommand::GiveUp).await
            }
            // The rival may have given up a moment before.
            Instruction::Resign
                if self.member().own_seat().is_some_and(|own| own.pairing.is_some()) =>
            {
                Err(Refusal::new("Your match is not under way. Type quit to leave the room."))
            }
            Instruction::Resign => {
                self.has_resigned = self.membership.send(RoomCommand::Leave);
                Ok(())
            }
            Instruction::Word("bot")
                if !self.view.has_place_for_bot() || !state.phase.is_between_rounds() =>
            {
                Err(Refusal::new("The bot joins only somebody who is waiting without a rival."))
            }
            Instruction::Word("bot") => {
                let pace = self.view.next_bot_pace();

                self.send(RoomCommand::Bot(pace), |view| view.state.bot != state.bot).await
            }
            _ if !state.phase.is_between_rounds() => {
                Err(Refusal::new("This game is still being played."))
            }
            _ if !may_start => {
                Err(Refusal::new("Only the host can start. Type ready when you are."))
            }
            _ if self.view.lacks_rival() => {
                Err(Refusal::new("A race needs a second racer, or the bot."))
            }
            Instruction::New | Instruction::Word(_) => {
                self.send(RoomCommand::Start, |view| view.state != state).await
            }
        }
    }

    async fn changed(&mut self) -> Result<(), String> {
        if self.has_resigned {
            return Err("You have left the room.".into());
        }
        // If catching up with a log was cancelled, finish that first.
        if self.replica.iter().chain(&self.watched).all(|replica| replica.wake_at().is_none()) {
            self.next_view().await?;
        }
        self.update().await;
        Ok(())
    }
}
