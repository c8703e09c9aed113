//! A member's screen: it follows the room, takes their input, and picks the page to draw.

use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use super::{
    actions::{BOARD, CHEER, GAME, GO_TO_PING, PING, START, STOP, WATCH},
    board::BoardPage,
    ceremony, cheers,
    chooser::GameChooser,
    countdown,
    next_round::NextRound,
    notes::{self, UNREACHABLE},
    playing::RoundKeys,
    seats, sidelines, waiting,
};
use crate::{
    cabinet::{Intent, Outcome, Pointer, Status},
    players::PlayerId,
    referee::{GameId, Replica},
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
    store::result_id,
    ui::{Action, Canvas, Hint, Input, keys},
};

/// The last racer gets to see their own finish.
const BOARD_BEFORE_PODIUM: Duration = Duration::from_secs(2);
/// Space also makes moves, so the last of those must not say that the player is ready.
const DEAF_TO_SPACE: Duration = Duration::from_secs(1);
const PING_BLINK: Duration = Duration::from_millis(400);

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

/// What is on show when a round is over.
#[derive(Clone, Copy, PartialEq, Eq)]
enum AfterRound {
    /// No round has been seen to end.
    Unsettled,
    Board,
    /// From this moment on, and the board until then.
    Podium(Instant),
    /// The podium's side, in a window that has no room for both.
    Tally,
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

    /// The viewer's result, once it is on disk.
    fn replay(&self, view: &RoomView, cx: &Context) -> Option<GameId> {
        let live = &self.replica.as_ref()?.live;
        let is_stored = live.revealed_at.is_some() && view.state.trouble.is_none();
        is_stored.then(|| result_id(live.id, cx.visitor.player.id))
    }

    /// For how long the podium has been on show, if it is.
    fn podium_age(&self, now: Instant) -> Option<Duration> {
        match self.after_round {
            AfterRound::Podium(from) => now.checked_duration_since(from),
            _ => None,
        }
    }

