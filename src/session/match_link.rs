//! A visit's seat in a match, and its list of them.

use std::time::Duration;

use futures_util::stream;

use super::{
    console::Console,
    pending_tasks::{PendingTasks, Subscription},
};
use crate::{
    cabinet::Work,
    matches::{Act, Hands, MatchEntrance},
    referee::GameId,
    screens::{MatchEffect, MatchScreen, News},
    server::MatchFollower,
    store::{MatchExtent, with_timeout},
};

/// Long enough for the player's own move to land on the screen.
const BOT_PAUSE: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct MatchLink {
    followed: Option<Followed>,
    pub tasks: PendingTasks<Self>,
}

struct Followed {
    id: GameId,
    /// How many screens deep the match's screen is.
    depth: usize,
    _changes: Subscription,
    /// What the game's view has asked to have worked out.
    work: Option<Subscription>,
}

impl MatchLink {
    /// Stops following the match, and so stops its bot, if its screen has closed.
    pub fn keep_to(&mut self, depth: usize) {
        self.followed.take_if(|followed| followed.depth > depth);
    }

    pub async fn carry_out(
        &mut self,
        console: &mut Console,
        effect: MatchEffect,
    ) -> Result<(), String> {
        match effect {
            MatchEffect::Enter(entrance) => return self.enter(console, entrance).await,
            MatchEffect::Act(act) => self.act(console, act),
            MatchEffect::Work(work) => self.work(console, work),
            MatchEffect::List => self.list(console),
        }
        Ok(())
    }

    /// The new match's screen takes the place of any other's.
    pub async fn enter(
        &mut self,
        console: &mut Console,
        entrance: MatchEntrance,
    ) -> Result<(), String> {
        let arcade = console.arcade.clone();
        let entered =
            with_timeout(arcade.matches.enter(console.player(), entrance, Hands::Person)).await;
        let (current, seat) = entered.map_err(|error| error.for_player())?;
        let level = current.known_level().map_err(|why| why.to_string())?;
        if let Some(earlier) = self.followed.take() {
            console.close_from(earlier.depth, "");
            console.cx.notice = None;
        }
        console.note_enrolled();
        let depth = console.open(MatchScreen::new(level, current.clone(), seat, console.cx.now));
        let follower = MatchFollower {
            matches: arcade.matches.clone(),
            pool: arcade.pool.clone(),
            requester: console.requester(),
            bot_pause: BOT_PAUSE,
        };
        let _changes = self.tasks.follow(follower.follow(current.clone()), |_, console, later| {
            console.news(News::Match(later.into()))
        });
        self.followed = Some(Followed { id: current.id, depth, _changes, work: None });
        console.news(News::Match(current.into()));
        Ok(())
    }

    fn act(&mut self, console: &Console, act: Act) {
        let Some(followed) = &self.followed else { return };
        let is_leaving = act == Act::Leave;
        let acted =
            with_timeout(console.arcade.matches.act(followed.id, Some(console.player()), act));
        self.tasks.later(acted, move |link, console, acted| {
            console.note_write(&acted);
            match acted {
                _ if is_leaving => link.list(console),
                Ok(later) => console.news(News::Match(later.into())),
                Err(error) => console.apologise(&error.for_player()),
            }
        });
    }

    /// In the background, so that the screen stays alive.
    fn work(&mut self, console: &Console, work: Work) {
        let Some(followed) = &mut self.followed else { return };
        let pool = console.arcade.pool.clone();
        let requester = console.requester();
        let worked = stream::once(async move { pool.run(requester, work).await.flatten() });
        followed.work = Some(
            self.tasks.follow(worked, |_, console, result| console.news(News::Worked(result))),
        );
    }

    /// Brings `Context::matches` up to date.
    pub fn list(&mut self, console: &Console) {
        if !console.cx.visitor.is_enrolled {
            return;
        }
        let listed = console.arcade.matches.list(console.player(), MatchExtent::Open);
        self.tasks.later(listed, |_, console, listed| {
            if let Ok(listed) = listed
                && listed != console.cx.matches
            {
                console.cx.matches = listed;
                console.redraw();
            }
        });
    }
}
