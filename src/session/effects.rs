//! Carrying out what the screens ask for.

use futures_util::FutureExt;
use tokio::time::timeout;

use super::visit::{End, Visit};
use crate::{
    cabinet::{Entry, Outcome},
    leaderboards::Placing,
    players::{Code, Player, Profile},
    referee::{Finished, GameId, Save},
    screens::{Departure, Effect, News},
    server::{Notice, Signal},
    store::{self, Error, Progress, Reply, RetryQueue, with_timeout},
};

const HISTORY_PAGE: usize = 200;

impl Visit {
    /// Carries out effects, and those that they lead to, until none is left.
    pub async fn settle(&mut self) {
        while !self.cx.effects.is_empty() {
            for effect in std::mem::take(&mut self.cx.effects) {
                // Boxed, so that a waiting visit does not carry room for the largest effect.
                Box::pin(self.carry_out(effect)).await;
            }
        }
        self.save_lock.take_if(|(_, depth)| *depth > self.screens.depth());
        self.social.keep_to(self.screens.depth());
    }

    async fn carry_out(&mut self, effect: Effect) {
        let arcade = self.arcade.clone();
        let player = self.cx.visitor.player.clone();
        let store = &arcade.store;
        match effect {
            Effect::Open(screen) => self.screens.open(screen),
            Effect::Close => self.screens.close(Departure::ToLobby, &mut self.cx),
            Effect::Quit => self.end = Some(End::Left),
            Effect::Start(level) => {
                self.start(level).await.unwrap_or_else(|why| self.apologise(&why))
            }
            Effect::Enter(entrance) => {
                self.enter_room(entrance).await.unwrap_or_else(|why| self.apologise(&why))
            }
            Effect::RoomCommand(order) => self.order(order),
            Effect::Watch(name) => {
                self.watch(&name).await.unwrap_or_else(|why| self.apologise(&why))
            }
            Effect::Work(work) => {
                let work = arcade.pool.run(self.requester(), work);
                if let Some(result) = self.unless_leaving(work).await {
                    self.news(News::Worked(result.flatten()));
                }
            }
            Effect::Ping => self.ping(),
            Effect::Sound(cue) => {
                self.painter.cue = self.painter.cue.max(Some(cue));
                arcade.sound(player.id, Signal::Cue(cue));
            }
            Effect::Save(progress) => self.save(player, progress),
            Effect::LastSave(progress) => {
                self.note_save(&progress.save);
                self.later(arcade.retry_queue.save(player, progress), |visit, saved| {
                    visit.note_write(&saved)
                });
            }
            Effect::Discard(save) => {
                self.cx.visitor.profile.saves.retain(|own| own.id != save.id);
                self.later(arcade.retry_queue.discard(&player, save), |visit, done| {
                    visit.note_write(&done)
                });
            }
            Effect::Finish(game, log) => self.finish(player, game, log).await,
            Effect::Replay(id) => self.replay(id).await.unwrap_or_else(|why| self.apologise(&why)),
            Effect::History(before) => {
                let games = with_timeout(store.history(&player, before, HISTORY_PAGE)).await;
                self.news(News::History(games.unwrap_or_default()));
            }
            Effect::WholeProfile => {
                if self.cx.visitor.profile.older_dailies.is_some() {
                    self.refresh(with_timeout(store.whole_profile(&player)).await.ok().flatten());
                }
            }
            Effect::KeepSettings => {
                arcade.sound(player.id, Signal::Mixer(player.settings.mixer()));
                if self.cx.visitor.is_enrolled {
                    let kept = store.keep_settings(&player, player.settings.clone());
                    self.later(kept, |visit, kept| visit.note_write(&kept));
                }
            }
            Effect::Rename(name) => {
                if self.amend(store.rename(&player, name)).await {
                    self.news(News::Renamed);
                }
            }
            Effect::NewCode => {
                let code = Code::random();
                if self.amend(store.replace_code(&player, code.hash())).await {
                    self.cx.visitor.code = Some(code);
                }
            }
            Effect::Unlink(key) => _ = self.amend(store.unlink(&player, key)).await,
            Effect::DeleteAccount => match with_timeout(store.delete(&player)).await {
                Ok(()) => {
                    self.end = Some(End::Deleted);
                    arcade.publish(Notice::Deleted(player.id));
                }
                Err(_) => self.apologise("nothing can be deleted just now; try again later"),
            },
            Effect::Merge(other) => {
                if self.amend(store.merge(other, &player)).await
                    && let Ok(Some((_, profile))) = with_timeout(store.profile(&player)).await
                {
                    self.cx.visitor.profile = profile;
                    self.cx.tell("The key is linked, and its games are yours.");
                }
            }
        }
    }

    pub fn apologise(&mut self, why: &str) {
        self.cx.tell(format!("Sorry, {why}."));
    }

