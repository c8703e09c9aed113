//! A game for one, as text.

use std::time::{Duration, Instant};

use futures_util::{FutureExt, future::BoxFuture};
use tokio::time::{sleep_until, timeout};

use super::{
    ending::TextEnding,
    game::{Instruction, ShownGame, Standing, TextGame},
    visit::TextVisit,
};
use crate::{
    cabinet::{Actor, Level, Move, Refusal, Status, Viewer},
    friends::Chase,
    referee::{Finished, GameId, Live, Play},
    server::{Opened, SaveLock, TakenSave},
    session::TAKEN_OVER,
    store::{self, Autosave, Error, Progress},
    support::sync::or_never,
};

/// A line's answer waits this long for the store, and then says that it is late.
const PATIENCE: Duration = Duration::from_secs(3);

pub struct TextSolo {
    visit: TextVisit,
    play: Play,
    /// The dare that it answers.
    chase: Option<Box<Chase>>,
    lock: SaveLock,
    is_enrolled: bool,
    autosave: Autosave,
    saving: Option<BoxFuture<'static, store::Result<()>>>,
    ending: Option<TextEnding>,
}

impl TextSolo {
    /// Gives what the player should be warned of, too.
    pub async fn open(
        visit: &TextVisit,
        level: Level,
        dare: Option<GameId>,
        is_enrolled: bool,
    ) -> Result<(Self, Option<&'static str>), String> {
        let saves = &visit.arcade.saves;
        let TakenSave { lock, lease, saved, is_store_away } =
            saves.take(&visit.player, &level.id).await?;
        let opened = saves.open(&visit.player, visit.requester(), level, saved, dare).await?;
        let Opened { mut play, is_resumed, warning, chase } =
            opened.ok_or("you have had your try at that daily; there is a new one tomorrow")?;
        play.unpause(Instant::now());
        let autosave =
            if is_resumed { Autosave::resumed(&play, lease) } else { Autosave::new(&play, lease) };
        let game = Self {
            visit: visit.clone(),
            play,
            chase,
            lock,
            is_enrolled,
            autosave,
            saving: None,
            ending: None,
        };
        let delayed = is_store_away.then_some("Saving is delayed until the store is back.");
        Ok((game, warning.or(delayed).or(is_resumed.then_some("Your saved game goes on."))))
    }

    async fn make(&mut self, by: Actor, what: Move) -> Result<(), Refusal> {
        self.play.play(by, what, Instant::now())?;
        if self.visit.is_program() {
            self.play.mark_as_machine();
        }
        if self.play.status().is_over() {
            self.end(Play::finish).await;
        } else {
            self.autosave.save_soon(Instant::now());
        }
        Ok(())
    }

    /// Records the game as `close` gives it, unless it never got going.
    async fn end(&mut self, close: fn(&Play, Instant, u32) -> Finished) {
        let now = Instant::now();
        self.play.concede(now);
        let arcade = &self.visit.arcade;
        let player = &self.visit.player;
        let game = close(&self.play, now, arcade.venue.max_pace);
        let recording = if self.play.has_begun() || self.play.status().is_over() {
            self.is_enrolled = true;
            Some(
                arcade
                    .retry_queue
                    .finish(player.clone(), game.clone(), self.play.log().to_vec())
                    .boxed(),
            )
        } else {
            if self.autosave.has_save() {
                drop(arcade.retry_queue.discard(player, self.play.save(now)));
            }
            None
        };
        self.autosave.cancel();
        self.saving = None;
        let ending = self.ending.insert(TextEnding::new(game, recording));
        if ending.is_recording() {
            timeout(PATIENCE, ending.until_recorded(&self.visit)).await.ok();
        }
    }

    fn situation(&self) -> String {
        match (&self.ending, &self.chase) {
            (None, None) => String::new(),
            (None, Some(chase)) => chase.briefing(),
            (Some(ending), None) => ending.in_words(),
            (Some(ending), Some(chase)) => {
                format!("{} {}", ending.in_words(), chase.verdict_in_words(&ending.game))
            }
        }
    }

    fn take_progress(&mut self) -> Progress {
        self.lock.hold_game(self.play.id);
        self.is_enrolled = true;
        self.autosave.take_progress(&self.play, self.play.log().len(), Instant::now())
    }

