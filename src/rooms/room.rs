//! The rules of a room. No I/O, and no clock of its own.

use std::{
    collections::VecDeque,
    sync::Arc,
    time::{Duration, Instant},
};

use tokio::sync::watch;

use super::{
    code::RoomCode,
    error::JoinError,
    message::RoomCommand,
    view::{Fault, MemberView, Phase, RoomState, RoomView, Trouble},
};
use crate::{
    cabinet::{Actor, Level, LevelId, Move, Opening, Outcome, Seed, Sharing, Status},
    cluster::RoomEntry,
    leaderboards::RatingChange,
    players::{Player, PlayerId},
    presence::{OpenRoom, WayIn},
    referee::{Live, Marks, Play},
    store::SavedRoom,
};

pub const MOST_MEMBERS: usize = 16;
/// Each pace's name, and its milliseconds between two moves.
pub const BOT_PACES: [(&str, u64); 4] =
    [("gentle", 2500), ("steady", 1200), ("quick", 600), ("expert", 300)];

const QUICK_MATCH_WAIT: Duration = Duration::from_secs(10);
const COUNTDOWN: Duration = Duration::from_secs(3);

/// A race waits this long for a racer who has lost their link.
const GRACE: Duration = Duration::from_secs(60);
/// After the first finisher, and in all.
const LAST_CALL: Duration = Duration::from_secs(3 * 60);
const LONGEST_RACE: Duration = Duration::from_secs(30 * 60);
const ABANDONED_AFTER: Duration = Duration::from_secs(5 * 60);

/// Somebody with a seat in a room, or the bot.
pub struct Member {
    pub seat: MemberView,
    /// `None` for the bot, and for somebody who has not been back since a restart.
    pub player: Option<Player>,
    /// A racer's own game.
    pub play: Option<RoomGame>,
    view: Option<watch::Sender<Option<RoomView>>>,
    /// When they lost their link; `None` if they are here, or left on purpose.
    away_since: Option<Instant>,
}

/// A game, and the form in which its members follow it.
pub struct RoomGame {
    pub play: Play,
    live: Option<Live>,
}

/// People, and one game at a time.
pub struct Room {
    pub code: RoomCode,
    pub level: Level,
    pub is_public: bool,
    pub is_listed: bool,
    pub phase: Phase,
    pub members: Vec<Member>,
    /// A co-op's one game.
    pub shared: Option<RoomGame>,
    /// When the results were on disk, so that the secrets may be shown.
    pub revealed_at: Option<Instant>,
    /// The game should start, once its owner has dealt a board.
    pub wants_board: bool,
    pub trouble: Option<Trouble>,
    fault: Option<Fault>,
    bot: Option<usize>,
    bot_moves: VecDeque<Move>,
    bot_due: Option<Instant>,
    ends_at: Option<Instant>,
    last_occupied: Instant,
}

impl Member {
    fn new(player: Option<PlayerId>, name: String, share: f64) -> Self {
        let seat = MemberView {
            player,
            name,
            is_present: false,
            share,
            cursor: None,
            frozen_until: None,
            finished_in: None,
            is_out: false,
            rating: None,
            wants_rematch: false,
        };
        Self { seat, player: None, play: None, view: None, away_since: None }
    }

    fn is_bot(&self) -> bool {
        self.seat.player.is_none()
    }

    pub fn is_here(&self) -> bool {
        self.view.is_some()
    }

    fn has_left(&self) -> bool {
        !self.is_here() && self.away_since.is_none()
    }

    fn is_expected(&self, now: Instant) -> bool {
        self.is_here() || self.away_since.is_some_and(|since| now < since + GRACE)
    }
}

impl Room {
    pub fn new(code: RoomCode, level: Level, is_public: bool) -> Self {
        Self {
            code,
            level,
            is_public,
            is_listed: false,
            phase: Phase::Waiting { starts_at: None },
            members: Vec::new(),
            shared: None,
            revealed_at: None,
            wants_board: false,
            trouble: None,
            fault: None,
            bot: None,
            bot_moves: VecDeque::new(),
            bot_due: None,
            ends_at: None,
            last_occupied: Instant::now(),
        }
    }

    /// A co-op room that is taken up from the store, with nobody in it yet.
    pub fn resumed(code: RoomCode, play: Play, saved: &SavedRoom) -> Self {
        let members = saved.seats.iter().map(|(id, name, share)| Member {
            away_since: saved.held.contains(id).then(Instant::now),
            ..Member::new(Some(*id), name.to_string(), *share)
        });
        let room = Self::new(code, play.level.clone(), false);
        Self {
            phase: Phase::Playing,
            members: members.collect(),
            shared: Some(RoomGame { play, live: None }),
            ..room
        }
    }