    fn save(&mut self, player: Player, progress: Progress) {
        self.note_save(&progress.save);
        let game = progress.save.id;
        if progress.from == 0 && self.cx.is_unsaved {
            let saved = self.arcade.retry_queue.save(player, progress);
            return self.later(saved, move |visit, saved| visit.saved(game, &saved));
        }
        let saved = timeout(RetryQueue::SAVE_PATIENCE, self.arcade.store.save(&player, progress));
        self.later(saved, move |visit, saved| {
            let saved = saved.unwrap_or(Err(Error::Unavailable("no answer".into())));
            visit.saved(game, &saved);
            if matches!(saved, Err(Error::Unavailable(_) | Error::Refused(_) | Error::Newer)) {
                visit.news(News::SaveFailed);
            }
        });
    }

    fn saved(&mut self, game: GameId, saved: &store::Result<()>) {
        self.note_unsaved(!matches!(saved, Ok(()) | Err(Error::Superseded | Error::Occupied)));
        match saved {
            Err(Error::Superseded) => self.lose_save(game),
            Err(Error::Occupied) => {
                self.cx.tell("Your older game keeps this level's save. This one counts if you finish it now.");
                self.redraw();
            }
            _ => {}
        }
    }

    async fn finish(&mut self, player: Player, game: Finished, log: Vec<Entry>) {
        let id = game.id;
        let store = self.arcade.store.clone();
        self.cx.visitor.is_enrolled = true;
        self.cx.visitor.profile.saves.retain(|save| save.id != id);
        let placed = self.arcade.retry_queue.finish(player.clone(), game.clone(), log);
        let mut recorded =
            async move { (placed.await, store.profile(&player).await.ok().flatten()) }.boxed();
        let is_abandoned = game.summary.outcome == Outcome::Abandoned;
        let in_time =
            async move { timeout(RetryQueue::PATIENCE, &mut recorded).await.map_err(|_| recorded) };
        let show = move |visit: &mut Self, in_time| match in_time {
            Ok((placed, profile)) => visit.recorded(&game, placed, profile),
            Err(late) => {
                visit.note_unsaved(true);
                visit.later(late, move |visit, (placed, profile)| {
                    visit.recorded(&game, placed, profile)
                });
            }
        };
        // Nothing on screen waits for an abandoned game's result.
        if is_abandoned {
            self.later(in_time, show);
        } else {
            show(self, in_time.await);
        }
    }

    fn recorded(
        &mut self,
        game: &Finished,
        placed: store::Result<Option<Placing>>,
        stored: Option<(Player, Profile)>,
    ) {
        self.note_write(&placed);
        self.refresh(stored);
        if placed == Err(Error::Superseded) {
            self.lose_save(game.id);
        } else if let Ok(placing) = placed {
            if let Some(placing) = placing {
                self.refetch_scores();
                self.announce_record(game, placing);
            }
            self.news(News::Recorded(game.id, placing));
        }
    }

    /// This visit's own list of saves may be ahead of the store's.
    pub fn refresh(&mut self, stored: Option<(Player, Profile)>) {
        let Some((player, profile)) = stored else { return };
        // An open game stays with the identity under which its lease was taken.
        if self.save_lock.is_none() || player.id == self.cx.visitor.player.id {
            self.adopt(player);
        }
        self.cx.visitor.profile.update_tallies(profile);
    }

    /// Waits for a change to the player. If it is not made, they are told why.
    async fn amend(&mut self, change: impl Reply<Player>) -> bool {
        let changed = with_timeout(change).await;
        self.note_write(&changed);
        match &changed {
            Ok(player) => self.adopt(player.clone()),
            Err(Error::Refused(why)) => self.apologise(why),
            Err(_) => self.cx.tell("Sorry, nothing can be saved just now. Try again later."),
        }
        changed.is_ok()
    }

    /// The settings on screen may be ahead of the store's.
    fn adopt(&mut self, stored: Player) {
        let player = &mut self.cx.visitor.player;
        *player = Player { settings: std::mem::take(&mut player.settings), ..stored };
    }

    fn note_save(&mut self, save: &Save) {
        if let Some((save_lock, _)) = &mut self.save_lock {
            save_lock.hold_game(save.id);
        }
        let visitor = &mut self.cx.visitor;
        // A guest's way back appears with their first save.
        let is_first = !std::mem::replace(&mut visitor.is_enrolled, true);
        visitor.profile.saves.retain(|older| older.level != save.level);
        visitor.profile.saves.insert(0, save.clone());
        if is_first {
            self.redraw();
        }
    }

    fn note_write<T>(&mut self, result: &store::Result<T>) {
        self.note_unsaved(matches!(result, Err(Error::Unavailable(_) | Error::Newer)));
    }

    fn note_unsaved(&mut self, has_failed: bool) {
        if std::mem::replace(&mut self.cx.is_unsaved, has_failed) != has_failed {
            self.redraw();
        }
    }
}