    /// Without pixels the board stays until the podium is asked for, since scripts read it there.
    fn schedule_podium(&mut self, canvas: &mut Canvas, now: Instant) {
        self.after_round = match self.after_round {
            AfterRound::Unsettled | AfterRound::Board if self.replica.is_none() => {
                AfterRound::Podium(now)
            }
            AfterRound::Unsettled if canvas.has_pixels => {
                AfterRound::Podium(now + BOARD_BEFORE_PODIUM)
            }
            AfterRound::Unsettled => AfterRound::Board,
            settled => settled,
        };
        if let AfterRound::Podium(from) = self.after_round
            && now < from
        {
            canvas.stale_in(from - now);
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
        (is_waiting && state.is_quick_match && state.seats.len() < 2)
            .then_some(Search { since: self.phase_since })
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
        match intent {
            Intent::Move(_) if replica.game.turn() != own.side() => cx.tell("It is not your turn."),
            Intent::Move(what) => cx.ask(Effect::RoomCommand(RoomCommand::Move(what))),
            Intent::Refused(refusal) => cx.tell(refusal),
            Intent::Set(choice, value) => cx.change_settings(|all| all.set(choice, value)),
            Intent::Handled => {}
            _ => return false,
        }
        true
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
        let is_early = matches!(input, Input::Key(_)) && cx.now < self.phase_since + DEAF_TO_SPACE;
        match cx.action(input, &[BOARD, keys::REPLAY, keys::SCORES, keys::SELECT]) {
            Some(BOARD) => {
                self.after_round = match self.after_round {
                    AfterRound::Tally => AfterRound::Board,
                    _ if self.podium_age(cx.now).is_some() => AfterRound::Tally,
                    _ => AfterRound::Podium(cx.now),
                };
            }
            Some(keys::REPLAY) => {
                let replay = self.replay(view, cx);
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

    /// The others' cursors, and the pings, which blink.
    fn show_pointers(&mut self, canvas: &mut Canvas, view: &RoomView, cx: &Context) {
        let Some(replica) = &mut self.replica else { return };
        let seats = &view.state.seats;
        let colour_of =
            |player: PlayerId| seats.iter().position(|seat| seat.player == Some(player));
        let mut pointers = Vec::new();
        let beats = (cx.now - self.phase_since).as_millis() / PING_BLINK.as_millis();
        for (remark, at) in cheers::pings(&view.state) {
            canvas.stale_in(PING_BLINK / 2);
            let colour = colour_of(remark.from).filter(|_| !beats.is_multiple_of(3));
            pointers.extend(colour.map(|colour| Pointer { at, colour, is_ping: true }));
        }
        for (colour, seat) in seats.iter().enumerate() {
            let at = seat.cursor.filter(|_| seat.is_present && !seats::is_own(seat, cx));
            pointers.extend(at.map(|at| Pointer { at, colour, is_ping: false }));
        }
        replica.game.point(None, pointers);
    }

    /// The game that the viewer watches, or else their own.
    fn draw_game(
        &mut self,
        canvas: &mut Canvas,
        body: Rect,
        view: &RoomView,
        cx: &Context,
    ) -> Chrome {
        self.show_pointers(canvas, view, cx);
        let own = seats::own(&view.state, cx);
        let watched = seats::watched(&view.state, cx).zip(self.watched.as_mut());
        match watched.or(own.zip(self.replica.as_mut())) {
            Some((seat, replica)) => BoardPage { view, seat, cx }.draw(canvas, body, replica),
            None => {
                sidelines::draw(canvas, body, view, cx);
                Chrome::default()
            }
        }
    }

    fn draw_round(
        &mut self,
        canvas: &mut Canvas,
        body: Rect,
        view: &RoomView,
        cx: &Context,
    ) -> Chrome {
        let mut chrome = self.draw_game(canvas, body, view, cx);
        chrome.hints.extend(RoundKeys::of(view, cx).iter().flat_map(RoundKeys::hints));
        chrome.note = notes::round(canvas, view, chrome.note.take(), cx);
        chrome
    }

    fn draw_result(
        &mut self,
        canvas: &mut Canvas,
        body: Rect,
        view: &RoomView,
        cx: &Context,
    ) -> Chrome {
        let has_side = ceremony::side_width(body) > 0;
        if has_side && self.after_round == AfterRound::Tally {
            self.after_round = AfterRound::Board;
        }
        self.schedule_podium(canvas, cx.now);
        let next = NextRound::of(view, cx);
        let mut chrome = Chrome::default();
        let mut next_note = next.note();
        let other_page = if let Some(age) = self.podium_age(cx.now) {
            ceremony::draw(canvas, body, view, age, cx);
            next_note.take_if(|_| has_side && !view.state.needs_consent());
            if has_side { self.replica.as_ref().map(|_| "board") } else { Some("tally") }
        } else if self.after_round == AfterRound::Tally {
            ceremony::draw_side(canvas, body, view, cx);
            Some(if self.replica.is_some() { "board" } else { "podium" })
        } else {
            chrome = self.draw_game(canvas, body, view, cx);
            Some("podium")
        };
        let hints: [Option<Hint>; 3] = [
            other_page.map(|label| (BOARD, label)),
            self.replay(view, cx).map(|_| (keys::REPLAY, "replay")),
            view.state.is_quick_match.then_some((keys::SCORES, "scores")),
        ];
        chrome.hints = next.hints();
        chrome.hints.extend(hints.into_iter().flatten());
        let note = notes::result(view, cx).or(chrome.note.take());
        chrome.noting(note.into_iter().chain(next_note).collect::<Vec<_>>().join(" "))
    }

    fn draw_page(
        &mut self,
        canvas: &mut Canvas,
        body: Rect,
        view: &RoomView,
        cx: &Context,
    ) -> Chrome {
        self.overlay.take_if(|overlay| {
            matches!(overlay, RoomOverlay::Games(_)) && NextRound::of(view, cx).arranged().is_none()
        });
        if let Some(RoomOverlay::Games(chooser)) = &mut self.overlay {
            return chooser.draw(canvas, body);
        }
        let is_late = seats::own(&view.state, cx).is_some_and(|own| own.is_late);
        let mut chrome = match view.state.phase {
            Phase::Waiting { .. } => waiting::draw(canvas, body, view, self.search(view), cx),
            Phase::Countdown { until } if !is_late => {
                countdown::draw(canvas, body, view, until, cx)
            }
            Phase::Countdown { .. } | Phase::Playing => self.draw_round(canvas, body, view, cx),
            Phase::Over => self.draw_result(canvas, body, view, cx),
        };
        let game = self.replica.as_ref().map(|replica| &*replica.game);
        let notes = cheers::note(&view.state, game, cx).into_iter().chain(chrome.note.take());
        chrome = chrome.noting(notes.collect::<Vec<_>>().join("  "));
        if self.overlay.is_some() {
            chrome.hints = cheers::hints();
            return chrome.noting("Send a cheer to the room.");
        }
        if view.state.party.is_some() && view.state.people().count() > 1 {
            // Before the keys that matter less, since the last ones go where there is no room.
            let is_minor = |(action, _): &Hint| [STOP, keys::REPLAY].contains(action);
            let place = chrome.hints.iter().position(is_minor).unwrap_or(chrome.hints.len());
            chrome.hints.insert(place, (CHEER, "cheer"));
        }
        chrome.hints.extend([(keys::HELP, "help"), (keys::BACK, "leave")]);
        chrome
    }
}

/// The code comes first wherever it might otherwise be cut off.
fn title(subject: &str, view: &RoomView, width: u16, cx: &Context) -> String {
    /// For the arcade's name to stand apart, and for what the right of the bar may have to say.
    const SPARE: usize = 32;
    let state = &*view.state;
    let round = state.rounds_played() + u32::from(state.phase != Phase::Over);
    let subject = match subject {
        "" if round > 1 => format!("Round {round} · {}", view.level.path()),
        "" => view.level.path(),
        subject => subject.into(),
    };
    let code = format!("Code: {}", state.code);
    if cx.venue.title.len() + subject.chars().count() + code.len() + SPARE > width.into() {
        format!("{code} · {subject}")
    } else {
        format!("{subject} · {code}")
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

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, cx: &Context) -> Chrome {
        let Some(view) = self.view.take() else { return Chrome::default() };
        self.is_covered = false;
        let mut chrome = self.draw_page(canvas, body, &view, cx);
        chrome.title = title(&chrome.title, &view, body.width, cx);
        if view.state.trouble == Some(Trouble::Unreachable) {
            chrome.note = Some(UNREACHABLE.into());
        }
        self.view = Some(view);
        chrome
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
