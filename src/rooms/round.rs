//! One game of a party: a board for each racer, one for all, or one for each pair.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

use super::{
    battle::Battle,
    bot::{BotAnswer, BotPace, BotQuestion, BotStep, RoomBot},
    duel::{Duel, pairs},
    member::Member,
    view::{MemberView, Pairing},
};
use crate::{
    cabinet::{
        Actor, Glimpse, Level, Move, Opening, Outcome, Seat, Seed, Sharing, Status, TimeControl,
    },
    matches::{Cause, Verdict},
    referee::{Live, Marks, Play},
};

/// How long the others have once a racer has finished, or all but one are out.
const LAST_CALL: Duration = Duration::from_secs(3 * 60);
/// How long they have once the host has called time.
const HOSTS_CALL: Duration = Duration::from_secs(15);
const LONGEST_RACE: Duration = Duration::from_secs(30 * 60);
/// For a game for two that offers no clock.
const FALLBACK_CLOCK: TimeControl = TimeControl::new(10, 0);

/// A game, and the form in which its members follow it.
pub struct RoomGame {
    pub play: Play,
    duel: Option<Duel>,
    pub live: Option<Live>,
    /// Only in a battle.
    pub glimpse: Option<Glimpse>,
}

pub struct Round {
    level: Level,
    pub games: Vec<RoomGame>,
    /// The end that has been announced to those who are still playing.
    pub last_call: Option<Instant>,
    /// The limit of a race, which is not announced.
    ends_at: Option<Instant>,
    bot: Option<RoomBot>,
    battle: Option<Battle>,
}

/// What a round starts from.
pub struct RoundDeal {
    pub opening: Opening,
    pub seed: Seed,
    /// When play begins.
    pub start: Instant,
    /// How many rounds of matches the room has had.
    pub pairings: usize,
    pub bot: Option<&'static BotPace>,
}

impl RoomGame {
    fn new(play: Play) -> Self {
        Self { play, duel: None, live: None, glimpse: None }
    }

    fn is_over(&self) -> bool {
        self.play.status().is_over() || self.duel.as_ref().and_then(Duel::ended_at).is_some()
    }

    /// Brings `live` up to date. A match is revealed as soon as it ends, since it cannot be resumed
    /// after a crash.
    pub fn refresh(&mut self, revealed_at: Option<Instant>) {
        let revealed_at = self.duel.as_ref().map_or(revealed_at, Duel::ended_at);
        let mut live = Live::of(&self.play, revealed_at, self.live.as_ref());
        live.scoreboard = self.duel.as_ref().map(|duel| Arc::new(duel.scoreboard()));
        if self.live.as_ref().map(Live::length) != Some(live.length()) {
            self.glimpse = self.play.game.glimpse();
        }
        self.live = Some(live);
    }
}

impl Round {
    /// Gives each member a game. `None` if the opening does not suit the level.
    pub fn new(level: &Level, deal: RoundDeal, members: &mut [Member]) -> Option<Self> {
        let game = |seed: Seed| {
            let play =
                Play::given(level.clone(), &deal.opening.moves, Some(seed), Marks::default());
            play.ok().map(RoomGame::new)
        };
        let mut games = Vec::new();
        if let Some(terms) = level.matches {
            let control = terms.clocks.first().copied().unwrap_or(FALLBACK_CLOCK);
            // Each pair has its own seed, since a match that ends reveals its deal.
            let mut seeds = ChaCha8Rng::from_seed(deal.seed);
            for pair in pairs(members.len(), deal.pairings) {
                let names = pair.map(|index| members[index].seat.name.clone());
                for seat in Seat::BOTH {
                    let rival = names[seat.other().index()].clone();
                    let member = &mut members[pair[seat.index()]];
                    member.game = Some(games.len());
                    member.seat.pairing = Some(Pairing { seat, rival, outcome: None });
                }
                let duel = Some(Duel::new(names, control, deal.start));
                games.push(RoomGame { duel, ..game(seeds.random())? });
            }
        } else {
            for member in members {
                if level.is_race() || games.is_empty() {
                    games.push(game(deal.seed)?);
                }
                member.game = Some(games.len() - 1);
            }
        }
        Some(Self {
            level: level.clone(),
            battle: level.is_battle().then(|| Battle::new(deal.seed, games.len())),
            games,
            last_call: None,
            ends_at: level.is_race().then_some(deal.start + LONGEST_RACE),
            bot: deal.bot.map(|pace| RoomBot::new(pace, deal.opening.solution)),
        })
    }

    /// Of a co-op board that was in the store.
    pub fn resumed(play: Play) -> Self {
        let level = Level::clone(&play.level);
        Self {
            level,
            games: vec![RoomGame::new(play)],
            last_call: None,
            ends_at: None,
            bot: None,
            battle: None,
        }
    }

