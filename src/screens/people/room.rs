//! A race or a co-op board, from waiting to the podium.

use std::time::{Duration, Instant};

use ratatui::{
    layout::{Rect, Size},
    style::Style,
    text::Line,
};

use crate::{
    cabinet::{Intent, Outcome, Pointer, Seat, Sharing, Status},
    referee::Replica,
    rooms::{
        BOT_PACES, Fault, MOST_MEMBERS, MemberView, Phase, RoomCommand, RoomState, RoomView,
        Trouble,
    },
    screens::{
        chrome::Chrome,
        help::Help,
        news::{Departure, News},
        screen::{Context, Effect, Screen},
        showing::Showing,
        stage::{self, Stage},
    },
    sound::Cue,
    term::Key,
    ui::{Action, Canvas, Hint, Input, centred, format, inset, keys, row},
};

const START: Action = Action::new("room.start", "Start", &[Key::Enter]);
const BOT: Action = Action::new("room.bot", "Bot", &[Key::Char('b')]);

const UNREACHABLE: &str =
    "The room is out of reach, and takes no moves until it is back. Trying again.";

#[derive(Default)]
pub struct RoomScreen {
    view: Option<RoomView>,
    replica: Option<Replica>,
    /// A first press of Esc, which would give a race up.
    is_leaving: bool,
}

fn own_seat<'a>(state: &'a RoomState, cx: &Context) -> Option<&'a MemberView> {
    state.seats.iter().find(|seat| seat.player == Some(cx.visitor.player.id))
}

fn is_host(state: &RoomState, cx: &Context) -> bool {
    state.host == Some(cx.visitor.player.id)
}

fn host_name(state: &RoomState) -> &str {
    state.seats.iter().find(|seat| seat.player == state.host).map_or("", |seat| &seat.name)
}

/// Whole seconds, rounded up, and a redraw when they change.
fn seconds_until(canvas: &mut Canvas, until: Instant, now: Instant) -> u128 {
    let millis = (until - now).as_millis();
    if millis > 0 {
        canvas.stale_in(Duration::from_millis((millis % 1000) as u64 + 1));
    }
    millis.div_ceil(1000)
}

fn draw_waiting(canvas: &mut Canvas, body: Rect, view: &RoomView, cx: &Context) -> Chrome {
    let state = &*view.state;
    let theme = canvas.theme;
    let is_race = view.level.is_race();
    let inside = inset(canvas.panel(centred(body, Size::new(64, 18)), ""), 1, 0);
    canvas.centre(row(inside, 1), &format!(" Code: {} ", state.code), theme.selected);
    let invitation = cx.venue.ssh_with_terminal();
    let invitation =
        Line::styled(format!("{invitation} join {}", state.code), theme.dim).centered();
    canvas.paragraph(Rect { height: 2, ..row(inside, 3) }.intersection(inside), invitation);
    let counted_down = match state.phase {
        Phase::Countdown { until } => {
            Some(format!("Get ready: {}", seconds_until(canvas, until, cx.now).max(1)))
        }
        Phase::Waiting { starts_at: Some(at) } => {
            Some(format!("Starting in {}", seconds_until(canvas, at, cx.now)))
        }
        _ => None,
    };
    let is_alone = is_race && state.seats.len() < 2;
    let status = if let Some(count) = counted_down {
        count
    } else if is_alone && state.is_public {
        "Looking for a rival. Or press b to race the bot.".into()
    } else if is_alone {
        "Share the code, or press b to race the bot.".into()
    } else if is_host(state, cx) {
        "Press Enter to start.".into()
    } else {
        format!("Waiting for {} to start.", host_name(state))
    };
    canvas.centre(row(inside, 5), &status, Style::new().fg(theme.accent).bold());
    let rows = (MOST_MEMBERS / 2) as u16;
    for (index, seat) in (0..).zip(&state.seats) {
        let column = Rect {
            x: inside.x + index / rows * (inside.width / 2),
            width: inside.width / 2,
            ..inside
        };
        let rest = canvas.text(row(column, 7 + index % rows), "  ", theme.player(index.into()));
        canvas.text(
            rest,
            &format!(" {}{}", seat.name, if seat.is_present { "" } else { " (away)" }),
            theme.text,
        );
    }

    let may_arrange = is_host(state, cx) && matches!(state.phase, Phase::Waiting { .. });
    let mut hints: Vec<Hint> = Vec::new();
    hints.extend((may_arrange && !is_alone).then_some((START, "start")));
    hints.extend(
        (may_arrange && (is_alone || state.bot.is_some())).then_some((BOT, "bot and its pace")),
    );
    hints.extend([(keys::HELP, "help"), (keys::BACK, "leave")]);
    let rated = match (is_race, state.is_rated()) {
        (false, _) => "",
        (true, true) => " Rated.",
        (true, false) => " Unrated.",
    };
    Chrome::new(&view.level.title, hints).noting(match state.trouble {
        Some(Trouble::Unreachable) => UNREACHABLE.into(),
        _ => format!("{}{rated}", view.level.blurb),
    })
}

