//! A member's screen: it follows the room, takes their input, and picks the page to draw.

use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use super::{
    actions::{BOARD, BOT, START},
    board, ceremony, countdown,
    notes::{Rematch, UNREACHABLE},
    seats, waiting,
};
use crate::{
    cabinet::{Intent, Outcome, Pointer, Seat, Status},
    referee::{GameId, Replica},
    rooms::{BOT_PACES, MemberView, Phase, RoomCommand, RoomState, RoomView, Trouble, result_id},
    screens::{
        chrome::Chrome,
        help::Help,
        lobby::Scores,
        news::{Departure, News},
        screen::{Context, Effect, Screen},
        showing::Showing,
    },
    sound::Cue,
    ui::{Canvas, Hint, Input, keys},
};

/// The last racer gets to see their own finish.
const BOARD_BEFORE_PODIUM: Duration = Duration::from_secs(2);
/// In a narrower window the code comes first in the title, where nothing can cover it.
const WIDTH_FOR_LEVEL_FIRST: u16 = 76;

#[derive(Default)]
pub struct RoomScreen {
    view: Option<RoomView>,
    replica: Option<Replica>,
    /// A first press of Esc, which would give a race up.
    is_leaving: bool,
    after_race: AfterRace,
    /// A replay or the scores have been opened over it.
    is_covered: bool,
}

/// What is on show when a race is over.
#[derive(Clone, Copy, Default)]
enum AfterRace {
    /// No race has been seen to end.
    #[default]
    Unsettled,
    Board,
    /// From this moment on, and the board until then.
    Podium(Instant),
}

impl RoomScreen {
    /// The viewer's result, once it is on disk.
    fn replay(&self, cx: &Context) -> Option<GameId> {
        let live = &self.replica.as_ref()?.live;
        live.revealed_at.map(|_| result_id(live.id, cx.visitor.player.id))
    }

    /// For how long the podium has been on show, if it is.
    fn podium_age(&self, now: Instant) -> Option<Duration> {
        match self.after_race {
            AfterRace::Podium(from) => now.checked_duration_since(from),
            _ => None,
        }
    }

    /// Without pixels the board stays until the podium is asked for, since scripts read it there.
    fn schedule_podium(&mut self, canvas: &mut Canvas, now: Instant) {
        if matches!(self.after_race, AfterRace::Unsettled) {
            let podium = AfterRace::Podium(now + BOARD_BEFORE_PODIUM);
            self.after_race = if canvas.has_pixels { podium } else { AfterRace::Board };
        }
        if let AfterRace::Podium(from) = self.after_race
            && now < from
        {
            canvas.stale_in(from - now);
        }
    }

    fn follow_phase(&mut self, phase: Phase, cx: &mut Context) {
        if phase == Phase::Over {
            return;
        }
        self.after_race = AfterRace::Unsettled;
        if std::mem::take(&mut self.is_covered) {
            cx.tell("The next game is starting. Go back to play it.");
        }
    }

    fn result_hints(&self, view: &RoomView, cx: &Context) -> Vec<Hint> {
        let is_race = view.level.is_race();
        let again = if is_race { "rematch" } else { "play again" };
        let other_page = if self.podium_age(cx.now).is_some() { "board" } else { "podium" };
        let hints = [
            Rematch::of(view, cx).is_offered.then_some((keys::NEW, again)),
            is_race.then_some((BOARD, other_page)),
            self.replay(cx).map(|_| (keys::REPLAY, "replay")),
            (!view.level.leaderboards.is_empty()).then_some((keys::SCORES, "scores")),
        ];
        hints.into_iter().flatten().collect()
    }

    fn result_input(&mut self, input: &Input, view: &RoomView, cx: &mut Context) {
        match cx.action(input, &[keys::NEW, BOARD, keys::REPLAY, keys::SCORES]) {
            // Enter also makes moves, so the last of those must not call a rematch.
            Some(keys::NEW) => cx.ask(Effect::RoomCommand(RoomCommand::Start)),
            Some(BOARD) if view.level.is_race() => {
                self.after_race = match self.podium_age(cx.now) {
                    Some(_) => AfterRace::Board,
                    None => AfterRace::Podium(cx.now),
                };
            }
            Some(keys::REPLAY) => {
                let replay = self.replay(cx);
                self.is_covered = replay.is_some();
                cx.effects.extend(replay.map(Effect::Replay));
            }
            Some(keys::SCORES) if !view.level.leaderboards.is_empty() => {
                self.is_covered = true;
                cx.open(Scores::new(Some(&view.level)));
            }
            _ => {}
        }
    }

    fn draw_page(
        &mut self,
        canvas: &mut Canvas,
        body: Rect,
        view: &RoomView,
        cx: &Context,
    ) -> Chrome {
        let phase = view.state.phase;
        if let Phase::Countdown { until } = phase {
            return countdown::draw(canvas, body, view, until, cx);
        }
        if phase == Phase::Over && view.level.is_race() {
            self.schedule_podium(canvas, cx.now);
        }
        let mut chrome = match (self.podium_age(cx.now), &mut self.replica) {
            (Some(age), _) => ceremony::draw(canvas, body, view, age, cx),
            (None, Some(replica)) => board::draw(canvas, body, view, replica, cx),
            (None, None) => return waiting::draw(canvas, body, view, cx),
        };
        if phase == Phase::Over {
            chrome.hints = self.result_hints(view, cx);
        }
        chrome.hints.extend([(keys::HELP, "help"), (keys::BACK, "leave")]);
        let notes = chrome.note.take().into_iter().chain(Rematch::of(view, cx).note);
        chrome.noting(notes.collect::<Vec<_>>().join(" "))
    }

