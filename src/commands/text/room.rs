//! A seat in a room, as text.

use std::time::{Duration, Instant};

use futures_util::future::BoxFuture;
use serde_json::Value;
use tokio::time::timeout;

use super::{
    game::{
        Instruction, ShownGame, Standing, TextGame, clocks_in_words, follow_to_end,
        outcome_in_words,
    },
    party::{self, PartyLine, PartyWords},
    visit::TextVisit,
};
use crate::{
    cabinet::{Actor, Entry, Move, Outcome, Refusal, Seat, Status, Viewer},
    friends::Circle,
    referee::{GameId, Live, Replica},
    rooms::{
        Entrance, JoinError, MemberView, Membership, Phase, Remark, RemarkKind, RoomCommand,
        RoomView, Trouble,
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
    /// The game of the member whom the player watches.
    watched: Option<Replica>,
    /// As it was on entering.
    circle: Circle,
    /// The number of the latest remark that has been said.
    remarks_told: u64,
    /// The end of the last call that has been announced.
    call_told: Option<Instant>,
    /// Who has been said to be ready.
    ready_told: Vec<u32>,
    /// To be said once.
    news: Vec<String>,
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
        let is_seeking = view.state.seeks_rival();
        let circle = visit.arcade.circle(&visit.player).await;
        let mut game = Self {
            news: if is_seeking { party::others_waiting(visit, &circle) } else { Vec::new() },
            visit: visit.clone(),
            membership,
            view,
            replica: None,
            watched: None,
            remarks_told: 0,
            ready_told: Vec::new(),
            call_told: None,
            has_resigned: false,
            returning: None,
            circle,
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
        if self.view.level.is_real_time && self.is_playing() && self.view.state.party.is_some() {
            self.membership.send(RoomCommand::GiveUp);
        }
    }

    fn words(&self) -> PartyWords<'_> {
        PartyWords { view: &self.view, player: self.visit.player.id }
    }

    fn is_playing(&self) -> bool {
        self.view.state.phase == Phase::Playing
            && self.own_seat().is_some_and(MemberView::is_playing)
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
        self.view.state.seat_of(self.visit.player.id)
    }

    fn side(&self) -> Seat {
        self.own_seat().map(MemberView::side).unwrap_or_default()
    }

    fn status(&self) -> Status {
        let state = &self.view.state;
        let is_over = state.phase == Phase::Over;
        match (self.own_seat(), &self.replica) {
            _ if self.has_resigned => Status::Over(Outcome::Abandoned),
            (Some(own), Some(_))
                if !self.view.level.is_coop() && (is_over || !own.is_playing()) =>
            {
                Status::Over(state.outcome(own))
            }
            (_, Some(replica)) if is_over => Status::Over(replica.game.status().outcome()),
            (_, Some(replica)) => replica.game.status().for_seat(self.side()),
            (_, None) => Status::Ready,
        }
    }

    fn is_own_turn(&self) -> bool {
        let is_to_move = self.replica.as_ref().is_some_and(|own| own.game.turn() == self.side());
        is_to_move && !self.status().is_over() && !self.is_frozen()
    }

    fn is_frozen(&self) -> bool {
        self.own_seat().is_some_and(|own| own.frozen_until.is_some())
    }

    fn situation(&self) -> String {
        let lines = [Some(self.own_situation()), self.words().interval()];
        lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
    }

    fn own_situation(&self) -> String {
        let state = &self.view.state;
        let Some(own) = self.own_seat() else { return String::new() };
        let watched = state.watched_by(own);
        match (state.phase, self.status(), &own.pairing) {
            (Phase::Waiting { .. }, ..) => self.words().waiting(),
            _ if let Some(seat) = watched => format!("Watching {}.", seat.name),
            _ if own.is_late => format!("Code: {}\nYou play the next round.", state.code),
            _ if self.view.level.is_real_time => {
                "This game cannot be played as text, so you sit the round out.".into()
            }
            (Phase::Countdown { .. }, _, Some(pairing)) => {
                format!("Get ready. You play {}, and move {}.", pairing.rival, pairing.seat.name())
            }
            (Phase::Countdown { .. }, ..) => "Get ready.".into(),
            (_, Status::Over(outcome), _) => self.result(own, outcome),
            (.., Some(_)) if self.is_own_turn() => "Your turn.".into(),
            (.., Some(pairing)) => format!("Waiting for {}.", pairing.rival),
            _ if self.is_frozen() => "You are frozen for a few seconds.".into(),
            (_, Status::Ready, _) if self.view.level.is_race() => "Go.".into(),
            _ => String::new(),
        }
    }

    /// Among rivals there are places, and no losers.
    fn result(&self, own: &MemberView, outcome: Outcome) -> String {
        let state = &self.view.state;
        let scoreboard = self.view.board.as_ref().and_then(|live| live.scoreboard.as_ref());
        let verdict = scoreboard.and_then(|scoreboard| scoreboard.verdict.clone());
        let mut sentences = Vec::from_iter(verdict);
        if outcome != Outcome::Lost || self.view.level.is_coop() {
            sentences.push(outcome_in_words(outcome).into());
        }
        if self.view.level.is_race() {
            sentences.push(state.place_in_words(own));
        }
        if let Some((before, after)) = own.rating {
            sentences.push(format!("Your rating goes from {before} to {after}."));
        }
        sentences.join(" ")
    }

    /// How the others stand: a match's clocks, or else everybody's share.
    fn progress(&self) -> String {
        let Some(replica) = self.watched.as_ref().or(self.replica.as_ref()) else {
            return String::new();
        };
        if let Some(scoreboard) = &replica.live.scoreboard {
            return clocks_in_words(scoreboard);
        }
        if self.words().interval().is_some() {
            return String::new();
        }
        let share =
            |seat: &MemberView| format!("{} {}.", seat.name, format::honest_percent(seat.share));
        self.view.state.players().map(share).collect::<Vec<_>>().join(" ")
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
            by: Actor::Seat(self.side()),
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
        let shown = self.watched.as_ref().or(self.replica.as_ref());
        Standing {
            position: shown.map(ShownGame::of),
            playing: Some(&self.view.level),
            title: self.view.level.path(),
            viewer: if self.watched.is_some() {
                Viewer::Watcher
            } else {
                Viewer::Seat(self.side())
            },
            status: self.status(),
            is_own_turn: self.is_own_turn(),
            situation: self.situation(),
            clocks: self.progress(),
            code: Some(self.view.state.code.to_string()),
        }
    }

    async fn take_phrase(&mut self, words: &[&str]) -> Option<Result<String, Refusal>> {
        let game = self.replica.as_ref().map(|replica| &*replica.game);
        Some(match self.words().read(words, game)? {
            Ok(PartyLine::Command(command)) => self.arrange(command).await.map(|()| String::new()),
            Ok(PartyLine::Answer(answer)) => Ok(answer),
            Err(refusal) => Err(refusal),
        })
    }

    fn take_news(&mut self) -> Vec<String> {
        /// The moment of a call is a little different each time that it crosses between nodes.
        const JITTER: Duration = Duration::from_secs(1);
        let state = &self.view.state;
        let game = self.replica.as_ref().map(|replica| &*replica.game);
        let is_news = |remark: &&Remark| {
            let is_own = remark.from == self.visit.player.id;
            let is_muted = remark.kind.is_chosen() && self.circle.is_barred(remark.from);
            remark.number > self.remarks_told
                && !is_muted
                && !(is_own && remark.kind == RemarkKind::Arrived)
        };
        let remarks = state.remarks().iter().filter(is_news);
        let mut news = std::mem::take(&mut self.news);
        news.extend(remarks.map(|remark| remark.sentence(game)));
        news.extend(self.words().ready_news(&self.ready_told));
        self.ready_told = self.words().ready();
        // Not the highest ever told, since a room that moves to another node counts afresh.
        self.remarks_told = state.remarks().last().map_or(0, |remark| remark.number);
        let is_sooner = |end: &Instant| self.call_told.is_none_or(|told| *end + JITTER < told);
        if let Some(end) = state.last_call().filter(is_sooner) {
            let left = (end - Instant::now()).as_secs_f64().round();
            news.push(format!("Last call: the round ends in {left} seconds."));
        }
        self.call_told = state.last_call();
        news
    }

    fn party(&self) -> Option<Value> {
        Some(self.words().json())
    }

    fn is_finished(&self) -> bool {
        self.status().is_over() && self.watched.is_none()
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
            Instruction::Resign if self.view.level.matches.is_some() && self.is_playing() => {
                self.arrange(RoomCommand::GiveUp).await
            }
            // The rival may have given up a moment before.
            Instruction::Resign if self.own_seat().is_some_and(|own| own.pairing.is_some()) => {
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
        // A catching up that was cancelled goes on first.
        if self.replica.iter().chain(&self.watched).all(|replica| replica.wake_at().is_none()) {
            self.next_view().await?;
        }
        self.update().await;
        Ok(())
    }
}
