//! A game for one in the store: opening it, its saves and its result.

use futures_util::FutureExt;
use tokio::{sync::oneshot, time::timeout};
use tokio_util::task::AbortOnDropHandle;

use super::{client::Client, console::Console, pending_tasks::PendingTasks};
use crate::{
    cabinet::{Entry, Level, Outcome, Work},
    leaderboards::Placing,
    players::{Player, Profile},
    referee::{Finished, GameId, Save},
    screens::{AccountEffect, Effect, GameScreen, News, Showing, TodayScreen},
    server::{Opened, SaveLock, TakenSave},
    store::{self, Error, Progress, RetryQueue, with_timeout},
};

pub const TAKEN_OVER: &str = "Your game was taken over by a newer connection, and goes on there.";

#[derive(Default)]
pub struct Recorder {
    /// The save that this visit owns, and how many screens deep its game is.
    held: Option<(SaveLock, usize)>,
    /// Work for the game that has ended last. It stops when it is dropped.
    asides: Vec<AbortOnDropHandle<()>>,
    pub tasks: PendingTasks<Self>,
}

impl Recorder {
    pub fn lock(&self) -> Option<&SaveLock> {
        self.held.as_ref().map(|(lock, _)| lock)
    }

    /// Lets go of the save if its screen has closed.
    pub fn release_above(&mut self, depth: usize) {
        if self.held.take_if(|(_, own)| *own > depth).is_some() {
            self.stop_asides();
        }
    }

    /// In a task of its own, since a pending task would be stopped only when the visit next waits.
    pub fn work_aside(&mut self, console: &Console, work: Work) {
        let Some(game) = own_game(console) else { return };
        let pool = console.arcade.pool.clone();
        let requester = console.requester();
        let (sender, worked) = oneshot::channel();
        let task = async move { _ = sender.send(pool.run(requester, work).await.flatten()) };
        self.asides.retain(|aside| !aside.is_finished());
        self.asides.push(AbortOnDropHandle::new(tokio::spawn(task)));
        self.tasks.later_if_some(worked.map(Result::ok), move |_, console, result| {
            if own_game(console) == Some(game) {
                console.news(News::Worked(result));
            }
        });
    }

    pub fn stop_asides(&mut self) {
        self.asides.clear();
    }

    /// Opens a level, at its save if there is one. `dare` is the one to answer there.
    pub async fn start(
        &mut self,
        console: &mut Console,
        client: &mut Client,
        level: Level,
        dare: Option<GameId>,
    ) -> Result<(), String> {
        let arcade = console.arcade.clone();
        let player = console.player().clone();
        let daily = level.daily;
        let TakenSave { lock, lease, saved, is_store_away } =
            arcade.saves.take(&player, &level.id).await?;
        console.cx.is_unsaved |= is_store_away;
        let opening = arcade.saves.open(&player, console.requester(), level, saved, dare);
        let opened = client.unless_leaving(self.lock(), opening).await.ok_or(Client::STOPPED)??;
        let Some(Opened { play, is_resumed, warning, chase }) = opened else {
            // The try was another connection's.
            console.refresh(with_timeout(arcade.store.profile(&player)).await.ok().flatten());
            let today = TodayScreen::new(daily, &mut console.cx);
            console.open(today);
            return Ok(());
        };
        let briefing = chase.as_ref().filter(|_| !is_resumed).map(|chase| chase.briefing());
        if let Some(words) = warning.map(String::from).or(briefing) {
            console.cx.tell(words);
        }
        if play.level.is_time_trial() && console.cx.visitor.profile.has_won(&play.level.id) {
            console.cx.ask_account(AccountEffect::Records(Level::clone(&play.level).into()));
        }
        let screen = if is_resumed {
            GameScreen::resumed(play, lease)
        } else {
            GameScreen::new(play, lease)
        };
        self.held = Some((lock, console.open(screen.answering(chase))));
        Ok(())
    }

    /// Closes the game for a visit that wants its save.
    pub fn yield_save(&mut self, console: &mut Console) {
        console.close_from(1, TAKEN_OVER);
        // A newcomer who gave up waiting has loaded the save, which must not change under them.
        if self.lock().is_some_and(|lock| !lock.may_save()) {
            console.cx.effects.clear();
        }
    }

