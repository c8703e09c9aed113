//! A seat in a race or at a co-op board, as text.

use std::time::{Duration, Instant};

use futures_util::future::BoxFuture;
use tokio::time::timeout;

use super::{
    game::{Instruction, ShownGame, Standing, TextGame, follow_to_end, outcome_in_words},
    visit::TextVisit,
};
use crate::{
    cabinet::{Actor, Entry, Move, Outcome, Refusal, Status, Viewer},
    referee::{Live, Replica},
    rooms::{
        BOT_PACES, Entrance, JoinError, MemberView, Membership, Phase, RoomCommand, RoomView,
        Trouble,
    },
    support::sync::or_never,
    ui::format,
};

/// A room says nothing about a command that it does not take.
const ANSWER_WITHIN: Duration = Duration::from_secs(2);

pub struct TextRoom {
    visit: TextVisit,
    membership: Membership,
    view: RoomView,
    replica: Option<Replica>,
    has_resigned: bool,
    /// The search for a room that has gone out of reach, as when it moves to another node.
    returning: Option<BoxFuture<'static, Result<Membership, JoinError>>>,
}

impl TextRoom {
    pub async fn enter(visit: &TextVisit, entrance: Entrance) -> Result<Self, JoinError> {
        let mut membership =
            visit.arcade.rooms.enter(entrance, visit.player.clone(), visit.address).await?;
        let view =
            membership.views.wait_for(Option::is_some).await.ok().and_then(|view| view.clone());
        let view = view.ok_or(JoinError::Finished)?;
        // A guest needs their code to get their seat back.
        drop(visit.arcade.store.arrive(&visit.player));
        let mut game = Self {
            visit: visit.clone(),
            membership,
            view,
            replica: None,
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

    fn own_seat(&self) -> Option<&MemberView> {
        self.view.state.seats.iter().find(|seat| seat.player == Some(self.visit.player.id))
    }

    fn status(&self) -> Status {
        let state = &self.view.state;
        let is_race = self.view.level.is_race();
        match (self.own_seat(), &self.replica) {
            _ if self.has_resigned => Status::Over(Outcome::Abandoned),
            (Some(own), Some(_)) if is_race && (state.phase == Phase::Over || !own.is_racing()) => {
                Status::Over(state.outcome_of_race(own))
            }
            (_, Some(replica)) => replica.game.status(),
            (_, None) => Status::Ready,
        }
    }

    fn is_frozen(&self) -> bool {
        self.own_seat().is_some_and(|own| own.frozen_until.is_some())
    }

    fn situation(&self) -> String {
        let state = &self.view.state;
        let is_race = self.view.level.is_race();
        match (state.phase, self.status(), self.own_seat()) {
            (Phase::Waiting { .. }, ..) => {
                let names: Vec<&str> = state.seats.iter().map(|seat| seat.name.as_str()).collect();
                let is_host = state.host == Some(self.visit.player.id);
                let next = match (is_host, is_race && names.len() < 2) {
                    (true, true) => "Share the code, or type bot to race the bot.",
                    (true, false) => "Type start to begin.",
                    (false, _) => "Waiting for the host to start.",
                };
                format!("Code: {}\nHere: {}. {next}", state.code, names.join(", "))
            }
            (Phase::Countdown { .. }, ..) => "Get ready.".into(),
            (_, Status::Over(outcome), Some(own)) if is_race => {
                let rating = own
                    .rating
                    .map(|(before, after)| format!(" Your rating goes from {before} to {after}."));
                format!(
                    "{} Place {} of {}.{}",
                    outcome_in_words(outcome),
                    state.place(own),
                    state.seats.len(),
                    rating.unwrap_or_default()
                )
            }
            (_, Status::Over(outcome), _) => outcome_in_words(outcome).into(),
            _ if self.is_frozen() => "You are frozen for a few seconds.".into(),
            (_, Status::Ready, _) if is_race => "Go.".into(),
            _ => String::new(),
        }
    }

    /// The room's own checks, made first so that a refusal can say why.
    fn check(&self, what: &Move) -> Result<(), Refusal> {
        let Some(replica) =
            self.replica.as_ref().filter(|_| self.view.state.phase == Phase::Playing)
        else {
            return Err(Refusal::new("The game has not begun."));
        };
        if self.is_frozen() {
            return Err(Refusal::new("You are frozen for a few seconds."));
        }
        if self.visit.is_program() && self.view.state.is_rated() {
            return Err(Refusal::new("A program cannot play in a rated race."));
        }
        let entry = Entry {
            at: replica.live.clock.read(Instant::now()),
            by: Actor::PLAYER,
            what: what.clone(),
        };
        replica.game.copy().apply(&entry).map(drop)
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

    fn standing(&self) -> Standing<'_> {
        let status = self.status();
        let shares = self
            .view
            .state
            .seats
            .iter()
            .map(|seat| format!("{} {}.", seat.name, format::percent(seat.share)));
        let has_begun = self.replica.is_some();
        Standing {
            position: self.replica.as_ref().map(ShownGame::of),
            playing: Some(&self.view.level),
            title: self.view.level.path(),
            viewer: Viewer::default(),
            status,
            is_own_turn: has_begun && !status.is_over() && !self.is_frozen(),
            situation: self.situation(),
            clocks: shares.filter(|_| has_begun).collect::<Vec<_>>().join(" "),
            code: Some(self.view.state.code.to_string()),
        }
    }

    fn live(&self, _earlier: Option<&Live>) -> Option<Live> {
        self.view.board.clone()
    }

    async fn obey(&mut self, instruction: Instruction) -> Result<(), Refusal> {
        let state = self.view.state.clone();
        let is_race = self.view.level.is_race();
        let is_alone =
            state.seats.iter().filter(|seat| seat.is_present && seat.player.is_some()).count() < 2;
        let may_start = state.host == Some(self.visit.player.id)
            || state.is_rated() && state.phase == Phase::Over;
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
            Instruction::Resign => {
                self.has_resigned = self.membership.send(RoomCommand::Leave);
                Ok(())
            }
            Instruction::Word("bot")
                if !is_race || !is_alone || !matches!(state.phase, Phase::Waiting { .. }) =>
            {
                Err(Refusal::new("The bot joins only a racer who is waiting alone."))
            }
            Instruction::Word("bot") => {
                let pace = Some(state.bot.map_or(0, |pace| pace + 1))
                    .filter(|&pace| pace < BOT_PACES.len());

                self.send(RoomCommand::Bot(pace), |view| view.state.bot != state.bot).await
            }
            _ if state.phase == Phase::Playing => {
                Err(Refusal::new("This game is still being played."))
            }
            _ if !may_start => Err(Refusal::new("Only the host can start.")),
            _ if is_race && is_alone && state.bot.is_none() => {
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
        // A catching up that was cancelled goes on first.
        if self.replica.as_ref().is_none_or(|replica| replica.wake_at().is_none()) {
            self.next_view().await?;
        }
        self.update().await;
        Ok(())
    }
}
