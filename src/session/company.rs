//! A visit among other people: its presence, its watchers, whom it watches, and its room.

use std::sync::Arc;

use tokio::sync::watch;

use super::{
    Arcade,
    bulletin::Bulletin,
    visit::{Visit, or_never},
};
use crate::{
    games::{Mode, catalogue},
    play::{Finished, Live},
    rooms::{Activity, Attendance, Crowd, Entrance, Membership, Order, Phase, Watching},
    screens::{Departure, News, RoomScreen, Showing, WatchScreen},
    store::{Name, Placing, View},
    ui::settings::WATCHABLE,
};

pub struct Company {
    attendance: Attendance,
    bulletin: watch::Receiver<Bulletin>,
    crowd: Option<watch::Receiver<Arc<Crowd>>>,
    /// Each with how many screens deep its screen is.
    room: Option<(Membership, usize)>,
    watching: Option<(Watching, usize)>,
}

pub enum Change {
    Audience,
    Bulletin,
    Crowd,
    Room,
    Live,
    /// The screen this deep has nothing left to show.
    Ended(usize, &'static str),
}

impl Company {
    pub fn new(arcade: &Arcade, name: Name) -> Self {
        Self {
            attendance: arcade.presence.arrive(name),
            bulletin: arcade.bulletin.subscribe(),
            crowd: None,
            room: None,
            watching: None,
        }
    }

    pub async fn changed(&mut self) -> Change {
        let room = self.room.as_mut().map(|(room, depth)| async {
            let ended =
                Change::Ended(*depth, "The room has closed, or a newer connection has your seat.");
            room.views.changed().await.map_or(ended, |()| Change::Room)
        });
        let live = self.watching.as_mut().map(|(watching, depth)| async {
            watching
                .live
                .changed()
                .await
                .map_or(Change::Ended(*depth, "The player has left."), |()| Change::Live)
        });
        tokio::select! {
            () = self.attendance.audience_changed() => Change::Audience,
            Ok(()) = or_never(self.crowd.as_mut().map(watch::Receiver::changed)) => Change::Crowd,
            Ok(()) = self.bulletin.changed() => Change::Bulletin,
            change = or_never(room) => change,
            change = or_never(live) => change,
        }
    }

    /// Lets go of what belonged to screens that have closed.
    pub fn keep_to(&mut self, depth: usize) {
        self.room.take_if(|(_, own)| *own > depth);
        self.watching.take_if(|(_, own)| *own > depth);
    }
}

impl Visit {
    /// Tells the others what this visit is doing, and listens to them only while that is on show.
    pub(super) fn mingle(&mut self) {
        let company = &mut self.company;
        let (showing, player) = (self.screens.showing(), &self.cx.visitor.player);
        // Keys are free, so the only way to keep a racer from watching a rival is to let nobody.
        let is_watchable = player.settings.is_on(WATCHABLE)
            && showing.as_ref().is_some_and(|at| at.level().mode != Mode::Race);
        let activity = showing.as_ref().map(|showing| {
            let percent = showing
                .game()
                .and_then(|game| game.progress())
                .map(|share| (share * 20.0) as u8 * 5);
            Activity { level: showing.level().id.clone(), percent, is_watchable }
        });
        company.attendance.report(&player.name, activity);
        company.attendance.show(|earlier| match showing.filter(|_| is_watchable)? {
            Showing::Own(play, revealed_at) => Some(Live::of(play, revealed_at, earlier)),
            Showing::Shared(_, replica) => {
                replica.map(|replica| replica.live.pointing(replica.game.cursor()))
            }
        });
        self.cx.watchers = if is_watchable { company.attendance.watchers() } else { 0 };

        let wants_crowd = self.screens.top().wants_crowd();
        if wants_crowd {
            self.cx.online = self.arcade.presence.online();
        }
        match (wants_crowd, &company.crowd) {
            (true, None) => {
                self.cx.crowd = company.crowd.insert(self.arcade.presence.crowd()).borrow().clone();
            }
            (true, Some(_)) => {}
            (false, _) => company.crowd = None,
        }
    }

