//! Somebody else's game, as text.

use std::time::Duration;

use tokio::time::timeout;

use super::{
    game::{Instruction, ShownGame, Standing, TextGame, clocks_in_words, follow_to_end},
    visit::TextVisit,
};
use crate::{
    cabinet::{Refusal, Status},
    games::catalogue,
    players::{Name, Profile},
    presence::Watching,
    referee::{Live, Replica},
};

const FIRST_SIGHT_WITHIN: Duration = Duration::from_secs(1);

pub struct TextWatch {
    player: Name,
    watching: Watching,
    /// The watcher's, which says which dailies they may see.
    profile: Profile,
    replica: Option<Replica>,
}

impl TextWatch {
    pub async fn open(visit: &TextVisit, profile: &Profile, name: &Name) -> Result<Self, String> {
        let (player, watching) = visit.arcade.watch(&visit.player, name).await?;
        let mut watched = Self { player, watching, profile: profile.clone(), replica: None };
        // The player's visit has to hear of its watcher before it shows anything.
        timeout(FIRST_SIGHT_WITHIN, watched.watching.live.wait_for(Option::is_some)).await.ok();
        watched.watching.live.mark_changed();
        watched.changed().await.ok();
        Ok(watched)
    }

    fn situation(&self) -> String {
        let player = &self.player;
        let Some(Replica { live, game, .. }) = &self.replica else {
            return format!(
                "Waiting for a game of {player}'s that you may see, and that text can keep up with."
            );
        };
        match (&live.scoreboard, game.status()) {
            (Some(scoreboard), _) => {
                let turn = scoreboard
                    .turn
                    .map(|seat| format!("{} is to move.", scoreboard.names[seat.index()]));
                scoreboard.verdict.clone().or(turn).unwrap_or_default()
            }
            (None, Status::Over(outcome)) => format!("{player}: {}.", outcome.name()),
            (None, _) if live.is_paused => "Paused.".into(),
            (None, _) => String::new(),
        }
    }
}

impl TextGame for TextWatch {
    fn standing(&self) -> Standing<'_> {
        let mut standing =
            Standing::onlooker(format!("Watching {}.", self.player), self.situation());
        // A pause hides the game, as it does on a screen.
        if let Some(replica) = self.replica.as_ref().filter(|replica| !replica.live.is_paused) {
            standing.title = format!("Watching {} at {}.", self.player, replica.live.level.path());
            standing.position = Some(ShownGame::of(replica));
            standing.status = replica.game.status();
            standing.clocks =
                replica.live.scoreboard.as_deref().map(clocks_in_words).unwrap_or_default();
        }
        standing
    }

    /// The rules know nothing of resigning or of clocks.
    fn is_finished(&self) -> bool {
        let scoreboard = self.replica.as_ref().and_then(|replica| replica.live.scoreboard.as_ref());
        self.standing().status.is_over() || scoreboard.is_some_and(|board| board.verdict.is_some())
    }

    async fn obey(&mut self, _instruction: Instruction) -> Result<(), Refusal> {
        Err(Refusal::new("You are only looking on."))
    }

    async fn changed(&mut self) -> Result<(), String> {
        // If catching up with a log was cancelled, finish that first.
        if self.replica.as_ref().is_none_or(|replica| replica.wake_at().is_none()) {
            self.watching.live.changed().await.map_err(|_| "The player has left.")?;
        }
        let may_see = |live: &Live| {
            !live.level.is_real_time && self.profile.may_see(&live.level.id, catalogue::today())
        };
        let live = self.watching.live.borrow_and_update().clone().filter(may_see);
        follow_to_end(&mut self.replica, live.as_ref()).await;
        Ok(())
    }
}
