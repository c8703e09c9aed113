//! A visit among other people: its presence, its watchers, and whom it watches.

use std::sync::Arc;

use futures_util::{StreamExt, stream};
use jiff::civil::Date;
use tokio::sync::watch;

use super::{
    console::Console,
    pending_tasks::{PendingTasks, Subscription, changes, notifications},
};
use crate::{
    games::catalogue,
    players::{Name, Player},
    presence::{Activity, Attendance, Crowd, Watching},
    referee::Live,
    rooms::RoomCommand,
    screens::{Effect, FriendEffect, News, Showing, WatchScreen},
    server::Arcade,
};

pub struct Social {
    attendance: Attendance,
    /// How many of the changes to accounts this visit has read.
    changes_read: usize,
    day: Date,
    /// For as long as the visit lasts.
    _changes: Subscription,
    /// While the top screen shows who is here.
    crowd: Option<Subscription>,
    /// With how many screens deep its screen is.
    watching: Option<(Watching, usize, Subscription)>,
    pub tasks: PendingTasks<Self>,
}

/// What can change for any visit, whatever it shows.
enum SocialChange {
    Account,
    Audience,
    Notices,
}

impl Social {
    pub fn new(arcade: &Arcade, player: &Player) -> Self {
        let attendance = arcade.presence.arrive(player);
        let account =
            notifications(attendance.account_changed.clone()).map(|()| SocialChange::Account);
        let audience = stream::unfold(attendance.broadcast(), |broadcast| async move {
            broadcast.audience_changed().await;
            Some((SocialChange::Audience, broadcast))
        });
        let notices = arcade.notices.current.subscribe();
        let changes_read = notices.borrow().change_count;
        let notices = changes(notices).map(|_| SocialChange::Notices);
        // As one task, which takes less memory than three.
        let all = stream::select(stream::select(account, audience), notices);
        let mut tasks: PendingTasks<Self> = PendingTasks::default();
        let _changes = tasks.follow(all, |social, console, change| match change {
            SocialChange::Account => social.reread_account(console),
            SocialChange::Audience => console.redraw(),
            SocialChange::Notices => social.read_notices(console),
        });
        Self {
            attendance,
            changes_read,
            day: catalogue::today(),
            _changes,
            crowd: None,
            watching: None,
            tasks,
        }
    }

    /// Stops watching if that screen has closed.
    pub fn release_above(&mut self, depth: usize) {
        self.watching.take_if(|(_, own, _)| *own > depth);
    }

    /// Tells the others what this visit is doing, and listens to them only while that is on show.
    pub fn update_presence(&mut self, console: &mut Console) {
        let activity = console.screens.showing().map(|showing| {
            Activity::new(showing.level(), showing.game(), showing.stake(), console.cx.settings())
        });
        let is_watchable = activity.as_ref().is_some_and(|activity| activity.is_watchable);
        self.attendance.set_visible(console.cx.settings().is_visible());
        self.attendance.report(&console.player().name, activity);
        console.cx.watchers = if is_watchable { self.attendance.watchers() } else { 0 };
        if !console.screens.top().wants_crowd() {
            self.crowd = None;
            return;
        }
        console.cx.online = console.arcade.presence.online();
        if self.crowd.is_none() {
            let (crowd, later_crowds) = console.arcade.presence.crowds();
            let changes =
                self.tasks.follow(later_crowds, |_, console, crowd| show_crowd(console, crowd));
            self.crowd = Some(changes);
            show_crowd(console, crowd);
        }
    }

    pub fn show_to_watchers(&self, console: &Console) {
        self.attendance.show(|earlier| {
            let live = match console.screens.showing()? {
                Showing::Own(play, revealed_at) => Live::of(play, revealed_at, earlier),
                Showing::Shared(_, replica) => {
                    let replica = replica?;
                    replica.live.pointing(replica.game.cursor())
                }
            };
            Some(live.played_by(console.cx.visitor.player.name.as_str()))
        });
    }

    pub async fn watch(&mut self, console: &mut Console, name: &Name) -> Result<(), String> {
        let (name, mut watching) = console.arcade.watch(console.player(), name).await?;
        watching.live.mark_changed();
        let depth = console.open(WatchScreen::new(name));
        let changes = self.tasks.follow(changes(watching.live.clone()), Self::show_live);
        self.watching = Some((watching, depth, changes));
        Ok(())
    }

    fn read_notices(&mut self, console: &mut Console) {
        let notices = console.arcade.notices.current.borrow();
        let cx = &mut console.cx;
        if cx.announcement != notices.announcement {
            cx.announcement = notices.announcement.clone();
            cx.notice = None;
        }
        if let Some(name) = notices.new_name(cx.visitor.player.id, self.changes_read) {
            cx.visitor.player.name = name.clone();
            cx.visitor.player.is_named = true;
            cx.ask(Effect::RoomCommand(RoomCommand::Rename(name.clone())));
        }
        self.changes_read = notices.change_count;
        drop(notices);
        if self.day != catalogue::today() {
            self.day = catalogue::today();
            console.news(News::NewDay);
        }
        console.redraw();
    }

    /// After a change that the player has made on another connection, or word from another player.
    fn reread_account(&mut self, console: &mut Console) {
        console.cx.ask(Effect::Friend(FriendEffect::Reread));
        self.tasks.later(console.arcade.store.profile(console.player()), |_, console, stored| {
            let name = console.player().name.clone();
            let stored = stored.ok().flatten();
            if let Some((player, _)) = &stored {
                console.cx.visitor.player.settings.adopt_privacy(&player.settings);
                console.cx.reread_settings();
            }
            console.refresh(stored);
            if console.player().name != name {
                let name = console.player().name.clone();
                console.cx.ask(Effect::RoomCommand(RoomCommand::Rename(name)));
                console.news(News::Renamed);
            }
            console.redraw();
        });
    }

    fn show_live(&mut self, console: &mut Console, changed: Result<(), watch::error::RecvError>) {
        let Some((watching, depth, _)) = &self.watching else { return };
        let live = watching.live.borrow().clone();
        match changed {
            Ok(()) => console.news(News::Live(live)),
            Err(_) => console.close_from(*depth, "The player has left."),
        }
    }
}

fn show_crowd(console: &mut Console, crowd: Arc<Crowd>) {
    console.cx.crowd = crowd;
    console.redraw();
}
