//! The rules of a room: who is in it, what it plays next, and when. No I/O, and no clock of its own.

use std::time::{Duration, Instant};

use tokio::sync::watch;

use super::{
    bot::{BotAnswer, BotPace, BotQuestion, USUAL_BOT_PACE, bot_paces, has_place_for_bot},
    code::RoomCode,
    error::JoinError,
    member::Member,
    members::Members,
    message::{RoomCommand, Ticket},
    remark::{RemarkKind, Remarks},
    repertoire::party_level_by_id,
    round::{Round, RoundDeal},
    view::{Fault, PartyState, Phase, RoomState, RoomView, Trouble},
};
use crate::{
    cabinet::{Level, LevelId, Move, Opening, Seed},
    leaderboards::RatingChange,
    players::{Player, PlayerId},
    referee::Play,
    store::SavedRoom,
};

const QUICK_MATCH_WAIT: Duration = Duration::from_secs(10);
const COUNTDOWN: Duration = Duration::from_secs(3);
const ABANDONED_AFTER: Duration = Duration::from_secs(5 * 60);
const BETWEEN_REMARKS: Duration = Duration::from_secs(1);

/// Who can find a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Those who have its code.
    Private,
    /// The lobbies list it.
    Listed,
    /// Whoever asks for a quick match at its level. It is rated, and keeps to that level.
    Quick,
}

/// People, and one round at a time.
pub struct Room {
    pub code: RoomCode,
    /// Of the latest round, or else of the first.
    pub level: Level,
    pub next: Level,
    pub phase: Phase,
    pub members: Members,
    /// When the results were on disk, so that the secrets may be shown.
    pub revealed_at: Option<Instant>,
    /// The next round should start, once the room's task has dealt it.
    pub wants_board: bool,
    pub trouble: Option<Trouble>,
    access: Access,
    round: Option<Round>,
    rounds_played: u32,
    /// How many of those were matches.
    pairings: usize,
    fault: Option<Fault>,
    /// Which of `bot_paces` has been asked for.
    bot: Option<usize>,
    remarks: Remarks,
    last_occupied: Instant,
}

impl Room {
    pub fn new(code: RoomCode, level: Level, access: Access) -> Self {
        Self {
            code,
            next: level.clone(),
            level,
            phase: Phase::Waiting { starts_at: None },
            members: Members::default(),
            revealed_at: None,
            wants_board: false,
            trouble: None,
            access,
            round: None,
            rounds_played: 0,
            pairings: 0,
            fault: None,
            bot: None,
            remarks: Remarks::default(),
            last_occupied: Instant::now(),
        }
    }

    /// A co-op room that is taken up from the store, with nobody in it yet.
    pub fn resumed(code: RoomCode, play: Play, saved: &SavedRoom) -> Self {
        let mut room = Self::new(code, Level::clone(&play.level), Access::Private);
        room.phase = Phase::Playing;
        room.round = Some(Round::resumed(play));
        for (id, name, share) in &saved.seats {
            let member = room.add_person(*id, name.to_string());
            member.away_since = saved.held.contains(id).then(Instant::now);
            member.seat.share = *share;
        }
        room
    }

    pub fn access(&self) -> Access {
        self.access
    }

    pub fn rounds_played(&self) -> u32 {
        self.rounds_played
    }

    /// Whether its first round is still to come.
    pub fn is_waiting(&self) -> bool {
        matches!(self.phase, Phase::Waiting { .. })
    }

    /// What all members see alike.
    pub fn state(&self) -> RoomState {
        let ended = self.shared().filter(|_| self.phase == Phase::Over);
        let party = PartyState {
            shared_outcome: ended.map(|play| play.status().outcome()),
            rounds_played: self.rounds_played,
            next: self.next.id.clone(),
            is_listed: self.access == Access::Listed,
            is_fixed: self.members.has_earlier_release(),
            last_call: self.round.as_ref().and_then(|round| round.last_call),
            remarks: self.remarks.to_vec(),
        };
        RoomState {
            code: self.code,
            is_quick_match: self.access == Access::Quick,
            phase: self.phase,
            host: self.members.host(),
            bot: self.bot,
            trouble: self.trouble,
            fault: self.fault,
            seats: self.members.all.iter().map(|member| member.seat.clone()).collect(),
            party: Some(party),
        }
    }