    /// A co-op's one game.
    pub fn shared(&self) -> Option<&Play> {
        self.games.first().filter(|_| self.level.is_coop()).map(|game| &game.play)
    }

    pub fn game_of(&self, member: &Member) -> Option<&RoomGame> {
        self.games.get(member.game?)
    }

    fn game_of_mut(&mut self, member: &Member) -> Option<&mut RoomGame> {
        self.games.get_mut(member.game?)
    }

    /// At the end of the countdown.
    pub fn start(&mut self, now: Instant) {
        for game in &mut self.games {
            game.play.start(now);
        }
    }

    pub fn stop(&mut self, now: Instant) {
        for game in &mut self.games {
            game.play.clock.stop(now);
        }
        self.last_call = None;
    }

    pub fn mark_as_machine(&mut self, member: &mut Member) {
        member.is_machine = true;
        if let Some(game) = self.game_of_mut(member) {
            game.play.mark_as_machine();
        }
    }

    /// True if the move was a mistake that the game counts.
    pub fn play(&mut self, member: &mut Member, what: Move, now: Instant) -> bool {
        let is_frozen = member.seat.frozen_until.is_some_and(|until| now < until);
        !is_frozen && self.apply(member, Actor::Seat(member.seat.side()), what, now)
    }

    fn apply(&mut self, member: &mut Member, by: Actor, what: Move, now: Instant) -> bool {
        let sharing = self.level.room;
        let Some(game) = self.game_of_mut(member) else { return false };
        if let Some(duel) = &mut game.duel {
            duel.check_clock(&*game.play.game, now);
        }
        let progress = game.play.game.progress().unwrap_or(0.0);
        let mishaps = game.play.game.conduct().mishaps;
        if game.is_over() || game.play.play(by, what, now).is_err() {
            return false;
        }
        let play = &game.play;
        if let Some(duel) = &mut game.duel {
            duel.follow(play, now);
            return false;
        }
        let seat = &mut member.seat;
        let is_mishap = play.game.conduct().mishaps > mishaps;
        seat.share += play.game.progress().unwrap_or(0.0) - progress;
        seat.mishaps += u32::from(is_mishap);
        let penalty = match sharing {
            Some(Sharing::Race { penalty }) => penalty,
            Some(Sharing::Battle) => None,
            Some(Sharing::Coop) | None => return is_mishap,
        };
        match play.status() {
            Status::Over(Outcome::Won) => {
                seat.finished_in = Some(play.clock.read(now));
                self.call(now + LAST_CALL);
            }
            Status::Over(_) => {
                seat.is_out = true;
                // Sums of steps differ in their last digits, and equals must share a place.
                seat.share = (seat.share * 1e4).round() / 1e4;
            }
            _ if is_mishap => seat.frozen_until = penalty.map(|penalty| now + penalty.freeze),
            _ => {}
        }
        is_mishap
    }

    /// Takes a member out of a race, or loses them their match.
    pub fn give_up(&mut self, member: &mut Member, now: Instant) {
        let is_race = self.level.is_race();
        let Some(game) = self.game_of_mut(member).filter(|game| !game.is_over()) else { return };
        if let Some(duel) = &mut game.duel {
            duel.end(Verdict::loss_of(member.seat.side(), Cause::Resignation), now);
        } else if is_race {
            game.play.pause(now);
            member.seat.is_out = true;
            member.seat.has_given_up = true;
        }
    }

    /// Ends a race or a co-op board in a few seconds. Not matches, which have clocks, nor a battle,
    /// where a host who is out could end the others' game.
    pub fn call_time(&mut self, now: Instant) {
        if self.level.matches.is_none() && !self.level.is_battle() {
            self.call(now + HOSTS_CALL);
        }
    }

    fn call(&mut self, end: Instant) {
        let earlier = self.last_call.into_iter().chain(self.ends_at);
        self.last_call = Some(earlier.fold(end, Instant::min));
    }

    /// Lets time pass. False once the round is over.
    pub fn goes_on(&mut self, members: &mut [Member], now: Instant) -> bool {
        let is_in_time = self.last_call.or(self.ends_at).is_none_or(|end| now < end);
        let has_players = match self.level.room {
            Some(Sharing::Coop) => self.run_shared(members, now),
            Some(Sharing::Race { .. }) => self.run_race(members, now),
            Some(Sharing::Battle) => self.run_battle(members, now),
            None => self.run_matches(members, now),
        };
        is_in_time && has_players
    }

