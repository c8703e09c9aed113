//! The ghost beside a game that answers a dare.

use std::time::Duration;

use ratatui::{layout::Rect, style::Style};

use crate::{
    friends::Chase,
    referee::{Headway, Play},
    screens::{avatar::Avatar, stage::Stage},
    term::Hue,
    ui::{Canvas, format, row},
};

/// The ghost moves on screen this often at most.
const STEP: Duration = Duration::from_millis(250);

fn figure(headway: Headway) -> String {
    match headway {
        Headway { score: Some(score), .. } => format::count(score),
        Headway { share, .. } => format::honest_percent(share.unwrap_or(0.0)),
    }
}

/// From 0 to 1. A game for points is measured against the run's final score.
fn share(headway: Headway, chase: &Chase) -> f64 {
    match headway.score {
        Some(score) => (f64::from(score) / f64::from(chase.dare.result.max(1))).min(1.0),
        None => headway.share.unwrap_or(0.0),
    }
}

/// A lane each at the side. Where there is no side, it gives the ghost's figure for the strip.
pub fn draw(
    canvas: &mut Canvas,
    stage: &mut Stage,
    chase: &Chase,
    play: &Play,
    clock: Duration,
) -> (&'static str, String) {
    let ghost = chase.ghost.beside(play, clock);
    if play.is_running()
        && let Some(wait) = chase.ghost.moves_on_in(&play.level, clock)
    {
        canvas.retouch_in(wait.max(STEP));
    }
    let name = chase.dare.from.name.as_str();
    let inside = stage.section(canvas, "Ghost", Hue::Violet, 5);
    canvas.fill(inside, Style::new());
    let own = Headway::of(&*play.game, play.level.measure);
    for (y, who, hue, headway) in
        [(0, name, Avatar::of(name).hue, ghost), (2, "you", Hue::Amber, own)]
    {
        draw_lane(canvas, inside, y, who, hue, figure(headway));
        canvas.progress(row(inside, y + 1), share(headway, chase), canvas.theme.hue(hue));
    }
    canvas.pair(row(inside, 4), "To beat", &chase.dare.measure.show(chase.dare.result));
    ("Ghost", figure(ghost))
}

fn draw_lane(canvas: &mut Canvas, area: Rect, y: u16, who: &str, hue: Hue, figure: String) {
    let theme = canvas.theme;
    let rest =
        canvas.right(row(area, y), &format!(" {figure}"), Style::new().fg(theme.text).bold());
    canvas.text(
        rest,
        &format::shortened(who, rest.width.into()),
        Style::new().fg(theme.hue(hue)).bold(),
    );
}
