//! A player's side of a match, from waiting for an opponent to the rematch.

mod clocks;
mod playing;
mod waiting;

use std::time::{Duration, Instant};

use jiff::Timestamp;
use ratatui::layout::Rect;

use self::{clocks::ClockPlaces, playing::MatchPicture};
use crate::{
    cabinet::{Intent, Level, Move, Outcome, Seat, Status},
    leaderboards::Ladder,
    matches::{Act, Match, MatchEntrance, MatchPhase, Pace, PlayedBy, Proposal, live, situation},
    referee::{GameId, Replica, Stake},
    screens::{
        chrome::Chrome,
        help::Help,
        leaderboard,
        lobby::Scores,
        news::{Departure, News},
        people::search::{self, SWITCH, Search},
        requests::{AccountEffect, MatchEffect},
        screen::{Context, Effect, Screen},
        showing::Showing,
    },
    sound::Cue,
    term::Key,
    ui::{Action, Canvas, Hint, Input, format, keys},
};

const RESIGN: Action = Action::new("match.resign", "Resign", &[Key::Char('x')]);
const BOT: Action = Action::new("match.bot", "Bot", &[Key::Char('b'), Key::Enter]);
const DRAW: Action = Action::new("match.draw", "Draw", &[Key::Char('e'), Key::Char('=')]);
const TAKE_BACK: Action = Action::new("match.takeback", "Take back", &[Key::Char('u')]);
const CLAIM: Action = Action::new("match.claim", "Claim", &[Key::Char('!')]);

/// A letter that comes so soon after the end was meant as part of a move.
const TYPING_ENDS_AFTER: Duration = Duration::from_secs(1);

pub struct MatchScreen {
    level: Level,
    current: Match,
    seat: Seat,
    replica: Option<Replica>,
    /// An action that has had one press, and needs a second.
    first_press: Option<Action>,
    /// The player asked on this screen, and so goes on to the rematch once there is one.
    wants_rematch: bool,
    is_working: bool,
    /// `None` unless the match ended on this screen.
    ended_at: Option<Instant>,
    opened_at: Instant,
    /// The search for a stranger has been given up for another game.
    has_left: bool,
    /// The round trip to the player, as last measured.
    lag: Duration,
    /// The game took letters as the text of a move while it went on.
    took_letters: bool,
    /// For a retouch. `None` after input, and while a grace is counted down.
    clock_places: Option<ClockPlaces>,
}

impl MatchScreen {
    pub fn new(level: Level, current: Match, seat: Seat, now: Instant) -> Self {
        let mut replica = None;
        Replica::follow(&mut replica, Some(&live(&current, &level, None)), now);
        Self {
            level,
            current,
            seat,
            replica,
            first_press: None,
            wants_rematch: false,
            is_working: false,
            ended_at: None,
            opened_at: now,
            has_left: false,
            lag: Duration::ZERO,
            took_letters: false,
            clock_places: None,
        }
    }

    fn update(&mut self, later: &Match, cx: &mut Context) {
        let earlier = std::mem::replace(&mut self.current, later.clone());
        let live = live(later, &self.level, self.replica.as_ref().map(|replica| &replica.live));
        let mut cue = Replica::follow(&mut self.replica, Some(&live), cx.now);
        // A refusal or a warning was about the position before.
        if later.revision > earlier.revision {
            cx.notice = None;
            cx.active_at = cx.now;
            self.first_press = None;
        }
        if later.phase != earlier.phase {
            cue = Some(match later.status(self.seat) {
                Status::Over(Outcome::Won) => Cue::Win,
                Status::Over(Outcome::Lost) => Cue::Loss,
                _ => Cue::Score,
            });
        }
        if self.current.has_result() && !earlier.is_over() {
            self.ended_at = Some(cx.now);
            cx.ask(Effect::RefetchScores);
            cx.ask_account(AccountEffect::Reread);
        }
        cx.effects.extend(cue.map(Effect::Sound));
        if let Some(rematch) = later.rematch.filter(|_| self.wants_rematch) {
            self.wants_rematch = false;
            cx.ask_match(MatchEffect::Enter(MatchEntrance::Own(rematch)));
        }
        if later.awaits(self.seat) {
            self.begin_turn(cx);
        }
        // On a busy worker the review waits until the player steps through the game.
        if !cx.is_worker_busy {
            self.ask_for_work(cx);
        }
    }

