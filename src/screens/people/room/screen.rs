//! A member's screen: it follows the room, and takes their input.

use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use super::{
    actions::{BOARD, CHEER, GAME, GO_TO_PING, PING, START, STOP, WATCH},
    after_round::AfterRound,
    cheers,
    chooser::GameChooser,
    next_round::NextRound,
    pages::{self, RoomPages},
    playing::RoundKeys,
    seats,
};
use crate::{
    cabinet::{Intent, Outcome, Status},
    referee::Replica,
    rooms::{MemberView, Phase, RoomCommand, RoomView, Trouble, USUAL_BOT_PACE},
    screens::{
        chrome::Chrome,
        friends::{Chooser, ChosenFor, person_keys::INVITE},
        help::Help,
        lobby::Scores,
        news::{Departure, News},
        people::search::{self, SWITCH, Search},
        screen::{Context, Effect, Screen},
        showing::Showing,
    },
    sound::Cue,
    term::Stroke,
    ui::{Action, Canvas, Input, keys},
};

/// Space is ignored for this long after a round, so that a late move does not mark the player
/// ready.
const SPACE_IGNORED_FOR: Duration = Duration::from_secs(1);

pub struct RoomScreen {
    view: Option<RoomView>,
    replica: Option<Replica>,
    /// The game of the member whom the viewer watches.
    watched: Option<Replica>,
    /// An action that has had one press, and needs a second.
    first_press: Option<Action>,
    overlay: Option<RoomOverlay>,
    after_round: AfterRound,
    /// When the phase last changed, as seen here.
    phase_since: Instant,
    /// A replay or the scores have been opened over it.
    is_covered: bool,
    /// The seat has been given up for another room's.
    has_left: bool,
}

/// What takes the viewer's keys for a moment.
enum RoomOverlay {
    Cheers,
    Games(GameChooser),
}

/// False if it is nothing that a room does.
fn carry_out(intent: Intent, cx: &mut Context) -> bool {
    match intent {
        Intent::Move(what) => cx.ask(Effect::RoomCommand(RoomCommand::Move(what))),
        Intent::Refused(refusal) => cx.tell(refusal),
        Intent::Set(choice, value) => cx.change_settings(|all| all.set(choice, value)),
        Intent::Handled => {}
        _ => return false,
    }
    true
}

impl RoomScreen {
    pub fn new(now: Instant) -> Self {
        Self {
            view: None,
            replica: None,
            watched: None,
            first_press: None,
            overlay: None,
            after_round: AfterRound::Unsettled,
            phase_since: now,
            is_covered: false,
            has_left: false,
        }
    }

    fn follow(&mut self, view: &RoomView, cx: &mut Context) {
        // Somebody else's move must not take the cursor along.
        let is_same = |old: &&Replica| view.board.as_ref().is_some_and(|new| new.id == old.live.id);
        let cursor = self.replica.as_ref().filter(is_same).and_then(|old| old.game.cursor());
        let cue = Replica::follow(&mut self.replica, view.board.as_ref(), cx.now);
        let seen = Replica::follow(&mut self.watched, view.watched.as_ref(), cx.now);
        if cue.or(seen).is_some() {
            cx.active_at = cx.now;
        }
        if let Some(replica) = &mut self.replica {
            replica.game.point(cursor, Vec::new());
            let side = seats::own(&view.state, cx).map(MemberView::side).unwrap_or_default();
            let is_won = replica.game.status().for_seat(side) == Status::Over(Outcome::Won);
            cx.effects.extend(cue.map(|cue| Effect::Sound(if is_won { Cue::Win } else { cue })));
            if replica.game.turn() == side && view.state.phase == Phase::Playing {
                carry_out(replica.game.premove(side), cx);
            }
        }
        cx.is_unsaved = view.state.trouble == Some(Trouble::NotSaved);
        if view.state.trouble == Some(Trouble::NotDealt) {
            cx.tell("No board could be dealt just now. Try again in a moment.");
        }
        let phase = |view: &RoomView| std::mem::discriminant(&view.state.phase);
        if self.view.as_ref().map(phase) != Some(phase(view)) {
            self.enter_phase(view.state.phase, cx);
        }
        self.view = Some(view.clone());
    }

    fn enter_phase(&mut self, phase: Phase, cx: &mut Context) {
        self.phase_since = cx.now;
        cx.active_at = cx.now;
        self.after_round = AfterRound::Unsettled;
        if self.first_press.take().is_some() {
            cx.notice = None;
        }
        if !phase.is_between_rounds() {
            self.overlay = None;
            if std::mem::take(&mut self.is_covered) {
                cx.tell("The next game is starting. Go back to play it.");
            }
        }
    }

