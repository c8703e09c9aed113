//! Picking the page that a member is shown, and what goes on the bars round it.

use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use super::{
    actions::{BOARD, CHEER, STOP},
    after_round::AfterRound,
    board::BoardPage,
    ceremony, cheers, countdown,
    next_round::NextRound,
    notes::{self, UNREACHABLE},
    playing::RoundKeys,
    seats, sidelines, waiting,
};
use crate::{
    cabinet::Pointer,
    players::PlayerId,
    referee::Replica,
    rooms::{Phase, RoomView, Trouble},
    screens::{chrome::Chrome, people::search::Search, screen::Context},
    ui::{Canvas, Hint, keys},
};

const PING_BLINK: Duration = Duration::from_millis(400);

/// What the pages of a room are drawn from, for one frame.
pub struct RoomPages<'a> {
    pub view: &'a RoomView,
    pub cx: &'a Context,
    /// `Some` while the viewer waits alone for a quick match.
    pub search: Option<Search>,
    pub phase_since: Instant,
    /// The viewer is choosing a cheer.
    pub is_cheering: bool,
    /// The viewer's own game.
    pub replica: Option<&'a mut Replica>,
    pub watched: Option<&'a mut Replica>,
    pub after_round: &'a mut AfterRound,
}

impl RoomPages<'_> {
    pub fn draw(&mut self, canvas: &mut Canvas, body: Rect) -> Chrome {
        let Self { view, cx, .. } = *self;
        let is_late = seats::own(&view.state, cx).is_some_and(|own| own.is_late);
        let mut chrome = match view.state.phase {
            Phase::Waiting { .. } => waiting::draw(canvas, body, view, self.search, cx),
            Phase::Countdown { until } if !is_late => {
                countdown::draw(canvas, body, view, until, cx)
            }
            Phase::Countdown { .. } | Phase::Playing => self.draw_round(canvas, body),
            Phase::Over => self.draw_result(canvas, body),
        };
        let game = self.replica.as_ref().map(|replica| &*replica.game);
        let notes = cheers::note(&view.state, game, cx).into_iter().chain(chrome.note.take());
        chrome = chrome.noting(notes.collect::<Vec<_>>().join("  "));
        if self.is_cheering {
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

    /// The others' cursors, and the pings, which blink.
    fn show_pointers(&mut self, canvas: &mut Canvas) {
        let Self { view, cx, .. } = *self;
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
    fn draw_game(&mut self, canvas: &mut Canvas, body: Rect) -> Chrome {
        let Self { view, cx, .. } = *self;
        self.show_pointers(canvas);
        let own = seats::own(&view.state, cx);
        let watched = seats::watched(&view.state, cx).zip(self.watched.as_deref_mut());
        match watched.or(own.zip(self.replica.as_deref_mut())) {
            Some((seat, replica)) => BoardPage { view, seat, cx }.draw(canvas, body, replica),
            None => {
                sidelines::draw(canvas, body, view, cx);
                Chrome::default()
            }
        }
    }

    fn draw_round(&mut self, canvas: &mut Canvas, body: Rect) -> Chrome {
        let Self { view, cx, .. } = *self;
        let mut chrome = self.draw_game(canvas, body);
        chrome.hints.extend(RoundKeys::of(view, cx).iter().flat_map(RoundKeys::hints));
        chrome.note = notes::round(canvas, view, chrome.note.take(), cx);
        chrome
    }

    fn draw_result(&mut self, canvas: &mut Canvas, body: Rect) -> Chrome {
        let Self { view, cx, .. } = *self;
        let has_side = ceremony::side_width(body) > 0;
        if has_side && *self.after_round == AfterRound::Tally {
            *self.after_round = AfterRound::Board;
        }
        self.after_round.schedule_podium(canvas, self.replica.is_some(), cx.now);
        let next = NextRound::of(view, cx);
        let mut chrome = Chrome::default();
        let mut next_note = next.note();
        let other_page = if let Some(age) = self.after_round.podium_age(cx.now) {
            ceremony::draw(canvas, body, view, age, cx);
            if has_side && !view.state.needs_consent() {
                next_note = None;
            }
            if has_side { self.replica.as_ref().map(|_| "board") } else { Some("tally") }
        } else if *self.after_round == AfterRound::Tally {
            ceremony::draw_side(canvas, body, view, cx);
            Some(if self.replica.is_some() { "board" } else { "podium" })
        } else {
            chrome = self.draw_game(canvas, body);
            Some("podium")
        };
        chrome.stored_game = view.stored_result(cx.visitor.player.id);
        let hints: [Option<Hint>; 3] = [
            other_page.map(|label| (BOARD, label)),
            chrome.stored_game.map(|_| (keys::REPLAY, "replay")),
            view.state.is_quick_match.then_some((keys::SCORES, "scores")),
        ];
        chrome.hints = next.hints();
        chrome.hints.extend(hints.into_iter().flatten());
        let note = notes::result(view, cx).or(chrome.note.take());
        chrome.noting(note.into_iter().chain(next_note).collect::<Vec<_>>().join(" "))
    }
}

/// Adds to the bars what every page of a room has there.
pub fn with_code_and_trouble(
    mut chrome: Chrome,
    view: &RoomView,
    width: u16,
    cx: &Context,
) -> Chrome {
    chrome.title = title(&chrome.title, view, width, cx);
    if view.state.trouble == Some(Trouble::Unreachable) {
        chrome.note = Some(UNREACHABLE.into());
    }
    chrome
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