    fn begin_turn(&mut self, cx: &mut Context) {
        if self.current.pace.clock().is_some() {
            cx.ask(Effect::Ping);
        }
        if let Some(premove) = self.replica.as_mut().map(|replica| replica.game.premove(self.seat))
        {
            self.carry_out(premove, cx);
        }
    }

    fn play(&self, what: Move, cx: &mut Context) {
        if let Err(refusal) = self.current.check_turn(self.seat) {
            return cx.tell(refusal);
        }
        let after = self.current.log.len();
        let act = Act::Move { after, what, played_by: PlayedBy::Person, lag: self.lag };
        cx.ask_match(MatchEffect::Act(act));
    }

    /// The move that takes the player's last one back, while the bot would allow it.
    fn takeback(&self) -> Option<Move> {
        let is_allowed = self.current.allows_takebacks() && self.current.awaits(self.seat);
        self.replica.as_ref()?.game.takeback().filter(|_| is_allowed)
    }

    fn is_late_typing(&self, input: &Input, now: Instant) -> bool {
        let has_just_ended = self.ended_at.is_some_and(|end| now < end + TYPING_ENDS_AFTER);
        has_just_ended && self.took_letters && matches!(input, Input::Key(Key::Char(_)))
    }

    fn is_hinted(&self) -> bool {
        self.replica.as_ref().is_some_and(|replica| replica.game.conduct().is_hinted)
    }

    /// Only once the match is over, since the work may tell the best move.
    fn ask_for_work(&mut self, cx: &mut Context) {
        if self.current.has_result()
            && !self.is_working
            && let Some(work) = self.replica.as_mut().and_then(|replica| replica.game.work())
        {
            self.is_working = true;
            cx.ask_match(MatchEffect::Work(work));
        }
    }

    /// False if the game had no use for the input.
    fn offer(&mut self, input: &Input, cx: &mut Context) -> bool {
        let Some(replica) = &mut self.replica else { return false };
        let intent = replica.game.input(self.seat, input, cx.settings());
        self.carry_out(intent, cx)
    }

    fn carry_out(&mut self, intent: Intent, cx: &mut Context) -> bool {
        match intent {
            Intent::Move(_) if self.current.is_over() => {}
            Intent::Move(what) => self.play(what, cx),
            Intent::Set(choice, value) => cx.change_settings(|all| all.set(choice, value)),
            Intent::Refused(refusal) => cx.tell(refusal),
            Intent::Handled => self.ask_for_work(cx),
            _ => return false,
        }
        true
    }

    /// What a second press of the action would do, if it needs one.
    fn warning(&self, action: Action) -> Option<String> {
        let is_live = self.current.is_running_live();
        match action {
            _ if self.current.is_over() => None,
            RESIGN => Some(format!("Press again to {}.", self.resigning())),
            TAKE_BACK if self.takeback().is_some() && !self.is_hinted() => {
                Some("Press again to take your move back. That marks the game as hinted.".into())
            }
            keys::BACK if self.current.grace().is_some() => Some(
                "Press again to leave. Your clock runs on, and they may claim the match.".into(),
            ),
            keys::BACK
                if is_live
                    && (self.current.bot().is_none() || self.current.has_moved(self.seat)) =>
            {
                Some("Press again to leave. The match goes on, and so does your clock.".into())
            }
            _ => None,
        }
    }

    /// While the other player is away, and may still come back.
    fn grace_left(&self) -> Option<Duration> {
        self.current.time_to_claim(self.seat, Timestamp::now()).filter(|left| !left.is_zero())
    }

