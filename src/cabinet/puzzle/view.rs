//! A puzzle on screen: its own board, and the keys, hints and clock that all puzzles have.

use ratatui::{
    layout::{Rect, Size},
    style::Style,
};

use super::{
    advice::Query,
    game::{PuzzleGame, Step, StepOf},
    rules::Puzzle,
};
use crate::{
    cabinet::{
        Annotation, Counters, Dashboard, Intent, Meaning, Pointer, Rules, Scene, Seat, View, Work,
        rules::map_work,
    },
    term::{
        Key::{Char, Ctrl, Function},
        Theme,
    },
    ui::{Action, Canvas, Hint, Input, centred, format, settings::Settings, to_next_second},
};

pub const HINT: Action = Action::new("puzzle.hint", "Hint", &[Char('i'), Function(5)]);
pub const WINNABLE: Action = Action::new("puzzle.winnable", "Can it be won?", &[Char('o')]);
pub const UNDO: Action = Action::new("puzzle.undo", "Undo", &[Char('u'), Ctrl('z')]);
pub const REDO: Action = Action::new("puzzle.redo", "Redo", &[Char('y'), Ctrl('y')]);
pub const START_OVER: Action = Action::new("puzzle.start_over", "Start over", &[Ctrl('r')]);

/// How a place looks that a hint speaks of. The hint's words name it too.
pub fn mark_style(theme: &Theme, meaning: Meaning) -> Style {
    let filled = |index: usize| Style::new().fg(theme.on_fill).bg(theme.fills[index]);
    match meaning {
        Meaning::Good | Meaning::Bad if theme.plain => theme.selected.underlined(),
        _ if theme.plain => Style::new().underlined(),
        Meaning::Good => theme.safe,
        Meaning::Bad => theme.danger,
        Meaning::Evidence => filled(7),
        Meaning::Doubtful | Meaning::Risk(_) => filled(2),
    }
}

/// Each method is its namesake in [`View`], for a puzzle that has been dealt.
pub trait PuzzleView<P: Puzzle>: Clone + Default + Send + Sync + 'static {
    const LEAST_SIZE: Size;
    const SIZE: Size;

    /// It is asked first, and only while the puzzle goes on.
    fn input(&mut self, puzzle: &P, input: &Input, settings: &Settings) -> Intent<P::Act>;

    /// The act that a hint recommends, as this player would make it.
    fn as_own(_puzzle: &P, act: P::Act, _settings: &Settings) -> P::Act {
        act
    }

    /// `None` for a change that was no act, such as an undo.
    fn follow(&mut self, _puzzle: &P, _act: Option<&P::Act>) {}

    /// It makes no move: a `Deferred` keeps its result for the view.
    fn work(&mut self, _puzzle: &P) -> Option<Work<P::Act>> {
        None
    }

    fn cursor(&self) -> Option<u16> {
        None
    }

    /// Any number can come from another node, or from the store.
    fn point(&mut self, _puzzle: &P, _cursor: u16) {}

    /// `marks` are those of the hint or the review on show.
    fn draw(
        &mut self,
        puzzle: &P,
        canvas: &mut Canvas,
        area: Rect,
        scene: &Scene,
        marks: Option<&Annotation>,
    );

    /// Without the time, and without the keys that all puzzles have.
    fn dashboard(&self, puzzle: &P, scene: &Scene) -> Dashboard;
}

#[derive(Clone, Default)]
pub struct FramedView<V> {
    own: V,
    /// The page of the advice that is on show.
    page: usize,
    /// A review's marks, shown until the next move.
    annotation: Option<Annotation>,
    /// Only the clock has changed since the latest picture.
    is_drawn: bool,
}

/// The time is one of the counters, which a retouch keeps up to date.
fn keep_time(canvas: &mut Canvas, scene: &Scene) {
    if scene.clock_runs {
        canvas.retouch_in(to_next_second(scene.clock));
    }
}

fn ask<P: Puzzle>(game: &PuzzleGame<P>, query: Query) -> Intent<StepOf<P>> {
    game.check_hints().map_or_else(Intent::Refused, |()| Intent::Assist(Step::Ask(query)))
}

impl<V> FramedView<V> {
    /// The first press asks, the next ones turn the pages, and the last plays what they say.
    fn press_hint<P: Puzzle>(
        &mut self,
        game: &PuzzleGame<P>,
        settings: &Settings,
    ) -> Intent<StepOf<P>>
    where
        V: PuzzleView<P>,
    {
        let Some(advice) = game.advice() else { return ask(game, Query::Hint) };
        if self.page + 1 < advice.pages.len() {
            self.page += 1;
            self.point_at_page(game);
            return Intent::Handled;
        }
        match game.puzzle().zip(advice.plan.first()) {
            Some((puzzle, act)) => {
                Intent::Move(Step::Act(V::as_own(puzzle, act.clone(), settings)))
            }
            None => ask(game, Query::Hint),
        }
    }

    fn point_at_page<P: Puzzle>(&mut self, game: &PuzzleGame<P>)
    where
        V: PuzzleView<P>,
    {
        let focus = game.advice().and_then(|advice| advice.pages.get(self.page)?.focus());
        if let Some((puzzle, focus)) = game.puzzle().zip(focus) {
            self.own.point(puzzle, focus);
        }
    }

