//! A visit among other people: its presence, its watchers, whom it watches, and its room.

use std::sync::Arc;

use futures_util::stream;
use tokio::sync::watch;

use super::{
    pending_tasks::{Subscription, changes},
    visit::Visit,
};
use crate::{
    games::catalogue,
    leaderboards::{Category, Placing},
    players::Name,
    presence::{Activity, Attendance, Crowd, Watching},
    referee::{Finished, Live},
    rooms::{Entrance, JoinError, Membership, Phase, RoomCommand, RoomView, Trouble},
    screens::{Departure, News, RoomScreen, Showing, WatchScreen},
    server::{Arcade, Notice},
    ui::settings::WATCHABLE,
};

pub struct Social {
    attendance: Attendance,
    /// How many of the bulletin's changes this visit has read.
    changes_read: usize,
    /// For as long as the visit lasts.
    standing: Vec<Subscription>,
    crowd: Option<(watch::Receiver<Arc<Crowd>>, Subscription)>,
    room: Option<Attached<Membership>>,
    watching: Option<Attached<Watching>>,
}

/// Something that a screen follows.
struct Attached<T> {
    to: T,
    /// How many screens deep that screen is.
    depth: usize,
    _changes: Subscription,
}

impl Social {
    pub fn new(arcade: &Arcade, name: Name) -> Self {
        let attendance = arcade.presence.arrive(name);
        let changes_read = arcade.notices.borrow().change_count;
        Self {
            attendance,
            changes_read,
            standing: Vec::new(),
            crowd: None,
            room: None,
            watching: None,
        }
    }

    pub fn is_in_room(&self) -> bool {
        self.room.is_some()
    }

    /// Lets go of what belonged to screens that have closed.
    pub fn keep_to(&mut self, depth: usize) {
        self.room.take_if(|room| room.depth > depth);
        self.watching.take_if(|watching| watching.depth > depth);
    }
}

impl Visit {
    pub fn listen_to_others(&mut self) {
        let audience = stream::unfold(self.social.attendance.broadcast(), |broadcast| async move {
            broadcast.audience_changed().await;
            Some(((), broadcast))
        });
        self.social.standing = vec![
            self.follow(audience, |visit, ()| visit.redraw()),
            self.follow(changes(self.arcade.notices.subscribe()), |visit, _| visit.read_notices()),
        ];
    }

    fn is_watchable(&self, showing: &Showing) -> bool {
        // Keys are free, so the only way to keep a racer from watching a rival is to let nobody.
        self.cx.settings().is_on(WATCHABLE) && !showing.level().is_race()
    }

    /// Tells the others what this visit is doing, and listens to them only while that is on show.
    pub fn update_presence(&mut self) {
        let showing = self.screens.showing();
        let is_watchable = showing.as_ref().is_some_and(|showing| self.is_watchable(showing));
        let activity = showing.as_ref().map(|showing| {
            let percent = showing
                .game()
                .and_then(|game| game.progress())
                .map(|share| (share * 20.0) as u8 * 5);
            Activity { level: showing.level().id.clone(), percent, is_watchable }
        });
        self.social.attendance.report(&self.cx.visitor.player.name, activity);
        self.cx.watchers = if is_watchable { self.social.attendance.watchers() } else { 0 };

        if !self.screens.top().wants_crowd() {
            self.social.crowd = None;
            return;
        }
        self.cx.online = self.arcade.presence.online();
        if self.social.crowd.is_none() {
            let crowd = self.arcade.presence.crowd();
            let changes = self.follow(changes(crowd.clone()), |visit, _| visit.show_crowd());
            self.social.crowd = Some((crowd, changes));
            self.show_crowd();
        }
    }

    pub fn show_to_watchers(&mut self) {
        self.social.attendance.show(|earlier| {
            match self.screens.showing().filter(|showing| self.is_watchable(showing))? {
                Showing::Own(play, revealed_at) => Some(Live::of(play, revealed_at, earlier)),
                Showing::Shared(_, replica) => {
                    replica.map(|replica| replica.live.pointing(replica.game.cursor()))
                }
            }
        });
    }

    fn read_notices(&mut self) {
        let news = self.arcade.notices.borrow();
        let player = &mut self.cx.visitor.player;
        if self.cx.announcement != news.announcement {
            self.cx.announcement = news.announcement.clone();
            self.cx.notice = None;
        }
        let read = std::mem::replace(&mut self.social.changes_read, news.change_count);
        if let Some(name) = news.new_name(player.id, read) {
            player.name = name.clone();
            player.is_named = true;
            self.social
                .room
                .iter()
                .for_each(|room| _ = room.to.send(RoomCommand::Rename(name.clone())));
        }
        drop(news);
        self.redraw();
    }

    fn show_crowd(&mut self) {
        self.social.crowd.iter().for_each(|(crowd, _)| self.cx.crowd = crowd.borrow().clone());
        self.redraw();
    }

