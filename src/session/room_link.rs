//! A visit's seat in a room.

use futures_util::stream;
use tokio::sync::watch;

use super::{
    console::Console,
    pending_tasks::{PendingTasks, Subscription, changes},
};
use crate::{
    rooms::{Entrance, JoinError, Membership, Phase, RoomCode, RoomCommand, RoomView, Trouble},
    screens::{AccountEffect, Effect, News, RoomScreen},
};

#[derive(Default)]
pub struct RoomLink {
    joined: Option<Box<Joined>>,
    pub tasks: PendingTasks<Self>,
}

struct Joined {
    membership: Membership,
    /// How many screens deep the room's screen is.
    depth: usize,
    _changes: Subscription,
}

impl RoomLink {
    /// Lets go of the seat if its screen has closed.
    pub fn release_above(&mut self, depth: usize) {
        self.joined.take_if(|joined| joined.depth > depth);
    }

    pub async fn enter(
        &mut self,
        console: &mut Console,
        entrance: Entrance,
    ) -> Result<(), JoinError> {
        let player = console.player().clone();
        let mut membership = console.arcade.enter_room(entrance, &player, console.address).await?;
        membership.views.wait_for(Option::is_some).await.map_err(|_| JoinError::Finished)?;
        let depth = console.open(RoomScreen::new(console.cx.now));
        self.attach(console, membership, depth);
        Ok(())
    }

    /// Of the room that the visit is in.
    pub fn code(&self) -> Option<RoomCode> {
        let view = self.joined.as_ref()?.membership.views.borrow();
        view.as_ref().map(|view| view.state.code)
    }

    pub fn send(&mut self, console: &mut Console, command: RoomCommand) {
        let Some(Joined { membership, .. }) = self.joined.as_deref() else { return };
        let is_leaving = matches!(command, RoomCommand::Leave);
        // The screen itself says so if the room is out of reach.
        if !membership.send(command) && membership.views.has_changed().is_ok() {
            console.cx.tell("The room is too busy to take that. Try again.");
        }
        if is_leaving {
            self.joined = None;
            // Its results, if it has any, were written by the room.
            console.cx.ask(Effect::Account(AccountEffect::Reread));
        }
    }

    fn attach(&mut self, console: &mut Console, membership: Membership, depth: usize) {
        let _changes = self.tasks.follow(changes(membership.views.clone()), Self::show);
        self.joined = Some(Box::new(Joined { membership, depth, _changes }));
        self.show(console, Ok(()));
    }

    fn show(&mut self, console: &mut Console, changed: Result<(), watch::error::RecvError>) {
        let Some(joined) = &self.joined else { return };
        let view = joined.membership.views.borrow().clone();
        if changed.is_err() {
            return match view {
                Some(view) if view.state.trouble == Some(Trouble::Unreachable) => {
                    self.find_again(console, &view)
                }
                _ => console.close_from(
                    joined.depth,
                    "The room has closed, or a newer connection has your seat.",
                ),
            };
        }
        let Some(view) = view else { return };
        let view = view.muting(|member| console.cx.mailbox.circle.is_barred(member));
        // A guest needs their code to get their seat back.
        if !console.cx.visitor.is_enrolled && !matches!(view.state.phase, Phase::Waiting { .. }) {
            console.note_enrolled();
            drop(console.arcade.store.arrive(console.player()));
        }
        console.news(News::Room(view.into()));
    }

    /// Keeps the screen, and looks for the room in the background.
    fn find_again(&mut self, console: &Console, last: &RoomView) {
        let Some(joined) = &mut self.joined else { return };
        let is_racing = last.level.is_race()
            && matches!(last.state.phase, Phase::Countdown { .. } | Phase::Playing);
        let player = console.player().clone();
        let found = console.arcade.rooms.return_to(
            last.state.code,
            player,
            console.address,
            &joined.membership,
        );
        let found = stream::once(async move { (found.await, is_racing) });
        joined._changes = self.tasks.follow(found, |link, console, (found, is_racing)| {
            let Some(depth) = link.joined.as_ref().map(|joined| joined.depth) else { return };
            let why = match found {
                Ok(membership) => return link.attach(console, membership, depth),
                Err(JoinError::Taken) => "A newer connection has your seat.",
                Err(_) if is_racing => {
                    "The race's server has stopped, so the race has ended unrated."
                }
                Err(_) => "The room's server has stopped, so the room has closed.",
            };
            console.close_from(depth, why);
        });
    }
}