    pub fn is_race(&self) -> bool {
        self.level.is_race()
    }

    fn is_waiting(&self) -> bool {
        matches!(self.phase, Phase::Waiting { .. })
    }

    /// How many members are connected.
    pub fn here(&self) -> usize {
        self.members.iter().filter(|member| member.is_here()).count()
    }

    fn host(&self) -> Option<PlayerId> {
        self.members.iter().find(|member| member.is_here())?.seat.player
    }

    /// Its level, while it is a public race that takes more racers.
    pub fn seeking(&self) -> Option<LevelId> {
        (self.is_public && self.is_waiting() && self.members.len() < MOST_MEMBERS)
            .then(|| self.level.id.clone())
    }

    /// Those who have a seat in an unfinished game, whether or not their link is known to be lost.
    pub fn seated(&self) -> Vec<PlayerId> {
        let held =
            self.members.iter().filter(|member| !member.has_left() && self.phase != Phase::Over);
        held.filter_map(|member| member.seat.player).collect()
    }

    /// What the roster is to say of it.
    pub fn entry(&self) -> RoomEntry {
        RoomEntry { seeking: self.seeking(), seated: self.seated() }
    }

    /// What the lobbies are to say of it, if anybody may enter.
    pub fn advert(&self) -> Option<OpenRoom> {
        let code = self.code.to_string();
        let takes_more = self.is_waiting() || !self.is_race() && self.phase != Phase::Over;
        let way_in = match (self.is_public, self.is_listed) {
            _ if !takes_more || self.here() == MOST_MEMBERS => return None,
            (true, _) => WayIn::QuickRace(code),
            (false, true) => WayIn::Party(code),
            (false, false) => return None,
        };
        let host = self.members.iter().find(|member| member.is_here())?;
        Some(OpenRoom {
            way_in,
            level: self.level.id.clone(),
            host: host.seat.player?,
            host_name: host.seat.name.clone(),
            members: self.here(),
            rounds_played: 0,
            is_playing: !self.is_waiting(),
        })
    }

    /// The way to a member's node has failed, which matters if they are still racing.
    pub fn record_fault(&mut self, player: PlayerId, fault: Fault) {
        let is_racing = |member: &Member| {
            member.play.is_some() && member.seat.is_racing() && !member.has_left()
        };
        if self.phase != Phase::Over
            && self.seat_of(player).is_some_and(|seat| is_racing(&self.members[seat]))
        {
            self.fault = self.fault.max(Some(fault));
        }
    }

    pub fn show_rating(&mut self, change: &RatingChange) {
        if let Some(seat) = self.seat_of(change.player) {
            self.members[seat].seat.rating = Some((change.before, change.after));
        }
    }

    /// Nobody is here or expected back, and it has no unfinished board.
    pub fn is_spent(&self) -> bool {
        let has_board = self.shared.is_some() && self.phase != Phase::Over;
        self.here() == 0 && self.seated().is_empty() && !has_board
    }

    /// Resolves once every member who is here has gone.
    pub async fn until_empty(&self) {
        for view in self.members.iter().filter_map(|member| member.view.as_ref()) {
            view.closed().await;
        }
    }

    /// Whether its task may end.
    pub fn is_abandoned(&self, now: Instant) -> bool {
        let has_nothing_to_keep = self.members.is_empty() && self.shared.is_none();
        has_nothing_to_keep || now > self.last_occupied + ABANDONED_AFTER
    }

    fn seat_of(&self, player: PlayerId) -> Option<usize> {
        self.members.iter().position(|member| member.seat.player == Some(player))
    }

    /// Seats a player, or gives them back the seat that they had.
    pub fn join(
        &mut self,
        player: Player,
        view: watch::Sender<Option<RoomView>>,
        now: Instant,
    ) -> Result<(), JoinError> {
        let seat = match self.seat_of(player.id) {
            Some(seat) => seat,
            None if self.phase == Phase::Over => return Err(JoinError::Finished),
            None if self.is_race() && !self.is_waiting() => return Err(JoinError::Begun),
            None => {
                self.set_bot(None);
                if self.members.len() == MOST_MEMBERS {
                    self.members.remove(
                        self.members
                            .iter()
                            .position(|member| !member.is_expected(now))
                            .ok_or(JoinError::Full)?,
                    );
                }
                self.members.push(Member::new(Some(player.id), String::new(), 0.0));
                self.members.len() - 1
            }
        };
        let member = &mut self.members[seat];
        member.seat.name = player.name.to_string();
        member.player = Some(player);
        member.view = Some(view);
        member.away_since = None;
        Ok(())
    }

