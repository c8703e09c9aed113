//! Between two rounds: what comes next, who is ready for it, and the keys that settle both.

use ratatui::{
    layout::{Alignment, Rect},
    style::Style,
};

use super::{
    actions::{BOT, GAME, LIST, READY, START},
    seats,
};
use crate::{
    rooms::{MemberView, PartyState, Phase, RoomCommand, RoomView},
    screens::{
        friends::person_keys::INVITE,
        screen::{Context, Effect},
    },
    term::Hue,
    ui::{Action, Canvas, Hint, Input, below, format, keys, kit, row},
};

/// What the viewer can do about the next round.
pub struct NextRound<'a> {
    view: &'a RoomView,
    own: Option<&'a MemberView>,
    is_host: bool,
}

impl<'a> NextRound<'a> {
    /// A heading, the game, and the viewer's button.
    pub const LEAST_ROWS: u16 = 3;

    pub fn of(view: &'a RoomView, cx: &Context) -> Self {
        Self { view, own: seats::own(&view.state, cx), is_host: seats::is_host(&view.state, cx) }
    }

    /// `None` unless the viewer may change the game.
    pub fn arranged(&self) -> Option<&'a PartyState> {
        let state = &self.view.state;
        state.party.as_ref().filter(|_| self.is_host && !state.is_quick_match)
    }

    fn people(&self) -> usize {
        self.view.state.people().count()
    }

    pub fn may_start(&self) -> bool {
        self.is_host && !self.view.lacks_rival() && !self.view.state.needs_consent()
    }

    /// Whether to ask if the viewer is ready, which needs other people.
    pub fn asks_ready(&self) -> bool {
        let state = &self.view.state;
        self.people() >= 2 && (state.party.is_some() || state.needs_consent())
    }

    pub fn is_ready(&self) -> bool {
        self.own.is_some_and(|own| own.is_ready)
    }

    pub fn may_invite(&self) -> bool {
        !self.view.state.is_quick_match
    }

    fn may_have_bot(&self) -> bool {
        self.is_host && self.view.has_place_for_bot()
    }

    /// After a round it is not Enter, since a last move made with Enter would start the next round.
    pub fn start_key(&self) -> Action {
        if self.view.state.phase == Phase::Over { keys::NEW } else { START }
    }

    fn start_label(&self) -> &'static str {
        let is_same = self.view.next_level().id == self.view.level.id;
        match self.view.state.phase {
            Phase::Over if is_same && self.view.level.is_coop() => "play again",
            Phase::Over if is_same => "rematch",
            _ => "start",
        }
    }

    fn ready(&self) -> usize {
        self.view.state.people().filter(|seat| seat.is_ready).count()
    }

    /// Such as `2 of 4 ready`.
    pub fn count(&self) -> String {
        format!("{} of {} ready", self.ready(), self.people())
    }

    pub fn hints(&self) -> Vec<Hint> {
        let state = &self.view.state;
        let is_waiting = state.phase != Phase::Over;
        let ready = if self.is_ready() { "not ready" } else { "ready" };
        let list =
            |party: &PartyState| if party.is_listed { "make private" } else { "make public" };
        let may_agree = state.needs_consent() && self.asks_ready();
        let hints = [
            (self.may_start() || may_agree).then_some((self.start_key(), self.start_label())),
            (self.asks_ready() && !may_agree).then_some((READY, ready)),
            self.arranged().map(|_| (GAME, "game")),
            self.may_invite().then_some((INVITE, "invite")),
            (is_waiting && self.may_have_bot()).then_some((BOT, "bot and its pace")),
            self.arranged().filter(|_| is_waiting).map(|party| (LIST, list(party))),
        ];
        hints.into_iter().flatten().collect()
    }

    /// Takes every key of `hints` but those that open a chooser.
    pub fn input(&self, input: &Input, cx: &mut Context) {
        let state = &self.view.state;
        let start = self.start_key();
        let command = match cx.action(input, &[start, READY, BOT, LIST]) {
            Some(READY) if state.party.is_some() => RoomCommand::Ready(!self.is_ready()),
            Some(READY) if state.needs_consent() => RoomCommand::Start,
            Some(BOT) => RoomCommand::Bot(self.view.next_bot_pace()),
            Some(LIST) if let Some(party) = self.arranged() => {
                cx.tell(if party.is_listed {
                    "Only those who have the code can come in now."
                } else {
                    "Every lobby lists this room now, and anybody may come in."
                });
                RoomCommand::List(!party.is_listed)
            }
            Some(action) if action == start => RoomCommand::Start,
            _ => return,
        };
        cx.ask(Effect::RoomCommand(command));
    }

    /// After a round, for where its section is not on show.
    pub fn note(&self) -> Option<String> {
        let state = &self.view.state;
        let ready = self.ready();
        let next = self.view.next_level();
        if state.needs_consent() {
            (ready > 0).then(|| format!("{ready} of {} want a rematch.", self.people()))
        } else if state.party.is_none() {
            (!self.is_host).then(|| format!("{} can call a rematch.", seats::host_name(state)))
        } else if next.id != self.view.level.id {
            Some(format!("Next: {}, {}.", next.full_name(), self.count()))
        } else {
            (ready > 0).then(|| format!("{}.", self.count()))
        }
    }

    /// The rows in which its section lists everybody.
    pub fn rows(&self) -> u16 {
        Self::LEAST_ROWS + self.people().saturating_sub(1) as u16
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        if area.height < Self::LEAST_ROWS {
            return;
        }
        let theme = canvas.theme;
        let count = if self.asks_ready() { self.count() } else { String::new() };
        let inside = kit::heading(canvas, area, "Next", Hue::Mint, &count);
        let name = format::shortened(&self.view.next_level().full_name(), inside.width.into());
        canvas.text(inside, &name, Style::new().fg(theme.text).bold());
        if self.arranged().is_some() {
            canvas.button(row(inside, 0), Input::Act(GAME));
        }
        let mut rest = below(inside, 1);
        if area.height >= self.rows() {
            for seat in self.view.state.people().filter(|seat| !seats::is_own(seat, cx)) {
                draw_answer(canvas, row(rest, 0), seat, cx);
                rest = below(rest, 1);
            }
        }
        self.draw_own_line(canvas, rest, cx);
    }

    fn draw_own_line(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        let line = row(area, 0);
        let (action, label) = match self.own {
            Some(own) if own.is_ready && self.asks_ready() => {
                draw_answer(canvas, line, own, cx);
                return canvas.button(line, Input::Act(READY));
            }
            _ if self.asks_ready() && self.view.state.needs_consent() => (keys::NEW, "Race again"),
            _ if self.asks_ready() => (READY, "I am ready"),
            _ if self.may_start() => (self.start_key(), "Play"),
            _ if self.arranged().is_some() => (GAME, "Pick another game"),
            _ => {
                let why =
                    if self.people() < 2 { "The others have left." } else { "The host starts." };
                kit::wrapped(canvas, area, why, canvas.theme.dim, Alignment::Left);
                return;
            }
        };
        let label = format!("{}  {label}", cx.settings().key_name(action));
        kit::ribbon(canvas, line, &label, canvas.theme.selected);
        canvas.button(line, Input::Act(action));
    }
}

fn draw_answer(canvas: &mut Canvas, line: Rect, seat: &MemberView, cx: &Context) {
    let theme = canvas.theme;
    let (mark, answer, colour) = if seat.is_ready {
        ("✓ ", " ready", theme.good)
    } else {
        ("○ ", " not yet", theme.dim)
    };
    let rest = canvas.right(line, answer, colour);
    let rest = canvas.text(rest, mark, colour);
    let name = format::shortened(&seat.name, rest.width.into());
    canvas.text(rest, &name, seats::name_style(theme, seat, cx));
}
