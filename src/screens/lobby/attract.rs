//! A game that plays by itself, or the shared world, on the lobby's machine.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use ratatui::{layout::Rect, style::Style};

use super::offers::Offer;
use crate::{
    cabinet::{Label, Scene, Viewer},
    players::Name,
    referee::Replay,
    screens::{
        map_dots,
        news::{Attraction, News},
        screen::Context,
    },
    store::WorldMap,
    ui::{Canvas, below, format, inset},
};

/// It stands still after this long without input, so that a forgotten window costs nothing.
const MOVES_FOR: Duration = Duration::from_secs(30);
const SHORTEST_WAIT: Duration = Duration::from_millis(80);
/// A player's longer thoughts are cut to this.
const LONGEST_WAIT: Duration = Duration::from_millis(600);
const PAUSE_AT_THE_END: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct AttractMode {
    run: Option<Box<AttractRun>>,
    world: Option<(Label, Arc<WorldMap>)>,
    /// The cabinet of the latest search that found no game.
    in_vain: Option<Label>,
    /// `None` unless the latest picture had it.
    stops_at: Option<Instant>,
}

struct AttractRun {
    replay: Replay,
    holder: Option<Name>,
    moved_at: Instant,
}

impl AttractRun {
    fn wait(&self) -> Duration {
        let gap = self.replay.next().map(|next| next.saturating_sub(self.replay.latest()));
        gap.map_or(PAUSE_AT_THE_END, |gap| gap.clamp(SHORTEST_WAIT, LONGEST_WAIT))
    }

    fn step(&mut self, now: Instant) {
        let next = self.replay.next().map(|next| next.max(self.replay.latest() + SHORTEST_WAIT));
        self.replay.seek(next.unwrap_or_default());
        self.moved_at = now;
    }
}

impl AttractMode {
    pub fn news(&mut self, news: &News, cx: &Context) {
        let is_due = self.wake_at().is_some_and(|due| due <= cx.now);
        match (news, &mut self.run) {
            (News::WorldAttraction(cabinet, map), _) => self.world = Some((*cabinet, map.clone())),
            (News::NoAttraction(cabinet), _) => self.in_vain = Some(*cabinet),
            (News::Attraction(Attraction { log, holder }), _) => {
                // Starts in mid-game, so that there is something to see even without animations.
                let mut replay = Replay::new(log.clone());
                replay.seek(replay.length() * 2 / 5);
                let run = AttractRun { replay, holder: holder.clone(), moved_at: cx.now };
                self.run = Some(Box::new(run));
            }
            (News::Woken, Some(run)) if is_due => run.step(cx.now),
            _ => {}
        }
    }

    pub fn wake_at(&self) -> Option<Instant> {
        let run = self.run.as_ref()?;
        Some(run.moved_at + run.wait()).filter(|&due| self.stops_at.is_some_and(|end| due < end))
    }

    /// Until it is drawn again.
    pub fn hide(&mut self) {
        self.stops_at = None;
    }

    /// False if this offer has no game to show. The screen stays dark while one is looked for.
    pub fn draw(&mut self, canvas: &mut Canvas, screen: Rect, offer: Offer, cx: &Context) -> bool {
        if let Some((_, map)) = self.world.as_ref().filter(|(own, _)| own.name == offer.name()) {
            draw_world(canvas, screen, map);
            return true;
        }
        let Some(run) =
            self.run.as_mut().filter(|run| run.replay.log.level.cabinet.name == offer.name())
        else {
            return self.in_vain.is_none_or(|cabinet| cabinet.name != offer.name());
        };
        let stops_at = cx.active_at + MOVES_FOR;
        self.stops_at = canvas.has_animations.then_some(stops_at);
        let since_move = cx.now - run.moved_at;
        let scene = Scene {
            clock: run.replay.latest(),
            clock_runs: false,
            since_move,
            revealed: run.replay.next().is_none().then_some(since_move),
            viewer: Viewer::Watcher,
            ..Scene::default()
        };
        run.replay.game.draw(canvas, below(screen, 1), &scene);

        let theme = canvas.theme;
        let line = inset(screen, 1, 0);
        let (kind, whose) = match &run.holder {
            Some(name) => ("▸ Replay", format!("  {name}'s record run")),
            None => ("▸ Demo", "  the bot plays".into()),
        };
        let rest = canvas.text(line, kind, Style::new().fg(theme.good).bold());
        let rest = canvas.text(rest, &whose, theme.dim);
        if let Some((label, value)) = run.replay.game.dashboard(&scene).score {
            let rest = canvas.right(rest, &value, Style::new().fg(theme.text).bold());
            canvas.right(rest, &format!("{label} "), theme.dim);
        }
        true
    }
}

fn draw_world(canvas: &mut Canvas, screen: Rect, map: &WorldMap) {
    let area = below(screen, 1);
    let (x, y) = map.request.zoom.dot_of(map.request.middle);
    map_dots::draw(canvas, area, map, (x - i32::from(area.width / 2), y - i32::from(area.height)));
    let style = Style::new().fg(canvas.theme.good).bold();
    let rest = canvas.text(inset(screen, 1, 0), "▸ The world", style);
    let cleared = format::signed_count(map.totals.cleared() as i64);
    canvas.text(rest, &format!("  {cleared} cells cleared"), canvas.theme.dim);
}
