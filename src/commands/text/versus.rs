//! A seat in a match, as text.

use std::time::{Duration, Instant};

use futures_util::{StreamExt, stream::BoxStream};
use jiff::Timestamp;
use tokio::time::sleep;

use super::{
    game::{Instruction, ShownGame, Standing, TextGame, clocks_in_words},
    party::others_waiting,
    visit::TextVisit,
};
use crate::{
    cabinet::{Level, Move, Refusal, Seat, Viewer},
    matches::{Act, Match, MatchEntrance, Occupant, Pace, Proposal, live, situation},
    presence::{Advert, OpenRoom},
    referee::{GameId, Live, Replica},
    store::{self, Error, with_timeout},
    support::sync::or_never,
};

/// A listener cannot see the clock, and so is warned with this much left.
const HURRY: Duration = Duration::from_secs(15);

pub struct TextMatch {
    visit: TextVisit,
    level: Level,
    current: Match,
    seat: Seat,
    replica: Option<Replica>,
    readings: BoxStream<'static, Match>,
    /// The player asked in this visit, and so goes on to the rematch once there is one.
    wants_rematch: bool,
    /// Tells the lobbies while it waits for a stranger.
    advert: Advert,
    /// To be said once.
    news: Vec<String>,
}

impl TextMatch {
    pub async fn enter(visit: &TextVisit, entrance: MatchEntrance) -> store::Result<Self> {
        let arcade = &visit.arcade;
        let (current, seat) =
            with_timeout(arcade.matches.enter(&visit.player, entrance, visit.played_by)).await?;
        let level = current.known_level().map_err(|_| Error::Newer)?;
        let follower = arcade.match_follower(visit.requester(), seat, Duration::ZERO);
        let readings = follower.follow(current.clone()).boxed();
        let mut game = Self {
            visit: visit.clone(),
            level,
            current: current.clone(),
            seat,
            replica: None,
            readings,
            wants_rematch: false,
            advert: arcade.presence.advert(),
            news: Vec::new(),
        };
        if current.seeks_stranger() && !visit.is_program() {
            game.news = others_waiting(visit, &visit.arcade.circle(&visit.player).await);
            game.news.push("Type bot to play the bot instead of waiting.".into());
        }
        game.update(current);
        Ok(game)
    }

    fn update(&mut self, later: Match) {
        if later.revision >= self.current.revision {
            let live =
                live(&later, &self.level, self.replica.as_ref().map(|replica| &replica.live));
            Replica::follow(&mut self.replica, Some(&live), Instant::now());
            self.advert.show(OpenRoom::of_match(&later, &self.visit.player));
            if later.is_on_the_clock(self.seat)
                && later.pace.clock().is_some()
                && !self.visit.is_program()
            {
                self.visit.lag.measure();
            }
            self.current = later;
        }
    }

    async fn act(&mut self, act: Act) -> Result<(), Refusal> {
        let acted = self.visit.arcade.matches.act(self.current.id, Some(&self.visit.player), act);
        self.update(with_timeout(acted).await.map_err(|error| error.refusal())?);
        Ok(())
    }

    async fn play(&mut self, what: Move) -> Result<(), Refusal> {
        // Checked against the match as the player last heard it, not as it may be by now.
        self.current.check_turn(self.seat)?;
        let after = self.current.log.len();
        let played_by = self.visit.played_by;
        self.act(Act::Move { after, what, played_by, lag: self.visit.lag.latest() }).await
    }

    fn agreed_rematch(&self) -> Option<GameId> {
        self.current.rematch.filter(|_| self.wants_rematch)
    }

    /// Can be cancelled, since entering a match again does no harm.
    async fn go_on_to(&mut self, rematch: GameId) -> Result<(), Refusal> {
        *self = Self::enter(&self.visit, MatchEntrance::Own(rematch))
            .await
            .map_err(|error| error.refusal())?;
        Ok(())
    }

    async fn play_bot_instead(&mut self) -> Result<(), Refusal> {
        let (true, Pace::Live(clock)) = (self.current.seeks_stranger(), self.current.pace) else {
            return Err(Refusal::new("The bot stands in only while you wait for a stranger."));
        };
        self.act(Act::Leave).await?;
        let entrance = MatchEntrance::New(Proposal::against_bot(&self.level, clock));
        *self = Self::enter(&self.visit, entrance).await.map_err(|error| error.refusal())?;
        Ok(())
    }

    /// How long until the player's own running clock is short of time.
    fn until_hurry(&self) -> Option<Duration> {
        let left = self.current.time_left(self.seat, Timestamp::now())?;
        let is_warned = self.current.is_on_the_clock(self.seat) && !self.visit.is_program();
        is_warned.then(|| left.saturating_sub(HURRY))
    }
}

