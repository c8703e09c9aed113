//! A room's game with the standings at its side, and its banner once it is over.

use ratatui::layout::Rect;

use super::{notes, seats, standings};
use crate::{
    cabinet::{Dashboard, Outcome, Status},
    referee::Replica,
    rooms::{Phase, RoomView},
    screens::{banner::Banner, chrome::Chrome, screen::Context, stage::Stage},
    term::Hue,
    ui::{Canvas, format},
};

/// The title is the outcome, if that has no other place.
pub fn draw(
    canvas: &mut Canvas,
    body: Rect,
    view: &RoomView,
    replica: &mut Replica,
    cx: &Context,
) -> Chrome {
    let scene = replica.scene(cx.now);
    let mut stage = Stage::set(body, &*replica.game);
    if stage.holds(&*replica.game) {
        replica.game.draw(canvas, stage.area, &scene);
    } else {
        stage.ask_for_room(canvas, "Too small", &*replica.game);
    }
    let outcome = outcome(view, replica, cx);
    if let Some(outcome) = outcome {
        draw_banner(canvas, stage.area, outcome, view, replica, cx);
    }

    let has_side = !stage.side.is_empty();
    let headline = outcome.map(|outcome| notes::headline(canvas, outcome));
    let mut dashboard = replica.game.dashboard(&scene);
    let is_race = view.level.is_race();
    if is_race {
        dashboard.counters = if has_side { Vec::new() } else { own_standing(view, cx) };
    } else {
        dashboard.counters.truncate(1);
    }
    stage.dashboard(canvas, headline, &dashboard, replica.game.progress().filter(|_| !is_race));
    standings::draw(canvas, &mut stage, 0, view, cx);

    let has_figures = has_side || !stage.strip.is_empty();
    let title = headline.filter(|_| !has_figures).map_or("", |(words, _)| words);
    let brief = (!has_side).then(|| brief(view, &dashboard, has_figures));
    let note = notes::race(canvas, view, cx).or(dashboard.note).or(brief);
    let hints = if outcome.is_some() { Vec::new() } else { dashboard.hints };
    Chrome { note, ..Chrome::new(title, hints) }
}

/// The viewer's, once they have one.
fn outcome(view: &RoomView, replica: &Replica, cx: &Context) -> Option<Outcome> {
    let state = &*view.state;
    match (replica.game.status(), seats::own(state, cx)) {
        (_, Some(own))
            if view.level.is_race() && (state.phase == Phase::Over || !own.is_racing()) =>
        {
            Some(state.outcome_of_race(own))
        }
        (Status::Over(outcome), _) => Some(outcome),
        _ => None,
    }
}

fn draw_banner(
    canvas: &mut Canvas,
    area: Rect,
    outcome: Outcome,
    view: &RoomView,
    replica: &Replica,
    cx: &Context,
) {
    let scene = replica.scene(cx.now);
    let own = seats::own(&view.state, cx);
    let place = own.map(|own| ordinal(view.state.place(own))).unwrap_or_default();
    let mut banner = Banner::of(outcome);
    let has_finished = replica.game.status() == Status::Over(Outcome::Won);
    if has_finished {
        let time = own.and_then(|own| own.finished_in).unwrap_or(scene.clock);
        banner.figure = Some(format::short_time(time));
    }
    if outcome == Outcome::Won {
        banner.celebrated = Some(scene.since_move);
    } else if has_finished {
        banner = Banner { words: &place, hue: Hue::Sky, ..banner };
    }
    banner.draw(canvas, area);
}

/// A room has too few seats for a 21st.
fn ordinal(place: usize) -> String {
    let ending = match place {
        1 => "st",
        2 => "nd",
        3 => "rd",
        _ => "th",
    };
    format!("{place}{ending}")
}

fn own_standing(view: &RoomView, cx: &Context) -> Vec<(&'static str, String)> {
    let state = &*view.state;
    let Some(own) = seats::own(state, cx) else { return Vec::new() };
    let place = format!("{}/{}", state.place(own), state.seats.len());
    vec![("Place", place), ("Done", format::percent(own.share))]
}

/// What the side would show, less what the strip does.
fn brief(view: &RoomView, dashboard: &Dashboard, has_strip: bool) -> String {
    let counters = dashboard.score.iter().chain(&dashboard.counters).filter(|_| !has_strip);
    let counters = counters.map(|(label, value)| format!("{label} {value}"));
    counters.chain([notes::shares(&view.state)]).collect::<Vec<_>>().join(", ") + "."
}