    fn resigning(&self) -> &'static str {
        match self.current.challenger() {
            Some(seat) if seat != self.seat => "decline",
            _ if self.current.phase == MatchPhase::Waiting => "withdraw",
            _ => "resign",
        }
    }

    fn hints(&self, game_hints: Vec<Hint>) -> Vec<Hint> {
        let current = &self.current;
        let mut hints = Vec::new();
        if self.current.has_result() {
            hints.extend([
                (keys::NEW, "rematch"),
                (keys::REPLAY, "replay"),
                (keys::SCORES, "scores"),
            ]);
            hints.extend(game_hints);
        } else if !current.is_over() {
            if current.draw_offer == Some(self.seat.other()) {
                hints.push((DRAW, "accept the draw"));
            }
            if current.can_claim(self.seat, Timestamp::now()) {
                hints.push((CLAIM, "claim the match"));
            }
            hints.extend(game_hints);
            hints.push((RESIGN, self.resigning()));
            // Also while the bot thinks, so that the keys stay in place.
            let has_takeback = |replica: &Replica| replica.game.takeback().is_some();
            if current.bot().is_some() && self.replica.as_ref().is_some_and(has_takeback) {
                hints.push((TAKE_BACK, "take back"));
            }
            if current.phase == MatchPhase::Playing
                && current.bot().is_none()
                && current.draw_offer.is_none()
            {
                hints.push((DRAW, "offer a draw"));
            }
        }
        hints.extend([(keys::HELP, "help"), (keys::BACK, "back")]);
        hints
    }

    fn search(&self) -> Option<Search> {
        self.current.seeks_stranger().then_some(Search { since: self.opened_at })
    }

    /// Where an input leads somebody who waits for a stranger.
    fn way_out(&self, input: &Input, cx: &Context) -> Option<Effect> {
        let search = self.search()?;
        match (cx.action(input, &[SWITCH, BOT])?, self.current.pace) {
            (SWITCH, _) => search::way_to_other(cx),
            (_, Pace::Live(clock)) if search.is_long(cx.now) => {
                let proposal = Proposal::against_bot(&self.level, clock);
                Some(Effect::Match(MatchEffect::Enter(MatchEntrance::New(proposal))))
            }
            _ => None,
        }
    }

    fn draw_waiting(&self, canvas: &mut Canvas, body: Rect, cx: &Context) -> Chrome {
        let search = self.search();
        let offers_bot = search.is_some_and(|search| search.shows_bot(canvas, cx.now));
        let offer = offers_bot.then_some(BOT);
        waiting::draw(canvas, body, &self.level, &self.current, self.seat, offer, cx);
        let is_guest = cx.visitor.player.keys.is_empty();
        let rated = if is_guest { "Unrated: you have no key." } else { "Rated." };
        let mut hints = Vec::from_iter(offer.map(|action| (action, "play the bot")));
        hints.extend(search.and_then(|_| search::hint(cx)));
        hints.extend([(keys::HELP, "help"), (keys::BACK, "leave")]);
        let others = search.and_then(|_| search::note(cx));
        let note = others.unwrap_or(format!("{} {rated}", self.level.blurb));
        Chrome::new(self.title(), hints).noting(note)
    }

    fn title(&self) -> String {
        format!("{} · {}", self.level.path(), self.current.pace.title())
    }
}