    fn save(&mut self) {
        if self.saving.is_some() {
            self.autosave.resend_whole_log();
        }
        let progress = self.take_progress();
        let TextVisit { arcade, player, .. } = &self.visit;
        self.saving = Some(match progress.from {
            0 => arcade.retry_queue.save(player.clone(), progress).boxed(),
            _ => arcade.store.save(player, progress).boxed(),
        });
    }
}

impl TextGame for TextSolo {
    fn standing(&self) -> Standing<'_> {
        let play = &self.play;
        let ending = self.ending.as_ref();
        let is_withheld =
            play.status().is_over() && ending.is_some_and(|ending| ending.recorded_at.is_none());
        Standing {
            position: Some(ShownGame {
                id: play.id,
                game: &*play.game,
                length: play.log().len(),
                is_withheld,
            }),
            playing: Some(&play.level),
            title: play.level.path(),
            viewer: Viewer::default(),
            status: ending
                .map_or(play.status(), |ending| Status::Over(ending.game.summary.outcome)),
            is_own_turn: ending.is_none(),
            situation: self.situation(),
            clocks: String::new(),
            code: None,
        }
    }

    fn stored_game(&self) -> Option<GameId> {
        let ending = self.ending.as_ref().filter(|ending| ending.recorded_at.is_some())?;
        self.play.level.lesson.is_none().then_some(ending.game.id)
    }

    fn live(&self, earlier: Option<&Live>) -> Option<Live> {
        Some(Live::of(
            &self.play,
            self.ending.as_ref().and_then(|ending| ending.recorded_at),
            earlier,
        ))
    }

    async fn obey(&mut self, instruction: Instruction) -> Result<(), Refusal> {
        match instruction {
            Instruction::Move(what) => return self.make(Actor::PLAYER, what).await,
            Instruction::Chance(what) => return self.make(Actor::Chance, what).await,
            Instruction::Resign if self.ending.is_some() => {
                return Err(Refusal::new("The game is over."));
            }
            Instruction::Resign => self.end(Play::finish).await,
            Instruction::New if self.play.level.daily.is_some() => {
                return Err(Refusal::new("There is one daily board, and a new one tomorrow."));
            }
            Instruction::New if self.play.level.is_dare() => {
                return Err(Refusal::new("A dare has one try."));
            }
            Instruction::New if self.play.level.is_made_of_mistakes() => {
                return Err(Refusal::new(
                    "This lesson is made when it is opened: type menu, and open it again.",
                ));
            }
            Instruction::New => {
                let mut next = Play::new(self.play.level.clone());
                self.visit.arcade.saves.deal_puzzle(self.visit.requester(), &mut next).await?;
                if self.ending.is_none() {
                    self.end(Play::restart).await;
                }
                self.autosave = Autosave::new(&next, self.autosave.lease);
                self.play = next;
                self.ending = None;
            }
            Instruction::Word(_) => {}
        }
        Ok(())
    }

    async fn changed(&mut self) -> Result<(), String> {
        let recorded =
            or_never(self.ending.as_mut().map(|ending| ending.until_recorded(&self.visit)));
        tokio::select! {
            biased;
            () = self.lock.claimed() => return Err(TAKEN_OVER.into()),
            () = recorded => {}
            saved = or_never(self.saving.as_mut()) => {
                self.saving = None;
                match saved {
                    Ok(()) => {}
                    Err(Error::Superseded) => return Err(TAKEN_OVER.into()),
                    Err(Error::Occupied) => self.autosave.forget_save(),
                    Err(_) => self.autosave.retry_soon(Instant::now()),
                }
            }
            () = or_never(self.autosave.due().map(|due| sleep_until(due.into()))) => self.save(),
        }
        Ok(())
    }

    async fn leave(mut self) -> Option<String> {
        if self.ending.is_some()
            || !self.play.is_worth_saving(self.is_enrolled)
            || !self.lock.may_save()
        {
            return None;
        }
        self.play.pause(Instant::now());
        self.autosave.resend_whole_log();
        let progress = self.take_progress();
        let saved = self.visit.arcade.retry_queue.save(self.visit.player.clone(), progress);
        // The write is in the queue, so whoever wants the save need not wait for it to land.
        drop(self.lock);
        match timeout(PATIENCE, saved).await {
            Ok(Ok(())) => Some("Your game is saved.".into()),
            Ok(Err(Error::Superseded)) => None,
            Ok(Err(error)) => {
                Some(format!("Your game could not be saved: {}.", error.for_player()))
            }
            Err(_) => Some("Saving is delayed until the store is back.".into()),
        }
    }
}