    /// The latest round, once its countdown is over.
    pub fn round_on_show(&self) -> Option<&Round> {
        self.round.as_ref().filter(|_| matches!(self.phase, Phase::Playing | Phase::Over))
    }

    /// Brings the copies of its games that members follow up to date.
    pub fn refresh_games(&mut self) {
        for game in self.round.iter_mut().flat_map(|round| &mut round.games) {
            game.refresh(self.revealed_at);
        }
    }

    /// A co-op's one game.
    pub fn shared(&self) -> Option<&Play> {
        self.round.as_ref()?.shared()
    }

    pub fn play_of(&self, member: &Member) -> Option<&Play> {
        Some(&self.round.as_ref()?.game_of(member)?.play)
    }

    /// Those whom a new connection should bring back here.
    pub fn seated(&self, now: Instant) -> Vec<PlayerId> {
        let is_held = |member: &&Member| match self.phase {
            // Between rounds, only somebody who has just lost their link while others are still
            // here.
            Phase::Over => !member.is_here() && member.is_expected(now) && self.members.here() > 0,
            _ => !member.has_left(),
        };
        self.members.all.iter().filter(is_held).filter_map(|member| member.seat.player).collect()
    }

    /// Notes that the link to a member's node failed. It counts only while they are still playing.
    pub fn record_fault(&mut self, player: PlayerId, fault: Fault) {
        let is_playing = |member: &Member| member.seat.is_playing() && !member.has_left();
        if !self.phase.is_between_rounds()
            && !self.level.is_coop()
            && self.members.seat_of(player).is_some_and(|seat| is_playing(&self.members.all[seat]))
        {
            self.fault = self.fault.max(Some(fault));
        }
    }

    pub fn show_rating(&mut self, change: &RatingChange) {
        if let Some(seat) = self.members.seat_of(change.player) {
            self.members.all[seat].seat.rating = Some((change.before, change.after));
        }
    }

    /// Nobody is here or expected back, and it has no unfinished board.
    pub fn is_spent(&self, now: Instant) -> bool {
        let has_board = self.shared().is_some() && self.phase != Phase::Over;
        self.members.here() == 0 && self.seated(now).is_empty() && !has_board
    }

    /// Resolves once every member who is here has gone.
    pub async fn until_empty(&self) {
        for view in self.members.all.iter().filter_map(|member| member.view.as_ref()) {
            view.closed().await;
        }
    }

    /// Whether its task may end.
    pub fn is_abandoned(&self, now: Instant) -> bool {
        let has_nothing_to_keep = self.members.all.is_empty() && self.shared().is_none();
        has_nothing_to_keep || now > self.last_occupied + ABANDONED_AFTER
    }

    /// Seats a player, or gives them back the seat that they had.
    pub fn join(
        &mut self,
        player: Player,
        ticket: &Ticket,
        view: watch::Sender<Option<RoomView>>,
        now: Instant,
    ) -> Result<(), JoinError> {
        if !ticket.knows_parties {
            self.check_earlier_release(player.id)?;
        }
        let member = match self.members.seat_of(player.id) {
            Some(seat) => &mut self.members.all[seat],
            // Worded as for a wrong code, so that nobody learns of a block.
            None if self.is_closed_to(ticket) => return Err(JoinError::Unknown),
            None => {
                self.members
                    .make_way(!self.phase.is_between_rounds() && !self.level.is_coop(), now)?;
                let is_battle = ticket.knows_parties && self.next.is_battle();
                let keeps_bot = self.is_waiting() && is_battle && self.access != Access::Quick;
                self.ask_for_bot(self.bot.filter(|_| keeps_bot));
                if !self.is_waiting() {
                    self.remarks.add(player.id, player.name.as_str(), RemarkKind::Arrived, now);
                }
                self.add_person(player.id, String::new())
            }
        };
        member.view = Some(view);
        member.away_since = None;
        member.knows_parties = ticket.knows_parties;
        member.player = Some(player.clone());
        self.members.rename(player.id, player.name.as_str());
        if !ticket.knows_parties {
            self.next = self.level.clone();
        }
        Ok(())
    }

