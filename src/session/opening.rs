//! Opening a game: where a visit begins, a level at its save, the daily, a replay.

use std::time::Instant;

use jiff::Timestamp;
use sha2::{Digest, Sha256};

use super::{destination::Destination, failure::Failure, visit::Visit};
use crate::{
    cabinet::{Entry, Level},
    games::catalogue,
    players::Player,
    referee::{GameId, MOVES_AT_ONCE, Marks, Play, Replay, Save},
    rooms::Entrance,
    screens::{
        DailyScreen, Departure, Effect, GameScreen, Question, ReplayScreen, Showing, open_cabinet,
    },
    store::{Error, Lease, Recording, Taken, with_timeout},
};

const TAKEN_OVER: &str = "Your game was taken over by a newer connection, and goes on there.";
const STOPPED: &str = "that was stopped before it was ready";

impl Visit {
    pub async fn enter(
        &mut self,
        destination: Destination,
        key_owner: Option<Player>,
    ) -> Result<(), Failure> {
        let visitor = &self.cx.visitor;
        let at_game = visitor.player.at_game.as_ref();
        let open_save = visitor.profile.saves.iter().find(|save| Some(&save.level) == at_game);
        let left_at = open_save.and_then(|save| catalogue::level(&save.level));
        let held = match destination {
            Destination::Usual if !visitor.is_guest => {
                self.arcade.rooms.holding(visitor.player.id, open_save).await
            }
            _ => None,
        };
        let entered = match (destination, held, left_at) {
            // The room may have closed since; then there is the lobby.
            (Destination::Usual, Some(code), _) => {
                self.enter_room(Entrance::Code(code)).await.or(Ok(()))
            }
            (Destination::Usual, _, Some(level)) => self.start(level).await.or(Ok(())),
            (Destination::Usual, ..) => Ok(()),
            (Destination::Level(level), ..) => self.start(*level).await,
            (Destination::Cabinet(cabinet), ..) => {
                self.cx.effects.extend(open_cabinet(cabinet, &self.cx));
                Ok(())
            }
            (Destination::Replay(id), ..) => self.replay(id).await,
            (Destination::Room(code), ..) => match code.parse() {
                Ok(code) => self.enter_room(Entrance::Code(code)).await,
                Err(why) => Err(why.to_string()),
            },
            (Destination::Watch(name), ..) => self.watch(&name).await,
        };
        entered.map_err(Failure::Failed)?;
        if let Some(other) = key_owner {
            let own = &self.cx.visitor.player.name;
            let other_name = &other.name;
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

    pub async fn start(&mut self, level: Level) -> Result<(), String> {
        if level.room.is_some() {
            return self.enter_room(Entrance::New(level)).await;
        }
        let (save_lock, taken) = self.arcade.take_save(&self.cx.visitor.player, &level.id).await;
        if let Err(newer @ Error::Newer) = &taken {
            return Err(newer.to_string());
        }
        self.cx.is_unsaved |= taken.is_err();
        let Taken { lease, saved } =
            taken.unwrap_or(Taken { lease: Lease::Unclaimed(Timestamp::now()), saved: None });
        let resumed = match saved {
            Some((save, log)) => self.resume(level.clone(), save, log).await?,
            None => None,
        };
        let screen = match (resumed, level.daily) {
            (Some(play), _) => GameScreen::resumed(play, lease),
            (None, Some(day)) => match self.deal_daily(level).await? {
                Some(play) => GameScreen::new(play, lease),
                None => {
                    self.screens.open(Box::new(DailyScreen::new(day)));
                    return Ok(());
                }
            },
            (None, _) => GameScreen::new(Play::new(level), lease),
        };
        self.screens.open(Box::new(screen));
        self.save_lock = Some((save_lock, self.screens.depth()));
        Ok(())
    }

    /// `None` if the save is damaged.
    async fn resume(
        &mut self,
        level: Level,
        save: Save,
        log: Vec<Entry>,
    ) -> Result<Option<Play>, String> {
        let id = level.id.clone();
        let is_long = log.len() > MOVES_AT_ONCE;
        let resume = move || Play::resume(level, &save, log);
        let resumed = if is_long {
            let pool = self.arcade.pool.clone();
            let resumed =
                self.unless_leaving(pool.run(self.requester(), resume)).await.ok_or(STOPPED)?;
            resumed
                .map_err(|_| "your saved game cannot be opened just now; try again in a moment")?
        } else {
            resume()
        };
        if let Err(why) = &resumed {
            tracing::error!(level = %id, %why, "a save does not replay");
            self.apologise("your saved game was damaged; this is a new one");
        }
        Ok(resumed.ok())
    }

    pub async fn yield_save(&mut self) {
        self.cx.now = Instant::now();
        self.screens.close_all(Departure::FromArcade, &mut self.cx);
        // A newcomer who gave up waiting has loaded the save, which must not change under them.
        if self.save_lock.as_ref().is_some_and(|(save_lock, _)| !save_lock.may_save()) {
            self.cx.effects.clear();
        }
        self.settle().await;
        self.cx.tell(TAKEN_OVER);
        self.redraw();
    }

    /// The store says that a game has gone on through another node.
    pub fn lose_save(&mut self, game: GameId) {
        if matches!(self.screens.showing(), Some(Showing::Own(play, _)) if play.id == game) {
            self.close_from(1, TAKEN_OVER);
            self.cx.effects.clear();
        }
    }

    pub async fn replay(&mut self, id: GameId) -> Result<(), String> {
        let arcade = self.arcade.clone();
        let viewer = self.cx.visitor.profile.clone();
        let opening = arcade.replays.open(id, &viewer, self.requester());
        let (Recording { player, game, .. }, log) =
            self.unless_leaving(opening).await.ok_or(STOPPED)??;
        let replay = Replay::new(log);
        self.screens.open(Box::new(ReplayScreen::new(replay, player, game, Instant::now())));
        Ok(())
    }

    /// A new game on a daily's board; `None` if the player has had their try and may not practise.
    async fn deal_daily(&mut self, level: Level) -> Result<Option<Play>, String> {
        let arcade = self.arcade.clone();
        let player = &self.cx.visitor.player;
        let away = |_| "the daily needs the store, which is not available";
        // Another connection may have had the try since this one came.
        let stored = with_timeout(arcade.store.profile(player)).await.map_err(away)?;
        let secret = with_timeout(arcade.store.secret()).await.map_err(away)?;
        if stored
            .iter()
            .flat_map(|(_, profile)| &profile.saves)
            .any(|save| save.level == level.id && !save.marks.practice)
        {
            return Err("your try at the daily cannot be opened just now".into());
        }
        self.refresh(stored);
        let profile = &self.cx.visitor.profile;
        let practice = profile.may_see(&level.id, catalogue::today());
        if !practice && profile.levels.contains_key(&level.id) {
            return Ok(None);
        }
        if level.daily.is_some_and(|daily| !practice && !profile.overall.has_won_before(daily.day))
        {
            self.cx.tell(DailyScreen::UNRANKED);
        }
        let seed = Sha256::new_with_prefix(secret).chain_update(&level.id.0).finalize().into();
        let deal = level.deal.clone();
        let dealt = arcade.pool.run(self.requester(), move || deal(seed));
        let dealt = self.unless_leaving(dealt).await.ok_or(STOPPED)?;
        let opening = dealt.ok().flatten().ok_or("the board could not be dealt just now")?;
        Play::given(level, &opening.moves, Some(seed), Marks { practice, ..Marks::default() })
            .map(Some)
            .map_err(|why| why.to_string())
    }
}