impl Screen for MatchScreen {
    fn input(&mut self, input: &Input, cx: &mut Context) {
        self.clock_places = None;
        if self.is_late_typing(input, cx.now) {
            return;
        }
        // The release of a click must not come between two presses.
        let first_press = if matches!(input, Input::Mouse(_)) {
            self.first_press
        } else {
            self.first_press.take()
        };
        if !self.current.has_empty_seat() && self.offer(input, cx) {
            return;
        }
        if let Some(way) = self.way_out(input, cx) {
            self.has_left = true;
            return cx.effects.extend([
                Effect::Match(MatchEffect::Act(Act::Leave)),
                Effect::Close,
                way,
            ]);
        }
        let own = [
            keys::NEW,
            keys::HELP,
            keys::BACK,
            RESIGN,
            DRAW,
            TAKE_BACK,
            CLAIM,
            keys::REPLAY,
            keys::SCORES,
        ];
        let Some(action) = cx.action(input, &own) else { return };
        if let Some(warning) = self.warning(action).filter(|_| first_press != Some(action)) {
            self.first_press = Some(action);
            return cx.tell(warning);
        }
        match action {
            keys::NEW => {
                self.wants_rematch = self.current.is_over();
                cx.ask_match(MatchEffect::Act(Act::Rematch));
            }
            keys::HELP => cx.open(Help::new(Some(self.level.cabinet))),
            keys::BACK => cx.ask(Effect::Close),
            RESIGN => cx.ask_match(MatchEffect::Act(Act::Resign)),
            DRAW => cx.ask_match(MatchEffect::Act(Act::Draw)),
            TAKE_BACK if let Some(what) = self.takeback() => self.play(what, cx),
            TAKE_BACK if self.current.allows_takebacks() && !self.current.is_over() => {
                cx.tell("No move can be taken back now.")
            }
            // The note counts down.
            CLAIM if self.grace_left().is_some() => {}
            CLAIM if self.current.grace().is_some() => cx.ask_match(MatchEffect::Act(Act::Claim)),
            keys::REPLAY if self.current.has_result() => cx.ask(Effect::Replay(self.current.id)),
            keys::SCORES if self.current.is_over() => cx.open(Scores::new(Some(&self.level))),
            _ => {}
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, cx: &Context) -> Chrome {
        let has_opponent = !self.current.has_empty_seat();
        let Some(replica) = self.replica.as_mut().filter(|_| has_opponent) else {
            return self.draw_waiting(canvas, body, cx);
        };
        let picture = MatchPicture {
            level: &self.level,
            current: &self.current,
            seat: self.seat,
            ended_at: self.ended_at,
        };
        let (dashboard, clocks) = picture.draw(canvas, body, replica, cx);
        // The note and the keys count an absent player's grace down too.
        let is_counting_grace = self.current.time_to_claim(self.seat, Timestamp::now()).is_some();
        self.clock_places = (!is_counting_grace).then_some(clocks);
        // While the game asks for text, the match's own keys are typed into it, so they are not
        // shown.
        let hints = if dashboard.asking && dashboard.takes_letters {
            [dashboard.hints, vec![(keys::BACK, "cancel")]].concat()
        } else {
            self.hints(dashboard.hints)
        };
        let mut chrome = Chrome::new(self.title(), hints);
        chrome.has_text_field = dashboard.takes_letters;
        chrome.stored_game = self.current.has_result().then_some(self.current.id);
        self.took_letters |= dashboard.takes_letters;
        let mut situation = situation(&self.current, self.seat);
        if let Some(left) = self.grace_left() {
            situation += &format!(" Wait {}.", format::time_left(left));
        }
        chrome.noting(match dashboard.note {
            Some(own) if dashboard.asking => own,
            Some(own) => format!("{situation} {own}"),
            None => situation,
        })
    }

    fn retouch(&mut self, canvas: &mut Canvas, cx: &Context) -> Option<()> {
        let replica = self.replica.as_ref()?;
        self.clock_places?.draw(canvas, replica.live.scoreboard.as_ref()?, &*replica.game, cx.now);
        Some(())
    }

    fn can_retouch_after(&self, news: &News) -> bool {
        matches!(news, News::Answered(_))
    }

    fn news(&mut self, news: &News, cx: &mut Context) {
        match news {
            News::Match(later)
                if later.id == self.current.id && later.revision >= self.current.revision =>
            {
                self.update(later, cx)
            }
            News::Worked(result) => {
                self.is_working = false;
                match result {
                    Ok(_) => self.ask_for_work(cx),
                    Err(refusal) => cx.tell(refusal),
                }
            }
            News::Answered(took) => self.lag = *took,
            News::Closing(_) if self.has_left => {}
            News::Closing(departure)
                if *departure == Departure::ToLobby || self.current.seeks_stranger() =>
            {
                cx.ask_match(MatchEffect::Act(Act::Leave));
            }
            News::Closing(_) if self.current.grace().is_some() => {
                cx.ask_match(MatchEffect::Act(Act::Drop));
            }
            _ => {}
        }
    }

    fn wants_scores(&self, _cx: &Context) -> Option<(Ladder, usize)> {
        leaderboard::records_of(&self.level)
    }

    /// Without a live clock, leaving costs nothing.
    fn stake_of_escape(&self) -> Option<Stake> {
        let most =
            if self.current.pace.clock().is_some() { Stake::Running } else { Stake::Waiting };
        Some(self.showing()?.stake().min(most))
    }

    fn match_on_show(&self) -> Option<GameId> {
        Some(self.current.id)
    }

    fn wants_crowd(&self) -> bool {
        self.search().is_some()
    }

    fn showing(&self) -> Option<Showing<'_>> {
        Some(Showing::Shared(&self.level, self.replica.as_ref()))
    }
}