    /// A block keeps a newcomer from the host's room, and from a quick race with the other in it.
    fn is_closed_to(&self, ticket: &Ticket) -> bool {
        let is_barred = |player: PlayerId| ticket.barred.contains(&player);
        let mut seated = self.members.all.iter().filter_map(|member| member.seat.player);
        match self.access {
            Access::Quick => seated.any(is_barred),
            // While everybody is away, the first of them will be the host again.
            _ => self.members.host().or(seated.next()).is_some_and(is_barred),
        }
    }

    /// A node of an earlier release can show neither a match in a room nor a round sat out.
    fn check_earlier_release(&self, player: PlayerId) -> Result<(), JoinError> {
        let is_in_round =
            self.members.seat_of(player).is_some_and(|seat| !self.members.all[seat].seat.is_late);
        match self.phase {
            _ if self.level.matches.is_some() => Err(JoinError::Begun),
            _ if is_in_round => Ok(()),
            Phase::Waiting { .. } => Ok(()),
            Phase::Over => Err(JoinError::Finished),
            _ if self.level.is_coop() => Ok(()),
            _ => Err(JoinError::Begun),
        }
    }

    /// A newcomer joins a shared board at once, and any other game from its next round.
    fn add_person(&mut self, player: PlayerId, name: String) -> &mut Member {
        let member = self.members.add(Some(player), name);
        match self.phase {
            Phase::Waiting { .. } => {}
            Phase::Playing if self.level.is_coop() => member.game = Some(0),
            _ => member.seat.is_late = true,
        }
        member
    }

    /// Carries out a member's command, or ignores one that is not theirs to give now.
    pub fn obey(&mut self, player: PlayerId, command: RoomCommand, now: Instant) {
        let Some(seat) = self.members.seat_of(player) else { return };
        let is_between = self.phase.is_between_rounds();
        let is_host = self.members.host() == Some(player);
        let is_rated = self.is_rated();
        let may_arrange = is_host && self.access != Access::Quick;
        // A rated rematch needs every player's consent.
        let needs_consent =
            self.access == Access::Quick && self.phase == Phase::Over && self.bot.is_none();
        let may_start = is_host && is_between && !needs_consent;
        let member = &mut self.members.all[seat];
        match command {
            RoomCommand::Start if may_start => self.wants_board = self.has_enough_players(),
            RoomCommand::Start if is_between => member.seat.is_ready = true,
            RoomCommand::Ready(is_ready) if is_between => member.seat.is_ready = is_ready,
            RoomCommand::Pick(level) if may_arrange && is_between => self.pick(&level),
            RoomCommand::List(true) if may_arrange => self.access = Access::Listed,
            RoomCommand::List(false) if may_arrange => self.access = Access::Private,
            RoomCommand::Bot(pace) if is_host && is_between => self.ask_for_bot(pace),
            RoomCommand::Move(what) => self.play(seat, what, now),
            RoomCommand::MoveByProgram(what) if !is_rated => {
                if let Some(round) = &mut self.round {
                    round.mark_as_machine(member);
                }
                self.play(seat, what, now);
            }
            // Even where a rival's cursor is would tell something of the board.
            RoomCommand::Point(cursor) if self.level.is_coop() => member.seat.cursor = Some(cursor),
            RoomCommand::Ping(at) if self.level.is_coop() && !is_between => {
                self.say(seat, RemarkKind::Ping(at), now)
            }
            RoomCommand::Cheer(cheer) => self.say(seat, RemarkKind::Cheer(cheer), now),
            RoomCommand::Watch(number) => member.seat.watching = number,
            RoomCommand::GiveUp | RoomCommand::CallTime => {
                let Some(round) = self.round.as_mut().filter(|_| self.phase == Phase::Playing)
                else {
                    return;
                };
                if matches!(command, RoomCommand::GiveUp) {
                    round.give_up(member, now);
                } else if may_arrange && (self.level.is_coop() || !member.seat.is_playing()) {
                    round.call_time(now);
                }
            }
            RoomCommand::Rename(name) => self.members.rename(player, name.as_str()),
            RoomCommand::Leave => {
                member.view = None;
                member.away_since = None;
            }
            _ => {}
        }
    }