    /// Carries out a member's command, or ignores one that is not theirs to give now.
    pub fn obey(&mut self, player: PlayerId, command: RoomCommand, now: Instant) {
        let Some(seat) = self.seat_of(player) else { return };
        let may_arrange =
            self.host() == Some(player) && (self.is_waiting() || self.phase == Phase::Over);
        match command {
            // A rated rematch needs every player's consent.
            RoomCommand::Start if self.state().is_rated() && self.phase == Phase::Over => {
                self.members[seat].seat.wants_rematch = true
            }
            RoomCommand::Rename(name) => self.members[seat].seat.name = name.to_string(),
            RoomCommand::Start if may_arrange => {
                self.wants_board =
                    !self.is_race() || self.here() + usize::from(self.bot.is_some()) >= 2;
            }
            RoomCommand::Bot(pace)
                if may_arrange && self.is_waiting() && self.is_race() && self.here() == 1 =>
            {
                self.set_bot(pace.filter(|&pace| pace < BOT_PACES.len()));
            }
            RoomCommand::Move(what) => self.play(seat, Actor::PLAYER, what, now),
            RoomCommand::MoveByProgram(what) if !self.state().is_rated() => {
                if let Some(game) = self.members[seat].play.as_mut().or(self.shared.as_mut()) {
                    game.play.mark_as_machine();
                }
                self.play(seat, Actor::PLAYER, what, now);
            }
            // Even where a rival's cursor is would tell something of the board.
            RoomCommand::Point(cursor) if !self.is_race() => {
                self.members[seat].seat.cursor = Some(cursor)
            }
            RoomCommand::Leave => {
                self.members[seat].view = None;
                self.members[seat].away_since = None;
            }
            _ => {}
        }
    }

    fn set_bot(&mut self, pace: Option<usize>) {
        self.members.retain(|member| !member.is_bot());
        self.bot = pace.filter(|_| self.members.len() < MOST_MEMBERS);
        self.members.extend(
            self.bot.map(|pace| Member::new(None, format!("[bot] {}", BOT_PACES[pace].0), 0.0)),
        );
    }

    /// Starts a game on a board that has just been dealt.
    pub fn begin(&mut self, opening: Opening, seed: Seed, now: Instant) {
        let board = || {
            let play =
                Play::given(self.level.clone(), &opening.moves, Some(seed), Marks::default());
            play.ok().map(|play| RoomGame { play, live: None })
        };
        self.members.retain(|member| member.is_here() || member.is_bot());
        for member in &mut self.members {
            let name = std::mem::take(&mut member.seat.name);
            member.seat = Member::new(member.seat.player, name, 0.0).seat;
            member.play = self.level.is_race().then(board).flatten();
        }
        self.shared = (!self.is_race()).then(board).flatten();
        self.bot_moves = opening.solution.into();
        self.revealed_at = None;
        self.fault = None;
        self.phase = if self.is_race() {
            Phase::Countdown { until: now + COUNTDOWN }
        } else {
            Phase::Playing
        };
    }

    fn play(&mut self, seat: usize, by: Actor, what: Move, now: Instant) {
        let Member { seat, play: own, .. } = &mut self.members[seat];
        let Some(RoomGame { play, .. }) = own.as_mut().or(self.shared.as_mut()) else { return };
        let is_frozen = by != Actor::Timer && seat.frozen_until.is_some_and(|until| now < until);
        let progress = play.game.progress().unwrap_or(0.0);
        let mishaps = play.game.conduct().mishaps;
        if self.phase != Phase::Playing || is_frozen || play.play(by, what, now).is_err() {
            return;
        }
        seat.share += play.game.progress().unwrap_or(0.0) - progress;
        let Some(Sharing::Race { penalty }) = self.level.room else { return };
        match play.status() {
            Status::Over(Outcome::Won) => {
                seat.finished_in = Some(play.clock.read(now));
                self.ends_at = self.ends_at.min(Some(now + LAST_CALL));
            }
            Status::Over(_) => seat.is_out = true,
            _ if play.game.conduct().mishaps > mishaps => {
                seat.frozen_until = penalty.map(|penalty| now + penalty.freeze);
            }
            _ => {}
        }
    }

    /// Makes the timer's moves that are due in a real-time game.
    fn beat(&mut self, now: Instant) {
        if let Some(RoomGame { play, .. }) = &mut self.shared
            && let Some(what) = play.beat(now)
        {
            play.play(Actor::Timer, what, now).ok();
        }
        for seat in 0..self.members.len() {
            if let Some(what) = self.members[seat].play.as_mut().and_then(|own| own.play.beat(now))
            {
                self.play(seat, Actor::Timer, what, now);
            }
        }
    }

    fn own_games(&mut self) -> impl Iterator<Item = &mut Play> {
        self.members.iter_mut().flat_map(|member| &mut member.play).map(|own| &mut own.play)
    }