    fn run_shared(&mut self, members: &[Member], now: Instant) -> bool {
        let Some(RoomGame { play, .. }) = self.games.first_mut() else { return false };
        if let Some(what) = play.beat(now) {
            play.play(Actor::Timer, what, now).ok();
        }
        if !members.iter().any(Member::is_here) {
            play.pause(now)
        } else if play.is_paused() {
            play.unpause(now)
        }
        !play.status().is_over()
    }

    fn play_beats(&mut self, members: &mut [Member], now: Instant) {
        for member in members {
            if let Some(what) = self.game_of_mut(member).and_then(|game| game.play.beat(now)) {
                self.apply(member, Actor::Timer, what, now);
            }
        }
    }

    fn run_race(&mut self, members: &mut [Member], now: Instant) -> bool {
        self.play_beats(members, now);
        let is_racing = |member: &&Member| member.seat.is_playing() && member.is_expected(now);
        let racing = members.iter().filter(is_racing).count();
        if racing == 1 && members.iter().any(|member| member.seat.is_out) {
            self.call(now + LAST_CALL);
        }
        racing > 0
    }

    fn run_battle(&mut self, members: &mut [Member], now: Instant) -> bool {
        self.play_beats(members, now);
        self.remove_those_who_cannot_play(members, now);
        let plays: Vec<&Play> = self.games.iter().map(|game| &game.play).collect();
        Battle::rank(members, &plays, now);
        let in_it = members.iter().filter(|member| member.seat.is_playing());
        let standing: Vec<usize> = in_it.filter_map(|member| member.game).collect();
        let rival_moves = self.battle.as_mut().map(|battle| battle.rival_moves(&plays, &standing));
        for (game, what) in rival_moves.into_iter().flatten() {
            if let Some(member) = members.iter_mut().find(|member| member.game == Some(game)) {
                self.apply(member, Actor::Rival, what, now);
            }
        }
        standing.len() > 1
    }

    fn remove_those_who_cannot_play(&mut self, members: &mut [Member], now: Instant) {
        for member in members {
            // A full log takes no beat and no attack, and so could never lose.
            let is_stuck = self.game_of(member).is_some_and(|game| game.play.is_full());
            if is_stuck || !member.is_bot() && !member.is_expected(now) {
                self.give_up(member, now);
            }
        }
    }

    fn run_matches(&mut self, members: &mut [Member], now: Instant) -> bool {
        self.remove_those_who_cannot_play(members, now);
        for game in &mut self.games {
            if let Some(duel) = &mut game.duel {
                duel.check_clock(&*game.play.game, now);
            }
            if game.is_over() {
                game.play.clock.stop(now);
            }
        }
        self.show_verdicts(members);
        !self.games.iter().all(RoomGame::is_over)
    }

    /// Ends the matches that are still going, with no result.
    pub fn call_off(&mut self, members: &mut [Member], now: Instant) {
        for duel in self.games.iter_mut().filter_map(|game| game.duel.as_mut()) {
            duel.end(Verdict::called_off(Cause::Outage), now);
        }
        self.show_verdicts(members);
    }

    fn show_verdicts(&self, members: &mut [Member]) {
        for member in members {
            let duel = self.game_of(member).and_then(|game| game.duel.as_ref());
            let MemberView { pairing: Some(pairing), share, .. } = &mut member.seat else {
                continue;
            };
            pairing.outcome = duel.and_then(|duel| duel.outcome(pairing.seat));
            *share = match pairing.outcome {
                Some(Outcome::Won) => 1.0,
                Some(Outcome::Drawn) => 0.5,
                _ => 0.0,
            };
        }
    }

    /// Makes the bot's move if that is due and known, or gives what it has to think about.
    pub fn run_bot(&mut self, member: &mut Member, now: Instant) -> Option<BotQuestion> {
        let bot = self.bot.as_mut()?;
        let game = self.games.get(member.game?)?;
        if game.is_over() {
            bot.rest();
            return None;
        }
        match bot.step(&game.play, member.seat.side(), now)? {
            BotStep::Think(question) => Some(question),
            BotStep::Move(what) => {
                self.play(member, what, now);
                None
            }
        }
    }

    pub fn take_answer(&mut self, member: &mut Member, answer: BotAnswer, now: Instant) {
        let game = member.game.and_then(|index| self.games.get(index));
        let asked = self.bot.as_mut().zip(game);
        if let Some(what) = asked.and_then(|(bot, game)| bot.take(answer, &game.play)) {
            self.play(member, what, now);
        }
    }

    /// The moments at which something happens by itself.
    pub fn deadlines(&self) -> impl Iterator<Item = Instant> {
        let beats = self.games.iter().filter_map(|game| game.play.next_beat());
        let flags = self.games.iter().filter_map(|game| game.duel.as_ref()?.deadline());
        let bot = self.bot.as_ref().and_then(RoomBot::due);
        beats.chain(flags).chain(bot).chain(self.last_call)
    }
}