    fn shared_hints<P: Puzzle>(&self, game: &PuzzleGame<P>) -> Vec<Hint> {
        let undo = P::HAS_UNDO.then_some((UNDO, "undo"));
        let may_ask = game.check_hints().is_ok() && game.advice().is_none();
        undo.into_iter().chain(may_ask.then_some((HINT, "hint"))).collect()
    }
}

impl<P: Puzzle, V: PuzzleView<P>> View<PuzzleGame<P>> for FramedView<V> {
    fn input(
        &mut self,
        game: &PuzzleGame<P>,
        _seat: Seat,
        input: &Input,
        settings: &Settings,
    ) -> Intent<StepOf<P>> {
        self.is_drawn = false;
        let Some(puzzle) = game.puzzle().filter(|puzzle| puzzle.outcome().is_none()) else {
            return Intent::Ignored;
        };
        match self.own.input(puzzle, input, settings) {
            Intent::Ignored => {}
            intent => return intent.map(Step::Act),
        }
        match settings.action(input, &[HINT, WINNABLE, UNDO, REDO, START_OVER]) {
            Some(HINT) => self.press_hint(game, settings),
            Some(WINNABLE) if P::HAS_DEAD_ENDS => ask(game, Query::Winnable),
            Some(UNDO) if P::HAS_UNDO => Intent::Move(Step::Undo),
            Some(REDO) if P::HAS_UNDO => Intent::Move(Step::Redo),
            Some(START_OVER) if P::HAS_UNDO => Intent::Move(Step::StartOver),
            _ => Intent::Ignored,
        }
    }

    fn follow(&mut self, game: &PuzzleGame<P>, step: &StepOf<P>) {
        self.is_drawn = false;
        self.page = 0;
        self.annotation = None;
        let Some(puzzle) = game.puzzle() else { return };
        let act = if let Step::Act(act) = step { Some(act) } else { None };
        self.own.follow(puzzle, act);
        self.point_at_page(game);
    }

    fn work(&mut self, game: &PuzzleGame<P>) -> Option<Work<StepOf<P>>> {
        if let Some(query) = game.open_query() {
            return game.adviser(query).ok();
        }
        let work = self.own.work(game.puzzle()?)?;
        Some(map_work(work, Step::Act))
    }

    fn cursor(&self) -> Option<u16> {
        self.own.cursor()
    }

    fn point(&mut self, game: &PuzzleGame<P>, cursor: Option<u16>, _others: Vec<Pointer>) {
        if let Some((puzzle, cursor)) = game.puzzle().zip(cursor) {
            self.is_drawn = false;
            self.own.point(puzzle, cursor);
        }
    }

    fn annotate(&mut self, _game: &PuzzleGame<P>, annotation: &Annotation) {
        self.is_drawn = false;
        self.annotation = Some(annotation.clone());
    }

    fn size(&self, _game: &PuzzleGame<P>) -> Size {
        V::SIZE
    }

    fn least_size(&self, _game: &PuzzleGame<P>) -> Size {
        V::LEAST_SIZE
    }

    fn draw(&mut self, game: &PuzzleGame<P>, canvas: &mut Canvas, area: Rect, scene: &Scene) {
        let Some(puzzle) = game.puzzle() else {
            canvas.centre(centred(area, Size::new(area.width, 1)), "Dealing...", canvas.theme.dim);
            return;
        };
        if area.width < V::LEAST_SIZE.width || area.height < V::LEAST_SIZE.height {
            return;
        }
        let page = game.advice().and_then(|advice| advice.pages.get(self.page));
        self.own.draw(puzzle, canvas, area, scene, self.annotation.as_ref().or(page));
        keep_time(canvas, scene);
        self.is_drawn = true;
    }

    fn retouch(
        &mut self,
        _game: &PuzzleGame<P>,
        canvas: &mut Canvas,
        _area: Rect,
        scene: &Scene,
    ) -> Option<Counters> {
        if !self.is_drawn || !scene.clock_runs {
            return None;
        }
        keep_time(canvas, scene);
        Some(Counters::Changed)
    }

    fn dashboard(&self, game: &PuzzleGame<P>, scene: &Scene) -> Dashboard {
        let Some(puzzle) = game.puzzle() else { return Dashboard::default() };
        let mut dashboard = self.own.dashboard(puzzle, scene);
        dashboard.score = Some(("Time", format::clock(scene.clock)));
        if game.status().is_over() {
            dashboard.hints.clear();
            return dashboard;
        }
        // These go first, since a narrow bar drops the last keys.
        dashboard.hints.splice(..0, self.shared_hints(game));
        let may_ask = P::HAS_DEAD_ENDS && game.check_hints().is_ok();
        dashboard.hints.extend(may_ask.then_some((WINNABLE, "winnable?")));
        if let Some(advice) = game.advice() {
            let pages = advice.pages.len();
            let words = advice.pages.get(self.page).map(|page| &page.words);
            dashboard.note = words.map(|words| format::numbered(words, self.page, pages));
            let next = match advice.plan.first() {
                _ if self.page + 1 < pages => "more",
                Some(_) => "play it",
                None => "hint",
            };
            dashboard.hints.insert(0, (HINT, next));
        }
        dashboard
    }
}