fn draw_seats(
    canvas: &mut Canvas,
    stage: &mut Stage,
    state: &RoomState,
    is_race: bool,
    cx: &Context,
) {
    let title = match (is_race, state.phase) {
        (true, Phase::Over) => "Podium",
        (true, _) => "Racers",
        (false, _) => "Shares",
    };
    let inside = stage.panel(canvas, title, u16::MAX);
    let mut seats: Vec<(usize, &MemberView)> = state.seats.iter().enumerate().collect();
    seats.sort_by_key(|(_, seat)| seat.standing());
    let rows = if is_race && 2 * seats.len() <= inside.height.into() { 2 } else { 1 };
    for (y, (index, seat)) in (0..).step_by(rows.into()).zip(seats) {
        let theme = canvas.theme;
        let style = match seat {
            MemberView { is_present: false, .. } => theme.dim.into(),
            _ if seat.player == Some(cx.visitor.player.id) => Style::new().fg(theme.accent).bold(),
            _ if is_race => theme.text.into(),
            _ => theme.player(index),
        };
        let mut name = row(inside, y);
        let last = row(inside, y + rows - 1);
        let figure = Rect { x: last.right().saturating_sub(6), width: 6.min(last.width), ..last };
        let figure = if rows == 2 { last } else { figure };
        name.width -= if rows == 2 { 0 } else { figure.width };
        let is_playing = state.phase == Phase::Playing;
        if seat.is_out {
            canvas.right(figure, "out", theme.bad);
        } else if let Some(time) = seat.finished_in {
            canvas.right(figure, &format::time(time), theme.good);
        } else if is_playing && !seat.is_present {
            canvas.right(figure, "away", theme.dim);
        } else if is_playing && seat.frozen_until.is_some() {
            canvas.right(figure, "frozen", theme.bad);
        } else if is_playing && is_race {
            canvas.progress(figure, seat.share, theme.good);
        } else {
            canvas.right(figure, &format::percent(seat.share), theme.dim);
        }
        let place = if is_race && state.phase == Phase::Over {
            format!("{} ", state.place(seat))
        } else {
            String::new()
        };
        canvas.text(name, &format!("{place}{}", seat.name), style);
    }
}

fn race_note(canvas: &mut Canvas, view: &RoomView, cx: &Context) -> Option<String> {
    let state = &*view.state;
    let Some(Sharing::Race { penalty }) = view.level.room else { return None };
    let own = own_seat(state, cx)?;
    let place = format!("Place {} of {}.", state.place(own), state.seats.len());
    match (state.phase, own.frozen_until, own.rating) {
        (Phase::Over, _, Some((before, after))) => {
            Some(format!("{place} Your rating goes from {before} to {after}."))
        }
        (Phase::Over, ..) if state.fault == Some(Fault::CutShort) => {
            Some("A racer's server has stopped, so this race has ended unrated.".into())
        }
        (Phase::Over, ..) if state.fault.is_some() => {
            Some(format!("{place} The servers lost touch, so this race is unrated."))
        }
        (Phase::Over, ..) if state.is_rated() => {
            Some(format!("{place} Your rating follows once the race is saved."))
        }
        (Phase::Over, ..) => Some(format!("{place} This race was not rated.")),
        (_, Some(until), _) => Some(format!(
            "{} You are frozen for {} s.",
            penalty?.cause,
            seconds_until(canvas, until, cx.now)
        )),
        _ => (!own.is_racing()).then(|| format!("{place} Waiting for the others.")),
    }
}

/// What the side would show, for a window that has no room for one.
fn brief(counters: &[(&str, String)], state: &RoomState) -> String {
    let mut seats: Vec<&MemberView> = state.seats.iter().collect();
    seats.sort_by_key(|seat| seat.standing());
    let counters = counters.iter().map(|(label, value)| format!("{label} {value}"));
    counters
        .chain(seats.iter().map(|seat| format!("{} {}", seat.name, format::percent(seat.share))))
        .collect::<Vec<_>>()
        .join(", ")
}

/// Whether the viewer can ask for one, and how things stand.
fn rematch(state: &RoomState, is_race: bool, cx: &Context) -> (bool, Option<String>) {
    let present = || state.seats.iter().filter(|seat| seat.is_present);
    let count = present().count();
    let willing = present().filter(|seat| seat.wants_rematch).count();
    match state.phase {
        Phase::Over if is_race && count < 2 => (false, None),
        Phase::Over if state.is_rated() => {
            (true, (willing > 0).then(|| format!("{willing} of {count} want a rematch.")))
        }
        Phase::Over if is_host(state, cx) => (true, None),
        Phase::Over => (false, Some(format!("{} can call a rematch.", host_name(state)))),
        _ => (false, None),
    }
}