    /// False if the game had no use for the input.
    fn offer(&mut self, input: &Input, state: &RoomState, cx: &mut Context) -> bool {
        let Some(game) = self.replica.as_mut().map(|replica| &mut replica.game) else {
            return false;
        };
        let intent = game.input(Seat::First, input, cx.settings());
        let moved = game
            .cursor()
            .filter(|&at| seats::own(state, cx).is_some_and(|own| own.cursor != Some(at)));
        cx.effects.extend(moved.map(RoomCommand::Point).map(Effect::RoomCommand));
        match intent {
            Intent::Move(what) => cx.ask(Effect::RoomCommand(RoomCommand::Move(what))),
            Intent::Refused(refusal) => cx.tell(refusal),
            Intent::Set(choice, value) => cx.change_settings(|all| all.set(choice, value)),
            Intent::Handled => {}
            _ => return false,
        }
        true
    }
}

fn waiting_input(input: &Input, state: &RoomState, cx: &mut Context) {
    match cx.action(input, &[START, BOT]) {
        Some(START) => cx.ask(Effect::RoomCommand(RoomCommand::Start)),
        Some(_) => {
            let next = state.bot.map_or(0, |pace| pace + 1);
            let pace = Some(next).filter(|&pace| pace < BOT_PACES.len());
            cx.ask(Effect::RoomCommand(RoomCommand::Bot(pace)));
        }
        None => {}
    }
}

impl Screen for RoomScreen {
    fn input(&mut self, input: &Input, cx: &mut Context) {
        let Some(view) = self.view.clone() else { return };
        let state = &*view.state;
        let was_leaving = !matches!(input, Input::Mouse(_)) && std::mem::take(&mut self.is_leaving);
        if state.phase == Phase::Playing && self.offer(input, state, cx) {
            return;
        }
        let is_racing = view.level.is_race()
            && state.phase == Phase::Playing
            && seats::own(state, cx).is_some_and(|own| own.is_racing());
        match (cx.action(input, &[keys::HELP, keys::BACK]), state.phase) {
            (Some(keys::HELP), _) => cx.open(Help::new(Some(view.level.cabinet))),
            (Some(_), _) if is_racing && !was_leaving => {
                self.is_leaving = true;
                cx.tell("Press again to leave the race.");
            }
            (Some(_), _) => cx.ask(Effect::Close),
            (None, Phase::Waiting { .. }) => waiting_input(input, state, cx),
            (None, Phase::Over) => self.result_input(input, &view, cx),
            (None, _) => {}
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, cx: &Context) -> Chrome {
        let Some(view) = self.view.take() else { return Chrome::default() };
        self.is_covered = false;
        let mut chrome = self.draw_page(canvas, body, &view, cx);
        let subject = if chrome.title.is_empty() { &view.level.title } else { &chrome.title };
        let code = view.state.code;
        chrome.title = if body.width < WIDTH_FOR_LEVEL_FIRST {
            format!("Code: {code} · {subject}")
        } else {
            format!("{subject} · Code: {code}")
        };
        if view.state.trouble == Some(Trouble::Unreachable) {
            chrome.note = Some(UNREACHABLE.into());
        }
        self.view = Some(view);
        chrome
    }

    fn news(&mut self, news: &News, cx: &mut Context) {
        match news {
            News::Room(view) => {
                // Somebody else's move must not take the cursor along.
                let cursor = self
                    .replica
                    .as_ref()
                    .filter(|old| view.board.as_ref().is_some_and(|new| new.id == old.live.id));
                let cursor = cursor.and_then(|replica| replica.game.cursor());
                let cue = Replica::follow(&mut self.replica, view.board.as_ref(), cx.now);
                if cue.is_some() {
                    cx.active_at = cx.now;
                }
                let others = view
                    .state
                    .seats
                    .iter()
                    .enumerate()
                    .filter(|(_, seat)| seat.is_present && !seats::is_own(seat, cx));
                let pointer = |(colour, seat): (usize, &MemberView)| {
                    Some(Pointer { at: seat.cursor?, colour })
                };
                if let Some(replica) = &mut self.replica {
                    replica.game.point(cursor, others.filter_map(pointer).collect());
                }
                let is_won = self
                    .replica
                    .as_ref()
                    .is_some_and(|replica| replica.game.status() == Status::Over(Outcome::Won));
                cx.effects
                    .extend(cue.map(|cue| Effect::Sound(if is_won { Cue::Win } else { cue })));
                cx.is_unsaved = view.state.trouble == Some(Trouble::NotSaved);
                if view.state.trouble == Some(Trouble::NotDealt) {
                    cx.tell("No board could be dealt just now. Try again in a moment.");
                }
                self.follow_phase(view.state.phase, cx);
                self.view = Some(RoomView::clone(view));
            }
            News::Woken => {
                if let Some(view) = self.view.clone() {
                    self.news(&News::Room(view.into()), cx);
                }
            }
            News::Closing(Departure::ToLobby) => cx.ask(Effect::RoomCommand(RoomCommand::Leave)),
            _ => {}
        }
    }

    fn wake_at(&self) -> Option<Instant> {
        self.replica.as_ref()?.wake_at()
    }

    fn showing(&self) -> Option<Showing<'_>> {
        let view = self.view.as_ref()?;
        Some(Showing::Shared(&view.level, self.replica.as_ref()))
    }
}