    /// Lets time pass. True if the game has just ended.
    pub fn tick(&mut self, now: Instant) -> bool {
        for member in &mut self.members {
            if member.view.take_if(|view| view.is_closed()).is_some() {
                member.away_since = Some(now);
            }
            member.seat.is_present = member.is_here() || member.is_bot();
            member.seat.frozen_until.take_if(|until| *until <= now);
        }
        if self.here() > 0 {
            self.last_occupied = now;
        }
        match self.phase {
            Phase::Waiting { starts_at } => {
                let has_people = self.members.iter().any(|member| member.is_expected(now));
                self.members
                    .retain(|member| member.is_expected(now) || member.is_bot() && has_people);
                let starts_at = (self.is_public && self.here() >= 2)
                    .then(|| starts_at.unwrap_or(now + QUICK_MATCH_WAIT));
                self.wants_board |= starts_at.is_some_and(|due| due <= now);
                self.phase = Phase::Waiting { starts_at };
            }
            Phase::Countdown { until } if until <= now => {
                for play in self.own_games() {
                    play.clock.start(now);
                }
                self.phase = Phase::Playing;
                self.ends_at = Some(now + LONGEST_RACE);
                self.bot_due = self.bot.map(|pace| now + Duration::from_millis(BOT_PACES[pace].1));
            }
            Phase::Playing => {
                if self.goes_on(now) {
                    return false;
                }
                for play in self.own_games() {
                    play.clock.stop(now);
                }
                self.phase = Phase::Over;
                self.bot_due = None;
                return true;
            }
            Phase::Over => {
                let willing = self
                    .members
                    .iter()
                    .filter(|member| member.is_here() && member.seat.wants_rematch);
                self.wants_board |= self.here() >= 2 && willing.count() == self.here();
            }
            Phase::Countdown { .. } => {}
        }
        false
    }

    fn goes_on(&mut self, now: Instant) -> bool {
        self.beat(now);
        let is_empty = self.here() == 0;
        if let Some(RoomGame { play, .. }) = &mut self.shared {
            if is_empty {
                play.pause(now)
            } else if play.is_paused() {
                play.unpause(now)
            }
            return !play.status().is_over();
        }
        if let (Some(due), Some(pace)) = (self.bot_due.take_if(|due| *due <= now), self.bot)
            && let Some((seat, what)) =
                self.members.iter().position(Member::is_bot).zip(self.bot_moves.pop_front())
        {
            self.play(seat, Actor::PLAYER, what, now);
            self.bot_due = Some(due + Duration::from_millis(BOT_PACES[pace].1));
        }
        let is_racing = |member: &Member| member.seat.is_racing() && member.is_expected(now);
        self.fault != Some(Fault::CutShort)
            && self.members.iter().any(is_racing)
            && self.ends_at.is_none_or(|end| now < end)
    }

    /// A second at the latest, since nothing says when a link is lost.
    pub fn next_tick(&self, now: Instant) -> Instant {
        let phase = match self.phase {
            Phase::Waiting { starts_at } => starts_at,
            Phase::Countdown { until } => Some(until),
            _ => self.bot_due,
        };
        let thaws = self.members.iter().filter_map(|member| member.seat.frozen_until);
        let games = self.members.iter().flat_map(|member| &member.play).chain(&self.shared);
        let beats =
            games.filter_map(|game| game.play.next_beat()).filter(|_| self.phase == Phase::Playing);
        thaws.chain(phase).chain(beats).fold(now + Duration::from_secs(1), Instant::min)
    }

    pub fn state(&self) -> RoomState {
        let seats = self.members.iter().map(|member| member.seat.clone()).collect();
        RoomState {
            code: self.code,
            is_public: self.is_public,
            phase: self.phase,
            host: self.host(),
            bot: self.bot,
            trouble: self.trouble,
            fault: self.fault,
            seats,
        }
    }

    /// Gives each member their view, if it has changed. This never waits for anybody.
    pub fn publish(&mut self) {
        let state = Arc::new(self.state());
        let revealed_at = self.revealed_at;
        let has_begun = matches!(self.phase, Phase::Playing | Phase::Over);
        let refresh = |board: &mut RoomGame| {
            let live = Live::of(&board.play, revealed_at, board.live.as_ref());
            board.live.insert(live).clone()
        };
        let shared = self.shared.as_mut().map(refresh);
        for member in &mut self.members {
            let Some(view) = &member.view else { continue };
            let board = member.play.as_mut().map(refresh).or(shared.clone()).filter(|_| has_begun);
            view.send_if_modified(|view| {
                let is_new =
                    view.as_ref().is_none_or(|old| old.state != state || old.board != board);
                if is_new {
                    *view =
                        Some(RoomView { level: self.level.clone(), state: state.clone(), board });
                }
                is_new
            });
        }
    }
}