    pub(super) fn notice_change(&mut self, change: Change) {
        let company = &mut self.company;
        match change {
            Change::Audience => {}
            Change::Bulletin => {
                let (news, player) = (company.bulletin.borrow(), &mut self.cx.visitor.player);
                if self.cx.announcement != news.announcement {
                    (self.cx.announcement, self.cx.notice) = (news.announcement.clone(), None);
                }
                if let Some((_, name)) = news.renamed.as_ref().filter(|(id, _)| *id == player.id) {
                    (player.name, player.is_named) = (name.clone(), true);
                    company
                        .room
                        .iter()
                        .for_each(|(room, _)| _ = room.send(Order::Rename(name.clone())));
                }
            }
            Change::Crowd => {
                company.crowd.iter().for_each(|crowd| self.cx.crowd = crowd.borrow().clone())
            }
            Change::Room => self.show_room(),
            Change::Live => {
                let live = company
                    .watching
                    .as_ref()
                    .and_then(|(watching, _)| watching.live.borrow().clone());
                self.news(News::Live(live));
            }
            Change::Ended(depth, why) => {
                company.keep_to(depth - 1);
                while self.screens.depth() >= depth {
                    self.screens.close(Departure::FromArcade, &mut self.cx);
                }
                self.cx.tell(why);
            }
        }
        self.redraw();
    }

    fn show_room(&mut self) {
        let Some(view) =
            self.company.room.as_ref().and_then(|(room, _)| room.views.borrow().clone())
        else {
            return;
        };
        // A guest needs their code to get their seat back.
        if !self.cx.visitor.is_enrolled && !matches!(view.table.phase, Phase::Waiting { .. }) {
            self.cx.visitor.is_enrolled = true;
            drop(self.arcade.store.arrive(&self.cx.visitor.player));
        }
        self.news(News::Room(view));
    }

    pub(super) async fn enter_room(&mut self, entrance: Entrance) -> Result<(), String> {
        let entered = self.arcade.rooms.enter(entrance, &self.cx.visitor.player).await;
        let mut membership = entered.map_err(|why| why.to_string())?;
        membership.views.wait_for(Option::is_some).await.map_err(|_| "that room has closed")?;
        self.screens.open(Box::<RoomScreen>::default());
        self.company.room = Some((membership, self.screens.depth()));
        self.show_room();
        Ok(())
    }

    pub(super) fn order(&mut self, order: Order) {
        // Its results, if it has any, were written by the room.
        let is_leaving = matches!(order, Order::Leave);
        if self.company.room.as_ref().is_some_and(|(room, _)| !room.send(order)) {
            self.cx.tell("The room is too busy to take that. Try again.");
        }
        if is_leaving {
            let profile = self.arcade.store.profile(&self.cx.visitor.player);
            self.later(profile, |visit, stored| visit.refresh(stored.ok().flatten()));
        }
    }

    pub(super) fn watch(&mut self, name: &Name) -> Result<(), String> {
        let (name, mut watching) = self.arcade.presence.watch(name)?;
        watching.live.mark_changed();
        self.screens.open(Box::new(WatchScreen::new(name)));
        self.company.watching = Some((watching, self.screens.depth()));
        Ok(())
    }

    /// Puts a new first place in every lobby's feed.
    pub(super) fn boast(&self, game: &Finished, placing: Placing) {
        if let (Placing { view: View::Unbroken, rank: 1, is_best: true, .. }, Some(result)) =
            (placing, game.result())
        {
            let (name, level) = (&self.cx.visitor.player.name, catalogue::title(&game.level));
            self.arcade
                .presence
                .feed(format!("{name} set the record for {level}: {}", game.measure.show(result)));
        }
    }
}
