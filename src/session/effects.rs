//! Carrying out what the screens ask for.

use std::time::{Duration, Instant};

use futures_util::FutureExt;
use tokio::time::timeout;

use super::{
    Failure,
    audio::Signal,
    command::Door,
    reports,
    seats::Handover,
    visit::{End, Visit},
};
use crate::{
    games::{Entry, Level, Mode, Outcome, catalogue},
    play::{Finished, GameId, Play, Replay, Save},
    rooms::Entrance,
    screens::{Daily, Departure, Effect, GameScreen, News, Question, ReplayScreen},
    store::{self, Code, Error, Placing, Player, Profile, Reply, promptly},
};

/// After this, an outcome is shown as not saved yet.
const RESULT_PATIENCE: Duration = Duration::from_secs(1);
const HISTORY_PAGE: usize = 200;

impl Visit {
    pub(super) async fn enter(
        &mut self,
        door: Door,
        key_owner: Option<Player>,
    ) -> Result<(), Failure> {
        let visitor = &self.cx.visitor;
        let has_save = |level: &&_| visitor.profile.saves.iter().any(|save| save.level == **level);
        let left_at = visitor.player.at_game.as_ref().filter(has_save).and_then(catalogue::level);
        let held = self.arcade.rooms.holding(visitor.player.id);
        let entered = match (door, held, left_at) {
            // The room may have closed since; then there is the lobby.
            (Door::Usual, Some(code), _) => self.enter_room(Entrance::Code(code)).await.or(Ok(())),
            (Door::Usual, _, Some(level)) => self.start(level).await.or(Ok(())),
            (Door::Usual, ..) => Ok(()),
            (Door::Level(level), ..) => self.start(level).await,
            (Door::Replay(id), ..) => self.replay(id).await,
            (Door::Room(code), ..) => match code.parse() {
                Ok(code) => self.enter_room(Entrance::Code(code)).await,
                Err(why) => Err(why.to_string()),
            },
            (Door::Watch(name), ..) => self.watch(&name),
        };
        entered.map_err(Failure::Failed)?;
        if let Some(other) = key_owner {
            let (own, other_name) = (&self.cx.visitor.player.name, &other.name);
            let text = format!(
                "Your code is {own}'s, but this machine's key is {other_name}'s, who has games too.\n\n\
                 Linking moves {other_name}'s games and keys to {own}. Where both have a save of the \
                 same level, the later one is kept."
            );
            self.cx.open(Question::new(
                text,
                "Keep the two apart",
                "Link the key and merge",
                Effect::Merge(other.id),
            ));
        }
        self.settle().await;
        Ok(())
    }

    /// Carries out effects, and those that they lead to, until none is left.
    pub(super) async fn settle(&mut self) {
        while !self.cx.effects.is_empty() {
            for effect in std::mem::take(&mut self.cx.effects) {
                // Boxed, so that a waiting visit does not carry room for the largest effect.
                Box::pin(self.carry_out(effect)).await;
            }
        }
        self.seat.take_if(|(_, depth)| *depth > self.screens.depth());
        self.company.keep_to(self.screens.depth());
    }

    async fn carry_out(&mut self, effect: Effect) {
        let (arcade, player) = (self.arcade.clone(), self.cx.visitor.player.clone());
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
            Effect::Order(order) => self.order(order),
            Effect::Watch(name) => self.watch(&name).unwrap_or_else(|why| self.apologise(&why)),
            Effect::Work(work) => {
                self.news(News::Worked(arcade.pool.run(player.id, work).await.flatten()))
            }
            Effect::Sound(cue) => {
                self.painter.cue = self.painter.cue.max(Some(cue));
                arcade.speakers.signal(player.id, Signal::Cue(cue));
            }
            Effect::Save(progress) => {
                self.note_save(&progress.save);
                self.later(store.save(&player, progress), |visit, saved| {
                    visit.note_write(&saved);
                    saved.unwrap_or_else(|_| visit.news(News::SaveFailed));
                });
            }
            Effect::LastSave(progress) => {
                self.note_save(&progress.save);
                self.later(arcade.keeper.save(player, progress), |visit, saved| {
                    visit.note_write(&saved)
                });
            }
            Effect::Discard(save) => {
                self.cx.visitor.profile.saves.retain(|own| own.id != save.id);
                self.later(store.discard(player.id, save), |visit, done| visit.note_write(&done));
            }
            Effect::Finish(game, log) => self.finish(player, game, log).await,
            Effect::Replay(id) => self.replay(id).await.unwrap_or_else(|why| self.apologise(&why)),
            Effect::History(before) => {
                let games = promptly(store.history(player.id, before, HISTORY_PAGE)).await;
                self.news(News::History(games.unwrap_or_default()));
            }
            Effect::KeepSettings => {
                arcade.speakers.signal(player.id, Signal::Mixer(player.settings.mixer()));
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
            Effect::DeleteAccount => match promptly(store.delete(player.id)).await {
                Ok(()) => {
                    self.end = Some(End::Deleted);
                    arcade.bulletin.send_modify(|news| news.deleted = Some(player.id));
                }
                Err(_) => self.apologise("nothing can be deleted just now; try again later"),
            },
            Effect::Merge(other) => {
                if self.amend(store.merge(other, &player)).await
                    && let Ok(Some((_, profile))) = promptly(store.profile(&player)).await
                {
                    self.cx.visitor.profile = profile;
                    self.cx.tell("The key is linked, and its games are yours.");
                }
            }
        }
    }