impl RoomScreen {
    /// False if the game had no use for the input.
    fn offer(&mut self, input: &Input, state: &RoomState, cx: &mut Context) -> bool {
        let Some(game) = self.replica.as_mut().map(|replica| &mut replica.game) else {
            return false;
        };
        let intent = game.input(Seat::First, input, cx.settings());
        let moved = game
            .cursor()
            .filter(|&at| own_seat(state, cx).is_some_and(|own| own.cursor != Some(at)));
        cx.effects.extend(moved.map(RoomCommand::Point).map(Effect::RoomCommand));
        match intent {
            Intent::Move(what) => cx.ask(Effect::RoomCommand(RoomCommand::Move(what))),
            Intent::Refused(refusal) => cx.tell(refusal),
            Intent::Handled => {}
            _ => return false,
        }
        true
    }
}

impl Screen for RoomScreen {
    fn input(&mut self, input: &Input, cx: &mut Context) {
        let Some((state, level)) =
            self.view.as_ref().map(|view| (view.state.clone(), view.level.clone()))
        else {
            return;
        };
        let was_leaving = !matches!(input, Input::Mouse(_)) && std::mem::take(&mut self.is_leaving);
        if state.phase == Phase::Playing && self.offer(input, &state, cx) {
            return;
        }
        let is_racing = level.is_race()
            && state.phase == Phase::Playing
            && own_seat(&state, cx).is_some_and(|own| own.is_racing());
        match (cx.action(input, &[START, BOT, keys::NEW, keys::HELP, keys::BACK]), state.phase) {
            // Enter also makes moves, so the last of those must not call a rematch.
            (Some(START), Phase::Waiting { .. }) | (Some(keys::NEW), Phase::Over) => {
                cx.ask(Effect::RoomCommand(RoomCommand::Start))
            }
            (Some(BOT), _) => {
                let next = state.bot.map_or(0, |pace| pace + 1);
                cx.ask(Effect::RoomCommand(RoomCommand::Bot(
                    Some(next).filter(|&pace| pace < BOT_PACES.len()),
                )));
            }
            (Some(keys::HELP), _) => cx.open(Help::new(Some(level.cabinet))),
            (Some(keys::BACK), _) if is_racing && !was_leaving => {
                self.is_leaving = true;
                cx.tell("Press again to leave the race.");
            }
            (Some(keys::BACK), _) => cx.ask(Effect::Close),
            _ => {}
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, body: Rect, cx: &Context) -> Chrome {
        let Some(view) = &self.view else { return Chrome::default() };
        let Some(replica) = &mut self.replica else { return draw_waiting(canvas, body, view, cx) };
        let state = &*view.state;
        let is_race = view.level.is_race();
        let scene = replica.scene(cx.now);
        let mut stage = Stage::set(canvas, body, &*replica.game, cx);
        replica.game.draw(canvas, stage.area, &scene);

        let mut dashboard = replica.game.dashboard(&scene);
        let own = own_seat(state, cx);
        let headline = match (replica.game.status(), own) {
            (_, Some(own)) if is_race && (state.phase == Phase::Over || !own.is_racing()) => {
                Some(state.outcome_of_race(own))
            }
            (Status::Over(outcome), _) => Some(outcome),
            _ => None,
        };
        let headline = headline.map(|outcome| match outcome {
            Outcome::Abandoned => ("No result", canvas.theme.selected),
            outcome => stage::headline(canvas, outcome, true),
        });
        dashboard.counters.truncate(usize::from(!is_race));
        let brief = stage.side.is_empty().then(|| brief(&dashboard.counters, state));
        let mut title = format!("{} · Code: {}", view.level.title, state.code);
        if let Some((words, _)) = headline.filter(|_| stage.side.is_empty()) {
            title = words.into();
        }
        if headline.is_some() || !is_race {
            stage.dashboard(
                canvas,
                "",
                headline,
                &dashboard,
                replica.game.progress().filter(|_| !is_race),
            );
        }
        draw_seats(canvas, &mut stage, state, is_race, cx);

        let mut hints = if headline.is_some() { Vec::new() } else { dashboard.hints };
        let (may_rematch, rematch) = rematch(state, is_race, cx);
        hints.extend(may_rematch.then_some((keys::NEW, "rematch")));
        hints.extend([(keys::HELP, "help"), (keys::BACK, "leave")]);
        let note = race_note(canvas, view, cx).or(dashboard.note);
        let note =
            (state.trouble == Some(Trouble::Unreachable)).then(|| UNREACHABLE.into()).or(note);
        let note = note.or(brief).into_iter().chain(rematch).collect::<Vec<_>>().join(" ");
        Chrome { shows_way_back: stage.shows_way_back, ..Chrome::new(title, hints).noting(note) }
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
                let others = view.state.seats.iter().enumerate().filter(|(_, seat)| {
                    seat.is_present && seat.player != Some(cx.visitor.player.id)
                });
                let pointer = |(colour, seat): (usize, &MemberView)| {
                    Some(Pointer { at: seat.cursor?, initial: seat.name.chars().next()?, colour })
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