impl TextGame for TextMatch {
    const WORDS: &[(&str, &str)] = &[
        ("draw", "offer a draw, or accept one"),
        ("takeback", "take your last move back, which marks the game as hinted"),
        ("claim", "end the match, once your opponent has left it and not come back"),
        ("bot", "stop waiting for a stranger, and play the bot"),
    ];

    fn has_use_for(&self, word: &str) -> bool {
        match word {
            "takeback" => self.current.allows_takebacks(),
            "claim" => self.current.grace().is_some(),
            _ => true,
        }
    }

    fn take_news(&mut self) -> Vec<String> {
        std::mem::take(&mut self.news)
    }

    fn standing(&self) -> Standing<'_> {
        let Self { current, seat, .. } = self;
        let opponent = current.side(seat.other());
        let mut title =
            format!("{}, {}. You play {}", self.level.path(), current.pace.title(), seat.name());
        if opponent.occupant != Occupant::Nobody {
            title += &format!(", against {}", opponent.name);
        }
        let mut situation = situation(current, *seat);
        if self.until_hurry() == Some(Duration::ZERO) {
            situation += " Hurry.";
        }
        if let Some(code) = current.invitation() {
            situation += &format!(
                " Code: {code}\nThey type: {} join {code}",
                self.visit.arcade.venue.ssh_with_terminal()
            );
        }
        let scoreboard =
            self.replica.as_ref().and_then(|replica| replica.live.scoreboard.as_deref());
        Standing {
            position: self.replica.as_ref().map(ShownGame::of),
            playing: Some(&self.level),
            title: title + ".",
            viewer: Viewer::Seat(*seat),
            status: current.status(*seat),
            is_own_turn: current.awaits(*seat),
            situation,
            clocks: scoreboard.map(clocks_in_words).unwrap_or_default(),
            code: current.invitation().cloned(),
        }
    }

    fn stored_game(&self) -> Option<GameId> {
        self.current.has_result().then_some(self.current.id)
    }

    fn owes_answer(&self) -> bool {
        self.current.awaits(self.seat.other()) && self.current.bot().is_some()
    }

    fn live(&self, _earlier: Option<&Live>) -> Option<Live> {
        self.replica.as_ref().map(|replica| replica.live.clone())
    }

    async fn obey(&mut self, instruction: Instruction) -> Result<(), Refusal> {
        match instruction {
            Instruction::Move(what) => self.play(what).await,
            Instruction::Chance(_) => Err(Refusal::new("That is not your move to make.")),
            Instruction::Resign | Instruction::Word(_) if self.current.is_over() => {
                Err(Refusal::new("The game is over."))
            }
            Instruction::Resign => self.act(Act::Resign).await,
            Instruction::Word("bot") => self.play_bot_instead().await,
            Instruction::Word("takeback") => {
                let takeback = self.replica.as_ref().and_then(|replica| replica.game.takeback());
                self.play(takeback.ok_or(Refusal::new("No move can be taken back."))?).await
            }
            Instruction::Word("claim") => self.act(Act::Claim).await,
            Instruction::Word("draw") => self.act(Act::Draw).await,
            Instruction::Word(word) => Err(Refusal::new(format!("There is no {word} here."))),
            Instruction::New => {
                if self.current.bot().is_some() && !self.current.is_over() {
                    // A game in which the player has not moved is no loss.
                    self.act(if self.current.has_moved(self.seat) {
                        Act::Resign
                    } else {
                        Act::Leave
                    })
                    .await?;
                }
                self.act(Act::Rematch).await?;
                self.wants_rematch = true;
                match self.agreed_rematch() {
                    Some(rematch) => self.go_on_to(rematch).await,
                    None => Ok(()),
                }
            }
        }
    }

    async fn changed(&mut self) -> Result<(), String> {
        if self.agreed_rematch().is_none() {
            let until_claim = self.current.time_to_claim(self.seat, Timestamp::now());
            let warning = self.until_hurry().or(until_claim).filter(|wait| !wait.is_zero());
            tokio::select! {
                later = self.readings.next() => self.update(later.ok_or("That match is gone.")?),
                () = or_never(warning.map(sleep)) => {}
            }
        }
        match self.agreed_rematch() {
            Some(rematch) => self.go_on_to(rematch).await.map_err(|why| why.to_string()),
            None => Ok(()),
        }
    }

    async fn leave(mut self) -> Option<String> {
        if self.current.seeks_stranger() || self.current.is_over() && self.wants_rematch {
            self.act(Act::Leave).await.ok();
        } else if self.current.grace().is_some() {
            self.act(Act::Drop).await.ok();
        }
        let clock = if self.current.is_running_live() { ", and its clock runs on" } else { "" };
        (!self.current.is_over())
            .then(|| format!("The match is saved{clock}. To go on: match {}", self.current.id))
    }
}