    pub fn save(&mut self, console: &mut Console, progress: Progress) {
        self.note_save(console, &progress.save);
        let game = progress.save.id;
        if progress.from == 0 && console.cx.is_unsaved {
            let saved = console.arcade.retry_queue.save(console.player().clone(), progress);
            return self
                .tasks
                .later(saved, move |_, console, saved| show_saved(console, game, &saved));
        }
        let saved = timeout(
            RetryQueue::SAVE_PATIENCE,
            console.arcade.store.save(console.player(), progress),
        );
        let was_unsaved = console.cx.is_unsaved;
        let news = saved.map(move |saved| {
            let saved = saved.unwrap_or_else(|_| Err(Error::Unavailable("no answer".into())));
            (was_unsaved || saved.is_err()).then_some(saved)
        });
        self.tasks.later_if_some(news, move |_, console, saved| {
            show_saved(console, game, &saved);
            if matches!(saved, Err(Error::Unavailable(_) | Error::Refused(_) | Error::Newer)) {
                console.news(News::SaveFailed);
            }
        });
    }

    /// It is tried until it succeeds.
    pub fn save_for_good(&mut self, console: &mut Console, progress: Progress) {
        self.note_save(console, &progress.save);
        let saved = console.arcade.retry_queue.save(console.player().clone(), progress);
        self.tasks.later(saved, |_, console, saved| console.note_write(&saved));
    }

    pub fn discard(&mut self, console: &mut Console, save: Save) {
        console.cx.visitor.profile.saves.retain(|own| own.id != save.id);
        let done = console.arcade.retry_queue.discard(console.player(), save);
        self.tasks.later(done, |_, console, done| console.note_write(&done));
    }

    /// Waits a moment for the result to be stored, so that it is usually shown with its rank.
    pub async fn finish(&mut self, console: &mut Console, game: Finished, log: Vec<Entry>) {
        console.painter.stop_clock();
        console.redraw();
        console.cx.visitor.is_enrolled = true;
        console.cx.visitor.profile.saves.retain(|save| save.id != game.id);
        let player = console.player().clone();
        let store = console.arcade.store.clone();
        let placed = console.arcade.retry_queue.finish(player.clone(), game.clone(), log);
        let mut recorded =
            async move { (placed.await, store.profile(&player).await.ok().flatten()) }.boxed();
        let in_time =
            async move { timeout(RetryQueue::PATIENCE, &mut recorded).await.map_err(|_| recorded) };
        let is_abandoned = game.summary.outcome == Outcome::Abandoned;
        let show = move |recorder: &mut Self, console: &mut Console, in_time| match in_time {
            Ok((placed, stored)) => show_result(console, &game, placed, stored),
            Err(late) => {
                console.note_unsaved(true);
                recorder.tasks.later(late, move |_, console, (placed, stored)| {
                    show_result(console, &game, placed, stored)
                });
            }
        };
        // Nothing on screen waits for an abandoned game's result.
        if is_abandoned {
            self.tasks.later(in_time, show);
        } else {
            show(self, console, in_time.await);
        }
    }

    fn note_save(&mut self, console: &mut Console, save: &Save) {
        if let Some((lock, _)) = &mut self.held {
            lock.hold_game(save.id);
        }
        let saves = &mut console.cx.visitor.profile.saves;
        saves.retain(|older| older.level != save.level);
        saves.reserve_exact(1);
        saves.insert(0, save.clone());
        console.note_enrolled();
    }
}

fn own_game(console: &Console) -> Option<GameId> {
    match console.screens.showing()? {
        Showing::Own(play, _) => Some(play.id),
        Showing::Shared(..) => None,
    }
}

fn show_saved(console: &mut Console, game: GameId, saved: &store::Result<()>) {
    console.note_unsaved(!matches!(saved, Ok(()) | Err(Error::Superseded | Error::Occupied)));
    match saved {
        Err(Error::Superseded) => lose_save(console, game),
        Err(Error::Occupied) => console
            .tell("Your older game keeps this level's save. This one counts if you finish it now."),
        _ => {}
    }
}

fn show_result(
    console: &mut Console,
    game: &Finished,
    placed: store::Result<Option<Placing>>,
    stored: Option<(Player, Profile)>,
) {
    console.note_write(&placed);
    console.refresh(stored);
    match placed {
        Ok(placing) => {
            if placing.is_some() {
                console.cx.ask(Effect::RefetchScores);
            }
            console.arcade.notices.announce_result(console.player(), game, placing);
            console.news(News::Recorded(game.id, placing));
        }
        Err(Error::Superseded) => lose_save(console, game.id),
        Err(_) => {}
    }
}

/// The store says that a game has gone on through another node.
fn lose_save(console: &mut Console, game: GameId) {
    if own_game(console) == Some(game) {
        console.close_from(1, TAKEN_OVER);
        console.cx.effects.clear();
    }
}
