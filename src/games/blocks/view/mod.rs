//! Blocks on screen.

pub mod controls;
mod dashboard;
mod flash;
mod grid;
mod handling;
mod layout;
mod look;
mod panels;
mod rivals;
#[cfg(test)]
mod tests;

use std::time::Duration;

use ratatui::layout::{Rect, Size};

pub use self::{dashboard::way_of_play, handling::HandlingPage};
use self::{
    grid::Scale,
    layout::Layout,
    look::{Look, Looks},
    panels::Panels,
};
use super::rules::{Run, Step, Way, figure};
use crate::{
    cabinet::{Counters, Dashboard, Intent, Rival, Scene, Seat, Status, Summary, View, Viewer},
    ui::{Canvas, Input, settings::Settings, to_next_second},
};

/// The clock's new second waits this long for a frame that a key or a fall sends anyway.
const CLOCK_SLACK: Duration = Duration::from_millis(250);

#[derive(Clone, Default)]
pub struct BlocksView {
    rivals: Vec<Rival>,
    /// The player's best win at this level.
    best: Option<Summary>,
    shown: Option<Shown>,
}

/// What the latest picture had, for a retouch to go by.
#[derive(Clone, Copy)]
struct Shown {
    layout: Layout,
    looks: Looks,
    status: Status,
    panels: PanelState,
    seconds: u64,
}

/// The panels and the counters change only with this.
#[derive(Clone, Copy, PartialEq, Eq)]
struct PanelState {
    pieces: u32,
    dealt: u32,
    may_hold: bool,
    garbage: u32,
}

impl PanelState {
    fn of(run: &Run) -> Self {
        Self {
            pieces: run.tally.pieces,
            dealt: run.supply.dealt,
            may_hold: run.falling.is_some_and(|falling| falling.may_hold),
            garbage: run.garbage.rows(),
        }
    }
}

fn looks(run: &Run, canvas: &mut Canvas, scene: &Scene) -> Looks {
    let mut looks = Looks::of_stack(&run.well.tiles);
    if let Some(cleared) = run.latest_clear {
        let age = (run.now - cleared.at).saturating_add(scene.since_move);
        flash::add(canvas, &mut looks, cleared, age);
    }
    if let Some(piece) = run.falling.map(|falling| falling.piece) {
        if canvas.settings.is_on(controls::GHOST) {
            looks.put(piece.slid(Way::Down, &run.well.field), Look::Ghost(piece.shape));
        }
        looks.put(piece, Look::Block(piece.shape));
    }
    looks
}

impl BlocksView {
    fn draw_panels(&self, run: &Run, canvas: &mut Canvas, area: Rect, layout: Layout) {
        let split = |&at: &u32| {
            let millis = self.best.as_ref()?.figures.get(&figure::split(at))?;
            Some(Duration::from_millis(*millis as u64))
        };
        let best_splits: Vec<Duration> = run.mode.splits().iter().map_while(split).collect();
        Panels { run, layout, best_splits: &best_splits }.draw(canvas, area);
    }

    /// Draws the field, and asks for the picture in which the clock's second changes.
    fn draw_field(&mut self, run: &Run, canvas: &mut Canvas, layout: Layout, scene: &Scene) {
        let looks = looks(run, canvas, scene);
        layout.field.draw(canvas, &looks, self.shown.as_ref().map(|shown| &shown.looks));
        if scene.clock_runs && self.rivals.is_empty() {
            canvas.retouch_in(to_next_second(scene.clock) + CLOCK_SLACK);
        }
        self.shown = Some(Shown {
            layout,
            looks,
            status: run.status,
            panels: PanelState::of(run),
            seconds: scene.clock.as_secs(),
        });
    }
}

impl View<Run> for BlocksView {
    fn input(
        &mut self,
        run: &Run,
        _seat: Seat,
        input: &Input,
        settings: &Settings,
    ) -> Intent<Step> {
        controls::intent(input, run.status, settings)
    }

    fn show_rivals(&mut self, rivals: Vec<Rival>) {
        self.rivals = rivals;
    }

    fn compare_with(&mut self, best: &Summary) {
        self.best = Some(best.clone());
    }

    fn size(&self, _run: &Run) -> Size {
        layout::least_size(Scale::WHOLE)
    }

    fn least_size(&self, _run: &Run) -> Size {
        let least = layout::least_size(Scale::HALF);
        // The heading over five previews.
        Size::new(least.width, least.height + 1)
    }

    fn draw(&mut self, run: &Run, canvas: &mut Canvas, area: Rect, scene: &Scene) {
        self.shown = None;
        let for_rivals = |room: Size, own: Scale| rivals::width(room, self.rivals.len(), own);
        let Some(layout) = Layout::of(area, canvas.has_pixels, for_rivals) else { return };
        self.draw_panels(run, canvas, area, layout);
        self.draw_field(run, canvas, layout, scene);
        rivals::draw(canvas, layout.rivals, &self.rivals, layout.field.scale, run.supply.dealt);
        canvas.mark_board(layout.board);
        let is_played_here = scene.viewer != Viewer::Watcher && !run.status.is_over();
        if is_played_here && canvas.settings.is_on(controls::HELD_KEYS) {
            canvas.follow_strokes();
        }
    }

    fn retouch(
        &mut self,
        run: &Run,
        canvas: &mut Canvas,
        area: Rect,
        scene: &Scene,
    ) -> Option<Counters> {
        let shown =
            self.shown.filter(|shown| shown.status == run.status && !run.status.is_over())?;
        let has_new_panels = shown.panels != PanelState::of(run);
        if has_new_panels {
            self.draw_panels(run, canvas, area, shown.layout);
        }
        self.draw_field(run, canvas, shown.layout, scene);
        let is_same = !has_new_panels && shown.seconds == scene.clock.as_secs();
        Some(if is_same { Counters::Same } else { Counters::Changed })
    }

    fn dashboard(&self, run: &Run, scene: &Scene) -> Dashboard {
        dashboard::of(run, scene.clock)
    }
}