    /// Closes the screen this deep, and those above it.
    pub fn close_from(&mut self, depth: usize, why: &str) {
        self.social.keep_to(depth - 1);
        while self.screens.depth() >= depth {
            self.screens.close(Departure::FromArcade, &mut self.cx);
        }
        self.cx.tell(why);
        self.redraw();
    }

    fn show_live(&mut self, changed: Result<(), watch::error::RecvError>) {
        let Some(watching) = &self.social.watching else { return };
        let live = watching.to.live.borrow().clone();
        match changed {
            Ok(()) => self.news(News::Live(live)),
            Err(_) => self.close_from(watching.depth, "The player has left."),
        }
    }

    fn show_room(&mut self, changed: Result<(), watch::error::RecvError>) {
        let Some(room) = &self.social.room else { return };
        let view = room.to.views.borrow().clone();
        if changed.is_err() {
            return match view {
                Some(view) if view.table.trouble == Some(Trouble::Unreachable) => {
                    self.return_to_room(view)
                }
                _ => self.close_from(
                    room.depth,
                    "The room has closed, or a newer connection has your seat.",
                ),
            };
        }
        let Some(view) = view else { return };
        // A guest needs their code to get their seat back.
        if !self.cx.visitor.is_enrolled && !matches!(view.table.phase, Phase::Waiting { .. }) {
            self.cx.visitor.is_enrolled = true;
            drop(self.arcade.store.arrive(&self.cx.visitor.player));
        }
        self.news(News::Room(view.into()));
    }

    /// Keeps the screen, and looks for the room in the background.
    fn return_to_room(&mut self, last: RoomView) {
        let Some(room) = self.social.room.take() else { return };
        let is_racing = last.level.is_race()
            && matches!(last.table.phase, Phase::Countdown { .. } | Phase::Playing);
        let found = self.arcade.rooms.return_to(
            last.table.code,
            self.cx.visitor.player.clone(),
            self.address,
            &room.to,
        );
        let found = stream::once(async move { (found.await, is_racing) });
        let _changes = self.follow(found, |visit, (found, is_racing)| {
            let Some(depth) = visit.social.room.as_ref().map(|room| room.depth) else { return };
            match found {
                Ok(membership) => visit.attach_room(membership, depth),
                Err(JoinError::Taken) => {
                    visit.close_from(depth, "A newer connection has your seat.")
                }
                Err(_) if is_racing => visit.close_from(
                    depth,
                    "The race's server has stopped, so the race has ended unrated.",
                ),
                Err(_) => visit
                    .close_from(depth, "The room's server has stopped, so the room has closed."),
            }
        });
        self.social.room = Some(Attached { _changes, ..room });
    }

    fn attach_room(&mut self, membership: Membership, depth: usize) {
        let _changes = self.follow(changes(membership.views.clone()), Self::show_room);
        self.social.room = Some(Attached { to: membership, depth, _changes });
        self.show_room(Ok(()));
    }

    pub async fn enter_room(&mut self, entrance: Entrance) -> Result<(), String> {
        let entered =
            self.arcade.rooms.enter(entrance, self.cx.visitor.player.clone(), self.address).await;
        let mut membership = entered.map_err(|why| why.to_string())?;
        membership.views.wait_for(Option::is_some).await.map_err(|_| "that room has closed")?;
        self.screens.open(Box::<RoomScreen>::default());
        self.attach_room(membership, self.screens.depth());
        Ok(())
    }

    pub fn order(&mut self, order: RoomCommand) {
        // Its results, if it has any, were written by the room.
        let is_leaving = matches!(order, RoomCommand::Leave);
        // The screen itself says so if the room is out of reach.
        let is_busy = |room: &Attached<Membership>| {
            !room.to.send(order) && room.to.views.has_changed().is_ok()
        };
        if self.social.room.as_ref().is_some_and(is_busy) {
            self.cx.tell("The room is too busy to take that. Try again.");
        }
        if is_leaving {
            let profile = self.arcade.store.profile(&self.cx.visitor.player);
            self.later(profile, |visit, stored| visit.refresh(stored.ok().flatten()));
        }
    }

    pub async fn watch(&mut self, name: &Name) -> Result<(), String> {
        let (name, mut watching) = self.arcade.presence.watch(name).await?;
        watching.live.mark_changed();
        self.screens.open(Box::new(WatchScreen::new(name)));
        let _changes = self.follow(changes(watching.live.clone()), Self::show_live);
        self.social.watching =
            Some(Attached { to: watching, depth: self.screens.depth(), _changes });
        Ok(())
    }

    /// Puts a new first place in every lobby's feed.
    pub fn announce_record(&self, game: &Finished, placing: Placing) {
        if let (Placing { view: Category::Unbroken, rank: 1, is_best: true, .. }, Some(result)) =
            (placing, game.result())
        {
            let name = &self.cx.visitor.player.name;
            let level = catalogue::title(&game.level);
            self.arcade.publish(Notice::Record(format!(
                "{name} set the record for {level}: {}",
                game.measure.show(result)
            )));
        }
    }
}