    fn is_rated(&self) -> bool {
        self.access == Access::Quick && !self.members.all.iter().any(Member::is_bot)
    }

    fn has_enough_players(&self) -> bool {
        !self.next.is_race() || self.members.here() + usize::from(self.bot.is_some()) >= 2
    }

    fn pick(&mut self, level: &LevelId) {
        let is_new = *level != self.next.id && !self.members.has_earlier_release();
        let Some(level) = party_level_by_id(level).filter(|_| is_new) else { return };
        self.members.clear_ready();
        if self.is_waiting() {
            self.level = level.clone();
        }
        self.next = level;
        self.ask_for_bot(self.bot);
    }

    fn ask_for_bot(&mut self, pace: Option<usize>) {
        let has_place =
            has_place_for_bot(&self.next, self.members.here(), self.access == Access::Quick);
        let fastest = bot_paces(&self.next).len() - 1;
        self.bot = pace.filter(|_| has_place).map(|pace| pace.min(fastest));
        if self.is_waiting() {
            self.members.seat_bot(self.bot_pace());
        }
    }

    fn bot_pace(&self) -> Option<&'static BotPace> {
        bot_paces(&self.next).get(self.bot?)
    }

    fn say(&mut self, seat: usize, kind: RemarkKind, now: Instant) {
        let member = &mut self.members.all[seat];
        let may_speak = member.spoke_at.is_none_or(|then| now >= then + BETWEEN_REMARKS);
        if let Some(player) = member.seat.player.filter(|_| may_speak) {
            member.spoke_at = Some(now);
            self.remarks.add(player, &member.seat.name, kind, now);
        }
    }

    fn play(&mut self, seat: usize, what: Move, now: Instant) {
        let Some(round) = self.round.as_mut().filter(|_| self.phase == Phase::Playing) else {
            return;
        };
        let member = &mut self.members.all[seat];
        let is_mishap = round.play(member, what, now);
        if let Some(player) = member.seat.player.filter(|_| is_mishap && self.level.is_coop()) {
            self.remarks.add(player, &member.seat.name, RemarkKind::LostLife, now);
        }
    }

    /// Starts the next round, with all who are here, on a board that has just been dealt.
    pub fn begin(&mut self, opening: Opening, seed: Seed, now: Instant) {
        self.members.remove_absent();
        self.level = self.next.clone();
        let is_odd = self.level.matches.is_some() && self.members.here() % 2 == 1;
        self.ask_for_bot(self.bot.or(is_odd.then_some(USUAL_BOT_PACE)));
        self.members.seat_bot(self.bot_pace());
        for member in &mut self.members.all {
            member.clear_round();
            let allows = |player: &Player| player.settings.may_be_watched();
            member.seat.is_watchable = member.player.as_ref().is_none_or(allows);
        }
        let start = now + COUNTDOWN;
        let bot = self.bot_pace();
        let deal = RoundDeal { opening, seed, start, pairings: self.pairings, bot };
        self.round = Round::new(&self.level, deal, &mut self.members.all);
        self.pairings += usize::from(self.level.matches.is_some());
        self.revealed_at = None;
        self.fault = None;
        self.phase =
            if self.level.is_coop() { Phase::Playing } else { Phase::Countdown { until: start } };
    }

    /// No board could be dealt. A quick match tries again after its usual wait, and others when asked.
    pub fn postpone(&mut self) {
        self.trouble = Some(Trouble::NotDealt);
        if let Phase::Waiting { starts_at } = &mut self.phase {
            *starts_at = None;
        }
        self.members.clear_ready();
    }

    /// Lets time pass. True if the round has just ended.
    pub fn tick(&mut self, now: Instant) -> bool {
        self.members.tick(now);
        if self.members.here() > 0 {
            self.last_occupied = now;
        }
        self.remarks.expire(now);
        match self.phase {
            Phase::Waiting { starts_at } => self.wait(starts_at, now),
            Phase::Countdown { until } if until <= now => {
                if let Some(round) = &mut self.round {
                    round.start(now);
                }
                self.phase = Phase::Playing;
            }
            Phase::Playing => {
                let is_over = !self.goes_on(now);
                if is_over {
                    self.end_round(now);
                }
                return is_over;
            }
            _ => {}
        }
        if self.phase.is_between_rounds() && self.is_everybody_ready() {
            self.wants_board = true;
        }
        false
    }

    fn wait(&mut self, starts_at: Option<Instant>, now: Instant) {
        let has_people = self.members.all.iter().any(|member| member.is_expected(now));
        self.members.all.retain(|member| member.is_expected(now) || member.is_bot() && has_people);
        let starts_at = (self.access == Access::Quick && self.members.here() >= 2)
            .then(|| starts_at.unwrap_or(now + QUICK_MATCH_WAIT));
        self.wants_board |= starts_at.is_some_and(|due| due <= now);
        self.phase = Phase::Waiting { starts_at };
    }

    /// False for somebody who is alone without the bot, since they may be waiting for friends.
    fn is_everybody_ready(&self) -> bool {
        let has_company =
            self.members.here() >= 2 || self.members.here() == 1 && self.bot.is_some();
        has_company && self.members.present().all(|member| member.seat.is_ready)
    }

    fn goes_on(&mut self, now: Instant) -> bool {
        let Some(round) = &mut self.round else { return false };
        if self.fault == Some(Fault::CutShort) {
            round.call_off(&mut self.members.all, now);
            return false;
        }
        round.goes_on(&mut self.members.all, now)
    }

    fn end_round(&mut self, now: Instant) {
        if let Some(round) = &mut self.round {
            round.stop(now);
        }
        self.phase = Phase::Over;
        self.rounds_played = self.rounds_played.saturating_add(1);
        let state = self.state();
        self.members.award(|member| state.gain(&member.seat));
    }

    fn bot_in_round(&mut self) -> Option<(&mut Round, &mut Member)> {
        let round = self.round.as_mut().filter(|_| self.phase == Phase::Playing)?;
        Some((round, self.members.all.iter_mut().find(|member| member.is_bot())?))
    }

    /// Lets the bot move, or gives what it has to think about first.
    pub fn run_bot(&mut self, now: Instant) -> Option<BotQuestion> {
        let (round, bot) = self.bot_in_round()?;
        round.run_bot(bot, now)
    }

    pub fn take_answer(&mut self, answer: BotAnswer, now: Instant) {
        if let Some((round, bot)) = self.bot_in_round() {
            round.take_answer(bot, answer, now);
        }
    }

    /// When to tick next. At least once a second, since lost links are found only by polling.
    pub fn next_tick(&self, now: Instant) -> Instant {
        let phase = match self.phase {
            Phase::Waiting { starts_at } => starts_at,
            Phase::Countdown { until } => Some(until),
            Phase::Playing => self.round.as_ref().and_then(|round| round.deadlines().min()),
            Phase::Over => None,
        };
        let thaws = self.members.all.iter().filter_map(|member| member.seat.frozen_until);
        thaws.chain(phase).fold(now + Duration::from_secs(1), Instant::min)
    }
}
