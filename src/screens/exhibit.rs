//! Somebody else's game, as it is drawn for those who look on.

use std::time::Instant;

use ratatui::layout::{Rect, Size};

use super::{
    banner::Banner,
    people::scoreboard::draw_scoreboard,
    stage::{self, Stage},
};
use crate::{
    cabinet::{Game, Measure, Outcome, Scene, Summary},
    referee::Scoreboard,
    ui::Canvas,
};

/// A larger board scrolls, as it does in a terminal.
const LARGEST: Size = Size::new(240, 90);
/// For a frame, a scoreboard and a strip of figures.
const MARGIN: Size = Size::new(2, 4);

pub struct Exhibit<'a> {
    pub game: &'a mut dyn Game,
    pub scene: Scene,
    pub measure: Measure,
    /// Only a match has one.
    pub scoreboard: Option<&'a Scoreboard>,
    /// Of a game for one that is over.
    pub result: Option<&'a Summary>,
    pub is_paused: bool,
}

impl Exhibit<'_> {
    /// The wanted size, or as much more as shows the game whole.
    pub fn size_for(game: &dyn Game, wanted: Size) -> Size {
        let whole = game.size();
        let height = wanted.height.max(whole.height + MARGIN.height).min(LARGEST.height);
        let holds = |&width: &u16| {
            stage_for(Rect::new(0, 0, width, height), game).area.width >= whole.width + MARGIN.width
        };
        let width = (wanted.width..LARGEST.width).find(holds).unwrap_or(LARGEST.width);
        Size::new(width, height)
    }

    /// Gives the stage as it was set, unless the game is hidden.
    pub fn draw(self, canvas: &mut Canvas, body: Rect, now: Instant) -> Option<Stage> {
        let Self { game, scene, measure, scoreboard, result, is_paused } = self;
        let body = match scoreboard {
            Some(scoreboard) => draw_scoreboard(canvas, body, scoreboard, game, now),
            None => body,
        };
        let mut stage = stage_for(body, game);
        let shown = (!is_paused && stage.holds(game)).then_some(stage);
        if is_paused {
            stage.curtain(canvas, "Paused", "");
        } else if shown.is_none() {
            stage.ask_for_room(canvas, "Too small", game);
        } else {
            game.draw(canvas, stage.area, &scene);
        }
        if let Some(result) = result {
            banner(result, measure).draw(canvas, stage.area);
        }
        let headline = result.map(|result| stage::headline(canvas, result.outcome, false));
        stage.dashboard(canvas, headline, &game.dashboard(&scene), game.progress());
        stage.panel(canvas, game, &scene, 0);
        shown
    }
}

/// On a phone a watcher gets no side panel, even where `Stage::set` would fit one, so that the
/// board is drawn larger.
fn stage_for(body: Rect, game: &dyn Game) -> Stage {
    const PHONE_WIDTH: u16 = 60;
    if body.width < PHONE_WIDTH { Stage::without_side(body, game) } else { Stage::set(body, game) }
}

fn banner(result: &Summary, measure: Measure) -> Banner<'static> {
    let mut banner = Banner::of(result.outcome);
    let figure = measure.of(result).filter(|_| measure != Measure::Rating);
    match result.outcome {
        Outcome::Won => banner.words = "Won!",
        // An abandoned game's score still counts.
        Outcome::Abandoned if figure.is_some() => banner.words = "Game over",
        _ => {}
    }
    banner.figure = figure.map(|figure| measure.show(figure).replace(',', ""));
    banner
}
