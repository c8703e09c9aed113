//! The keys of a round that is under way, besides its game's own.

use super::{
    actions::{GO_TO_PING, PING, STOP, WATCH},
    cheers, seats,
};
use crate::{
    cabinet::Game,
    rooms::{MemberView, RoomCommand, RoomView},
    screens::screen::Context,
    ui::Hint,
};

pub struct RoundKeys<'a> {
    view: &'a RoomView,
    own: &'a MemberView,
    is_host: bool,
}

impl<'a> RoundKeys<'a> {
    /// `None` in a room that a node of an earlier release runs.
    pub fn of(view: &'a RoomView, cx: &Context) -> Option<Self> {
        view.state.party.as_ref()?;
        Some(Self {
            view,
            own: seats::own(&view.state, cx)?,
            is_host: seats::is_host(&view.state, cx),
        })
    }

    /// What `STOP` does, its label, and the warning before it.
    pub fn stop(&self) -> Option<(RoomCommand, &'static str, &'static str)> {
        let RoomView { level, state, .. } = self.view;
        if self.own.is_playing() && !level.is_coop() {
            let warning = "Press again to give this round up. You stay in the room.";
            return Some((RoomCommand::GiveUp, "give up", warning));
        }
        let may_call =
            self.is_host && !state.is_quick_match && level.matches.is_none() && !level.is_battle();
        let warning = "Press again to end this round for everybody, in a few seconds.";
        may_call.then_some((RoomCommand::CallTime, "call time", warning))
    }

    /// The latest place that somebody else has pointed at.
    pub fn pinged(&self) -> Option<u16> {
        let mut pings = cheers::pings(&self.view.state);
        pings.find(|(remark, _)| Some(remark.from) != self.own.player).map(|(_, at)| at)
    }

    pub fn ping(&self, game: &dyn Game) -> Option<RoomCommand> {
        game.cursor().filter(|_| self.view.level.is_coop()).map(RoomCommand::Ping)
    }

    /// Each who is still playing in turn, and then nobody.
    pub fn watch_next(&self) -> RoomCommand {
        let is_later = |seat: &&MemberView| Some(seat.number) > self.own.watching;
        let next = self.watchable().into_iter().filter(is_later).map(|seat| seat.number).min();
        RoomCommand::Watch(next)
    }

    fn watchable(&self) -> Vec<&'a MemberView> {
        let mut seats = self.view.state.watchable_by(self.own);
        seats.retain(|seat| seat.is_playing());
        seats
    }

    pub fn hints(&self) -> Vec<Hint> {
        let is_watching = self.own.watching.is_some();
        let has_company = self.view.state.people().count() > 1;
        let hints = [
            (is_watching || !self.watchable().is_empty())
                .then_some((WATCH, if is_watching { "watch the next" } else { "watch" })),
            self.pinged().map(|_| (GO_TO_PING, "go there")),
            (self.view.level.is_coop() && has_company).then_some((PING, "ping")),
            self.stop().map(|(_, label, _)| (STOP, label)),
        ];
        hints.into_iter().flatten().collect()
    }
}