    /// `Some` while the viewer waits alone for a quick match.
    fn search(&self, view: &RoomView) -> Option<Search> {
        let state = &view.state;
        let is_waiting = matches!(state.phase, Phase::Waiting { .. });
        (is_waiting && state.seeks_rival()).then_some(Search { since: self.phase_since })
    }

    /// False if the overlay has closed, and left the input to the page under it.
    fn overlay_input(&mut self, input: &Input, cx: &mut Context) -> bool {
        match &mut self.overlay {
            None => false,
            Some(RoomOverlay::Games(chooser)) => {
                if chooser.input(input, cx) {
                    self.overlay = None;
                }
                true
            }
            Some(RoomOverlay::Cheers) if matches!(input, Input::Mouse(_)) => false,
            Some(RoomOverlay::Cheers) => {
                self.overlay = None;
                let cheer = cheers::chosen(input, cx);
                cx.effects.extend(cheer.map(RoomCommand::Cheer).map(Effect::RoomCommand));
                cheer.is_some() || cx.action(input, &[keys::BACK, CHEER]).is_some()
            }
        }
    }

    /// False if the game had no use for the input.
    fn offer(&mut self, input: &Input, view: &RoomView, cx: &mut Context) -> bool {
        let own = seats::own(&view.state, cx).filter(|own| own.is_playing());
        let Some((own, replica)) = own.zip(self.replica.as_mut()) else { return false };
        let intent = replica.game.input(own.side(), input, cx.settings());
        let moved = replica.game.cursor().filter(|&at| own.cursor != Some(at));
        let shared = moved.filter(|_| view.level.is_coop());
        cx.effects.extend(shared.map(RoomCommand::Point).map(Effect::RoomCommand));
        if matches!(intent, Intent::Move(_)) && replica.game.turn() != own.side() {
            cx.tell("It is not your turn.");
            return true;
        }
        carry_out(intent, cx)
    }

    fn round_input(&mut self, input: &Input, view: &RoomView, is_second: bool, cx: &mut Context) {
        let Some(keys) = RoundKeys::of(view, cx) else { return };
        let game = self.replica.as_mut().map(|replica| &mut replica.game);
        let command = match (cx.action(input, &[WATCH, PING, GO_TO_PING, STOP]), game) {
            (Some(WATCH), _) => Some(keys.watch_next()),
            (Some(PING), Some(game)) => keys.ping(&**game),
            (Some(GO_TO_PING), Some(game)) => {
                game.point(keys.pinged(), Vec::new());
                keys.pinged().map(RoomCommand::Point)
            }
            (Some(STOP), _) if is_second => keys.stop().map(|(command, ..)| command),
            (Some(STOP), _) if let Some((.., warning)) = keys.stop() => {
                self.first_press = Some(STOP);
                return cx.tell(warning);
            }
            _ => None,
        };
        cx.effects.extend(command.map(Effect::RoomCommand));
    }

    fn next_round_input(&mut self, input: &Input, view: &RoomView, cx: &mut Context) {
        let next = NextRound::of(view, cx);
        if next.may_invite() && cx.settings().asks(input, INVITE) {
            return cx.open(Chooser::new(ChosenFor::Invitation(view.state.code.to_string())));
        }
        match next.arranged().filter(|_| cx.settings().asks(input, GAME)) {
            Some(party) if party.is_fixed => {
                cx.tell("The game can be changed once a member's server has been upgraded.")
            }
            Some(_) => self.overlay = Some(RoomOverlay::Games(GameChooser::new(view.next_level()))),
            None => next.input(input, cx),
        }
    }

    fn waiting_input(&mut self, input: &Input, view: &RoomView, cx: &mut Context) {
        let search = self.search(view);
        match cx.action(input, &[SWITCH, START]) {
            Some(SWITCH) if let Some(way) = search.and_then(|_| search::way_to_other(cx)) => {
                self.has_left = true;
                cx.effects.extend([Effect::RoomCommand(RoomCommand::Leave), Effect::Close, way]);
            }
            Some(START) if search.is_some_and(|search| search.is_long(cx.now)) => {
                let commands = [RoomCommand::Bot(Some(USUAL_BOT_PACE)), RoomCommand::Start];
                cx.effects.extend(commands.map(Effect::RoomCommand));
            }
            _ => self.next_round_input(input, view, cx),
        }
    }

    fn result_input(&mut self, input: &Input, view: &RoomView, cx: &mut Context) {
        let is_early =
            matches!(input, Input::Key(_)) && cx.now < self.phase_since + SPACE_IGNORED_FOR;
        match cx.action(input, &[BOARD, keys::REPLAY, keys::SCORES, keys::SELECT]) {
            Some(BOARD) => self.after_round = self.after_round.next(cx.now),
            Some(keys::REPLAY) => {
                let replay = view.stored_result(cx.visitor.player.id);
                self.is_covered = replay.is_some();
                cx.effects.extend(replay.map(Effect::Replay));
            }
            Some(keys::SCORES) if !view.level.leaderboards.is_empty() => {
                self.is_covered = true;
                cx.open(Scores::new(Some(&view.level)));
            }
            Some(keys::SELECT) if is_early => {}
            _ => self.next_round_input(input, view, cx),
        }
    }
}

