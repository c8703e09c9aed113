//! A puzzle on screen.

use ratatui::layout::{Rect, Size};

use super::rules::{Attempt, Problem, TRIES};
use crate::{
    cabinet::{
        Annotation, Dashboard, Intent, Meaning, Outcome, Scene, Viewer,
        puzzle::{Puzzle, PuzzleView},
    },
    games::chess::{
        moves::{StoredMove, destination},
        view::{BoardView, LEAST_SIZE, SIZE, Stance},
    },
    ui::{Canvas, Input, settings::Settings},
};

#[derive(Clone, Default)]
pub struct ProblemView {
    board: BoardView,
}

fn stance(problem: &Problem, scene: &Scene) -> Stance {
    let plays = scene.viewer != Viewer::Watcher && problem.outcome().is_none();
    if plays { Stance::Playing(problem.solver) } else { Stance::Looking(problem.solver) }
}

/// Where the latest wrong move would have gone.
fn miss(problem: &Problem) -> Option<Annotation> {
    let square = destination(problem.line.board(), *problem.misses.last()?);
    Some(Annotation::default().marking(Meaning::Bad, [square as u16]))
}

impl PuzzleView<Problem> for ProblemView {
    const LEAST_SIZE: Size = LEAST_SIZE;
    const SIZE: Size = SIZE;

    fn input(&mut self, problem: &Problem, input: &Input, settings: &Settings) -> Intent<Attempt> {
        let stance = Stance::Playing(problem.solver);
        let intent = self.board.input(&problem.line, stance, input, settings);
        intent.map(StoredMove::of).map(Attempt::Play)
    }

    fn follow(&mut self, _problem: &Problem, _attempt: Option<&Attempt>) {
        self.board.follow();
    }

    fn draw(
        &mut self,
        problem: &Problem,
        canvas: &mut Canvas,
        area: Rect,
        scene: &Scene,
        marks: Option<&Annotation>,
    ) {
        let miss = miss(problem);
        self.board.draw(
            &problem.line,
            stance(problem, scene),
            marks.or(miss.as_ref()),
            canvas,
            area,
        );
    }

    fn dashboard(&self, problem: &Problem, scene: &Scene) -> Dashboard {
        let mut dashboard = self.board.dashboard(&problem.line, stance(problem, scene));
        dashboard.counters = vec![
            ("Mate in", problem.mate_in.to_string()),
            ("Try", format!("{}/{TRIES}", problem.tries)),
        ];
        let is_secret = problem.outcome() == Some(Outcome::Lost) && scene.revealed.is_none();
        if !is_secret && !self.board.is_busy() {
            dashboard.note = Some(problem.situation());
        }
        dashboard
    }
}
