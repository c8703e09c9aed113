//! The rules and the view, joined as one of the arcade's games.

use std::time::Duration;

use ratatui::layout::{Rect, Size};

use super::{
    rules::{Cell, Figures, Metrics, Round, Setup, Turn},
    view::MinesweeperView,
};
use crate::{
    cabinet::{
        Counters, Dashboard, Game, Intent, Move, Outcome, Pointer, Refusal, Scene, Status, Summary,
        Work,
    },
    sound::Cue,
    ui::{Canvas, Input, settings::Settings},
};

#[derive(Clone)]
pub struct MinesweeperGame {
    round: Round,
    view: MinesweeperView,
}

impl MinesweeperGame {
    pub fn new(setup: Setup) -> Self {
        Self { round: Round::new(setup), view: MinesweeperView::new(setup) }
    }

    /// A position that shows every digit and mark.
    pub fn sample() -> Option<Box<dyn Game>> {
        const ROWS: &str = "***.***...\n*.*.*.*...\n***.**....\n..........\n***..***..\n*.*..*.*..\n*.........\n..........";
        let layout = super::files::read(ROWS.as_bytes()).ok()?.layout;
        let mut game = Self::new(Setup::custom(layout.shape(), false));
        let safe = layout.grid.cells().filter(|&cell| !layout.is_mine(cell) && cell.0 % 10 != 3);
        let turns =
            [Turn::Give { mines: layout.to_bits(), start: Cell(11) }, Turn::Question(Cell(4))];
        let flags = layout.mines().skip(4).step_by(3).map(Turn::Flag);
        for turn in turns.into_iter().chain(flags).chain(safe.map(Turn::Open)) {
            game.apply(&Move::of(&turn)).ok()?;
        }
        Some(Box::new(game))
    }
}

impl Game for MinesweeperGame {
    fn apply(&mut self, what: &Move) -> Result<Option<Cue>, Refusal> {
        let turn: Turn = what.read()?;
        let mishaps = self.mishaps();
        let took_effect = self.round.take(&turn)?;
        self.view.follow(&self.round, &turn, took_effect);
        Ok(match turn {
            _ if !took_effect => None,
            _ if self.mishaps() > mishaps => Some(Cue::Loss),
            Turn::Deal { .. } | Turn::Open(_) | Turn::Chord(_) => Some(Cue::Open),
            Turn::Flag(_) | Turn::Question(_) | Turn::Unmark(_) => Some(Cue::Flag),
            _ => None,
        })
    }

    fn copy(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }

    fn status(&self) -> Status {
        self.round.status()
    }

    fn summary(&self, time: Duration) -> Summary {
        let round = &self.round;
        let mut summary = Summary::new(round.status(), time, round.moves);
        (summary.points, summary.score) = round.points_and_score().unzip();
        let Some(own) = Figures::of(round) else { return summary };
        let figures = [
            ("bbbv", own.bbbv.into()),
            ("solved_bbbv", own.solved.into()),
            ("bbbv_per_second", own.pace(time).unwrap_or(0.0)),
            ("efficiency", own.efficiency()),
            ("zini", own.zini.into()),
            ("clicks", own.clicks.into()),
        ];
        summary.figures = figures.map(|(name, value)| (name.into(), value)).into();
        summary
    }

    fn progress(&self) -> Option<f64> {
        let field = &self.round.field;
        self.round
            .setup
            .preset
            .shows_count
            .then(|| field.opened() as f64 / field.shape.safe() as f64)
    }

    fn mishaps(&self) -> usize {
        self.round.field.blown().len()
    }

    fn hinted(&self) -> bool {
        self.round.hinted
    }

    fn effort(&self) -> u32 {
        /// A lucky first click and a quick second one can arrive together.
        const LUCKY_MOVES: u32 = 2;
        /// Below this, one lucky opening is too large a part of the 3BV.
        const LEAST_BBBV_TO_JUDGE: u32 = 10;
        if self.round.status() != Status::Over(Outcome::Won) || self.round.moves <= LUCKY_MOVES {
            return 0;
        }
        let bbbv = self.round.metrics().as_ref().map(Metrics::bbbv);
        self.round.moves.max(bbbv.filter(|&bbbv| bbbv >= LEAST_BBBV_TO_JUDGE).unwrap_or(0))
    }

    fn input(&mut self, input: &Input, settings: &Settings) -> Intent {
        self.view.input(&self.round, input, settings)
    }

    fn cursor(&self) -> Option<u16> {
        Some(self.view.cursor.0)
    }

    fn point(&mut self, cursor: Option<u16>, others: Vec<Pointer>) {
        let cursor = cursor.map(Cell).filter(|&cell| self.round.field.grid().contains(cell));
        self.view.cursor = cursor.unwrap_or(self.view.cursor);
        self.view.others = others;
    }

    fn work(&mut self) -> Option<Work> {
        self.view.work(&self.round)
    }

    fn size(&self) -> Size {
        MinesweeperView::size(self.round.setup)
    }

    fn least_size(&self) -> Size {
        Size::new(20, 7)
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, scene: &Scene) {
        self.view.draw(&self.round, canvas, area, scene);
    }

    fn retouch(&mut self, canvas: &mut Canvas, area: Rect, scene: &Scene) -> Option<Counters> {
        self.view.retouch(&self.round, canvas, area, scene)
    }

    fn dashboard(&self, scene: &Scene) -> Dashboard {
        self.view.dashboard(&self.round, scene)
    }
}