impl Screen for RoomScreen {
    fn input(&mut self, input: &Input, cx: &mut Context) {
        let Some(view) = self.view.clone() else { return };
        let state = &*view.state;
        // The release of a click must not come between two presses.
        let first_press = self.first_press.take_if(|_| !matches!(input, Input::Mouse(_)));
        if self.overlay_input(input, cx)
            || state.phase == Phase::Playing && self.offer(input, &view, cx)
        {
            return;
        }
        let own = seats::own(state, cx);
        let has_stake = state.phase == Phase::Playing
            && !view.level.is_coop()
            && own.is_some_and(MemberView::is_playing);
        match (cx.action(input, &[keys::HELP, keys::BACK, CHEER]), state.phase) {
            (Some(keys::HELP), _) => cx.open(Help::new(Some(view.next_level().cabinet))),
            (Some(CHEER), _) => self.overlay = state.party.as_ref().map(|_| RoomOverlay::Cheers),
            (Some(_), _) if own.is_some_and(|own| own.watching.is_some()) => {
                cx.ask(Effect::RoomCommand(RoomCommand::Watch(None)))
            }
            (Some(_), _) if has_stake && first_press != Some(keys::BACK) => {
                self.first_press = Some(keys::BACK);
                let what = if view.level.is_race() { "race" } else { "match" };
                cx.tell(format!("Press again to leave the {what}."));
            }
            (Some(_), _) => {
                if state.people().count() > 1 && !state.is_quick_match {
                    cx.tell(format!(
                        "The party goes on. To go back, join with its code: {}.",
                        state.code
                    ));
                }
                cx.ask(Effect::Close);
            }
            (None, Phase::Waiting { .. }) => self.waiting_input(input, &view, cx),
            (None, Phase::Countdown { .. }) => {}
            (None, Phase::Playing) => self.round_input(input, &view, first_press == Some(STOP), cx),
            (None, Phase::Over) => self.result_input(input, &view, cx),
        }
    }

    fn stroke(&mut self, stroke: Stroke, cx: &mut Context) -> bool {
        let playing = self.view.clone().filter(|view| view.state.phase == Phase::Playing);
        let is_taken = playing.is_some_and(|view| self.offer(&Input::Stroke(stroke), &view, cx));
        if is_taken && matches!(stroke, Stroke::Down(_)) {
            self.first_press = None;
            self.overlay = None;
        }
        is_taken
    }

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, cx: &Context) -> Chrome {
        let Some(view) = &self.view else { return Chrome::default() };
        self.is_covered = false;
        let is_choosing = matches!(self.overlay, Some(RoomOverlay::Games(_)));
        if is_choosing && NextRound::of(view, cx).arranged().is_none() {
            self.overlay = None;
        }
        let chrome = if let Some(RoomOverlay::Games(chooser)) = &mut self.overlay {
            chooser.draw(canvas, body)
        } else {
            let mut pages = RoomPages {
                view,
                cx,
                search: self.search(view),
                phase_since: self.phase_since,
                is_cheering: self.overlay.is_some(),
                replica: self.replica.as_mut(),
                watched: self.watched.as_mut(),
                after_round: &mut self.after_round,
            };
            pages.draw(canvas, body)
        };
        pages::with_code_and_trouble(chrome, view, body.width, cx)
    }

    fn news(&mut self, news: &News, cx: &mut Context) {
        match news {
            News::Room(view) => self.follow(view, cx),
            News::Woken if let Some(view) = self.view.clone() => self.follow(&view, cx),
            News::Closing(Departure::ToLobby) if !self.has_left => {
                cx.ask(Effect::RoomCommand(RoomCommand::Leave))
            }
            _ => {}
        }
    }

    fn wake_at(&self) -> Option<Instant> {
        self.replica.iter().chain(&self.watched).filter_map(Replica::wake_at).min()
    }

    fn is_timed(&self, cx: &Context) -> bool {
        let running = self.view.as_ref().filter(|view| !view.state.phase.is_between_rounds());
        running.and_then(|view| seats::own(&view.state, cx)).is_some_and(MemberView::is_playing)
    }

    fn wants_crowd(&self) -> bool {
        self.view.as_ref().is_some_and(|view| self.search(view).is_some())
    }

    fn showing(&self) -> Option<Showing<'_>> {
        let view = self.view.as_ref()?;
        Some(Showing::Shared(&view.level, self.replica.as_ref()))
    }
}
