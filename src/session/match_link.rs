//! A visit's seat in a match.

use std::{collections::VecDeque, time::Duration};

use futures_util::stream;

use super::{
    console::Console,
    pending_tasks::{PendingTasks, Subscription},
};
use crate::{
    cabinet::Work,
    matches::{Act, Match, MatchEntrance, PlayedBy},
    presence::{Advert, OpenRoom},
    referee::GameId,
    screens::{MatchEffect, MatchScreen, News},
    store::{Error, with_timeout},
};

/// Long enough for the player's own move to land on the screen.
const BOT_PAUSE: Duration = Duration::from_millis(500);

/// Enough for a run of quick moves in a kept turn, and too few to flood the store.
const MOST_QUEUED: usize = 8;

#[derive(Default)]
pub struct MatchLink {
    followed: Option<Box<Followed>>,
    pub tasks: PendingTasks<Self>,
}

struct Followed {
    id: GameId,
    /// How many screens deep the match's screen is.
    depth: usize,
    /// The last reading that the screen was given.
    shown: Match,
    _changes: Subscription,
    /// Tells the lobbies while it waits for a stranger.
    advert: Advert,
    /// What the game's view has asked to have worked out.
    work: Option<Subscription>,
    /// While an act is on its way to the store, those that came after it.
    queued: Option<VecDeque<Act>>,
}

impl Followed {
    fn show(&mut self, console: &mut Console, later: Match) {
        self.shown.clone_from(&later);
        console.news(News::Match(later.into()));
    }
}

impl MatchLink {
    /// Stops following the match, and so stops its bot, if its screen has closed.
    pub fn release_above(&mut self, depth: usize) {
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
            with_timeout(arcade.matches.enter(console.player(), entrance, PlayedBy::Person)).await;
        let (current, seat) = entered.map_err(|error| error.for_player())?;
        let level = current.known_level().map_err(|_| Error::Newer.to_string())?;
        if let Some(earlier) = self.followed.take() {
            console.close_from(earlier.depth, "");
            console.cx.notice = None;
        }
        console.note_enrolled();
        let depth = console.open(MatchScreen::new(level, current.clone(), seat, console.cx.now));
        let follower = arcade.match_follower(console.requester(), seat, BOT_PAUSE);
        let _changes = self.tasks.follow(follower.follow(current.clone()), Self::show_change);
        let mut advert = arcade.presence.advert();
        advert.show(OpenRoom::of_match(&current, console.player()));
        let followed = Followed {
            id: current.id,
            depth,
            shown: current.clone(),
            _changes,
            advert,
            work: None,
            queued: None,
        };
        self.followed = Some(followed.into());
        console.news(News::Match(current.into()));
        Ok(())
    }

    fn show_change(&mut self, console: &mut Console, later: Match) {
        let Some(followed) = &mut self.followed else { return };
        followed.advert.show(OpenRoom::of_match(&later, console.player()));
        // The player's own act has usually brought it already.
        if later != followed.shown {
            followed.show(console, later);
        }
    }

    fn act(&mut self, console: &mut Console, act: Act) {
        let Some(followed) = &mut self.followed else { return };
        // Nothing is left to send it later once the screen has closed.
        if let Some(queued) = followed.queued.as_mut().filter(|_| !act.is_departure()) {
            if queued.len() == MOST_QUEUED {
                console.tell("That was not sent: your earlier moves are still on their way.");
            } else if queued.back() != Some(&act) {
                queued.push_back(act);
            }
            return;
        }
        followed.queued.get_or_insert_default();
        let id = followed.id;
        let acted = with_timeout(console.arcade.matches.act(id, Some(console.player()), act));
        self.tasks.later(acted, move |link, console, acted| {
            let Some(followed) = link.followed.as_mut().filter(|followed| followed.id == id) else {
                return;
            };
            let queued = followed.queued.take().unwrap_or_default();
            console.note_write(&acted);
            match acted {
                Ok(later) => followed.show(console, later),
                Err(error) => console.tell(error.refusal()),
            }
            for act in queued {
                link.act(console, act);
            }
        });
    }

    /// In the background, so that the screen stays alive.
    fn work(&mut self, console: &Console, work: Work) {
        let Some(followed) = &mut self.followed else { return };
        let pool = console.arcade.pool.clone();
        let requester = console.requester();
        let worked =
            stream::once(async move { pool.run_in_spare_time(requester, work).await.flatten() });
        followed.work = Some(
            self.tasks.follow(worked, |_, console, result| console.news(News::Worked(result))),
        );
    }
}
