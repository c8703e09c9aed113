//! How a room's round stands for one member, in words.

use super::{
    game::{ShownGame, Standing, clocks_in_words, outcome_in_words},
    party::PartyWords,
};
use crate::{
    cabinet::{Outcome, Seat, Status, Viewer},
    players::PlayerId,
    referee::Replica,
    rooms::{MemberView, Phase, RoomView},
    ui::format,
};

pub struct TextMember<'a> {
    pub view: &'a RoomView,
    pub player: PlayerId,
    pub replica: Option<&'a Replica>,
    /// The game of the member whom the player watches.
    pub watched: Option<&'a Replica>,
    pub has_resigned: bool,
}

impl<'a> TextMember<'a> {
    pub fn standing(&self) -> Standing<'a> {
        let shown = self.watched.or(self.replica);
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

    pub fn words(&self) -> PartyWords<'a> {
        PartyWords { view: self.view, player: self.player }
    }

    pub fn own_seat(&self) -> Option<&'a MemberView> {
        self.view.state.seat_of(self.player)
    }

    pub fn side(&self) -> Seat {
        self.own_seat().map(MemberView::side).unwrap_or_default()
    }

    pub fn status(&self) -> Status {
        let state = &self.view.state;
        let is_over = state.phase == Phase::Over;
        match (self.own_seat(), self.replica) {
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
        let is_to_move = self.replica.is_some_and(|own| own.game.turn() == self.side());
        is_to_move && !self.status().is_over() && !self.is_frozen()
    }

    pub fn is_frozen(&self) -> bool {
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

    /// Only a co-op says "You lose". A race gives a place, and a match its verdict.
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
        let Some(replica) = self.watched.or(self.replica) else {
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

    pub fn is_playing(&self) -> bool {
        self.view.state.phase == Phase::Playing
            && self.own_seat().is_some_and(MemberView::is_playing)
    }
}