    fn apologise(&mut self, why: &str) {
        self.cx.tell(format!("Sorry, {why}."));
    }

    async fn start(&mut self, level: Level) -> Result<(), String> {
        if matches!(level.mode, Mode::Race | Mode::Coop) {
            return self.enter_room(Entrance::New(level)).await;
        }
        let (arcade, player) = (&self.arcade, self.cx.visitor.player.id);
        let seat = arcade.seats.take(player, level.id.clone()).await;
        let loaded = promptly(arcade.store.load(player, level.id.clone())).await;
        self.cx.is_unsaved |= loaded.is_err();
        let saved = loaded.ok().flatten().filter(|(save, _)| !arcade.keeper.has_ended(save.id));
        let resumed = saved.and_then(|(save, log)| {
            let damaged = |why: &_| {
                tracing::error!(level = %level.id, %why, "a save does not replay");
                self.apologise("your saved game was damaged; this is a new one");
            };
            Play::resume(level.clone(), &save, log).inspect_err(damaged).ok()
        });
        let screen = match (resumed, level.mode) {
            (Some(play), _) => GameScreen::resumed(play),
            (None, Mode::Daily(day)) => match self.deal_daily(level).await? {
                Some(play) => GameScreen::new(play),
                None => {
                    self.screens.open(Box::new(Daily::new(day)));
                    return Ok(());
                }
            },
            (None, _) => GameScreen::new(Play::new(level)),
        };
        self.screens.open(Box::new(screen));
        self.seat = Some((seat, self.screens.depth()));
        Ok(())
    }

    pub(super) async fn yield_seat(&mut self, handover: Option<Handover>) {
        self.seat = None;
        self.cx.now = Instant::now();
        self.screens.close_all(Departure::FromArcade, &mut self.cx);
        // A newcomer who gave up waiting has loaded the save, which must not change under them.
        if handover.as_ref().is_none_or(Handover::is_closed) {
            self.cx.effects.clear();
        }
        self.settle().await;
        self.cx.tell("Your game was taken over by a newer connection, and goes on there.");
        self.redraw();
    }

    async fn replay(&mut self, id: GameId) -> Result<(), String> {
        let (level, player, game, log) =
            reports::replay(&self.arcade.store, id, &self.cx.visitor.profile).await?;
        let replay = Replay::new(level, log).map_err(|_| "that replay is damaged")?;
        self.screens.open(Box::new(ReplayScreen::new(replay, player, game, Instant::now())));
        Ok(())
    }

    async fn finish(&mut self, player: Player, game: Finished, log: Vec<Entry>) {
        let (id, store) = (game.id, self.arcade.store.clone());
        // Nothing on screen waits for an abandoned game's result.
        let patience =
            if game.summary.outcome == Outcome::Abandoned { None } else { Some(RESULT_PATIENCE) };
        self.cx.visitor.is_enrolled = true;
        self.cx.visitor.profile.saves.retain(|save| save.id != id);
        let placed = self.arcade.keeper.finish(player.clone(), game.clone(), log);
        let mut recorded =
            async move { (placed.await, store.profile(&player).await.ok().flatten()) }.boxed();
        if let Some(patience) = patience {
            match timeout(patience, &mut recorded).await {
                Ok((placed, profile)) => return self.recorded(&game, placed, profile),
                Err(_) => self.cx.is_unsaved = true,
            }
        }
        self.later(recorded, move |visit, (placed, profile)| {
            visit.recorded(&game, placed, profile)
        });
    }

    fn recorded(
        &mut self,
        game: &Finished,
        placed: store::Result<Option<Placing>>,
        stored: Option<(Player, Profile)>,
    ) {
        self.note_write(&placed);
        self.refresh(stored);
        if let Ok(placing) = placed {
            placing.into_iter().for_each(|placing| self.boast(game, placing));
            self.news(News::Recorded(game.id, placing));
        }
    }

    /// This visit's own list of saves may be ahead of the store's.
    pub(super) fn refresh(&mut self, stored: Option<(Player, Profile)>) {
        if let Some((player, Profile { overall, levels, .. })) = stored {
            self.adopt(player);
            (self.cx.visitor.profile.overall, self.cx.visitor.profile.levels) = (overall, levels);
        }
    }

    /// Waits for a change to the player. If it is not made, they are told why.
    async fn amend(&mut self, change: impl Reply<Player>) -> bool {
        let changed = promptly(change).await;
        self.note_write(&changed);
        match &changed {
            Ok(player) => self.adopt(player.clone()),
            Err(Error::Refused(why)) => self.apologise(why),
            Err(Error::Unavailable(_)) => {
                self.cx.tell("Sorry, nothing can be saved just now. Try again later.")
            }
        }
        changed.is_ok()
    }

    /// The settings on screen may be ahead of the store's.
    fn adopt(&mut self, stored: Player) {
        let player = &mut self.cx.visitor.player;
        *player = Player { settings: std::mem::take(&mut player.settings), ..stored };
    }

    fn note_save(&mut self, save: &Save) {
        let visitor = &mut self.cx.visitor;
        visitor.is_enrolled = true;
        visitor.profile.saves.retain(|older| older.level != save.level);
        visitor.profile.saves.insert(0, save.clone());
    }

    fn note_write<T>(&mut self, result: &store::Result<T>) {
        let has_failed = matches!(result, Err(Error::Unavailable(_)));
        if std::mem::replace(&mut self.cx.is_unsaved, has_failed) != has_failed {
            self.redraw();
        }
    }
}
