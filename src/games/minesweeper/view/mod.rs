//! One viewer's side of a game: the cursor, the scrolling, and input on its way to being a turn.

mod appearance;
mod board;
mod border;
pub(super) mod cells;
mod coach;
pub mod controls;
mod dashboard;
mod face;
mod forms;
mod guide;
mod layout;
pub(super) mod look;
mod meters;
pub(super) mod palette;
mod picker;
mod pointer;
mod retouch;
pub(super) mod scale;
mod shown;
#[cfg(test)]
mod tests;
mod typing;
pub(super) mod viewport;

pub use picker::LevelPicker;
use ratatui::layout::{Rect, Size};

use self::{
    coach::Coach,
    dashboard::Readout,
    layout::Plan,
    pointer::{Buttons, Gesture},
    shown::Shown,
    typing::{Entered, Typing},
    viewport::Viewport,
};
use super::{
    dealing,
    rules::{Cell, Cover, Figures, Round, Setup, Turn},
};
use crate::{
    cabinet::{Annotation, Counters, Dashboard, Intent, Pointer, Refusal, Scene, Seat, View, Work},
    term::{Direction, Mouse, MouseAct},
    ui::{Canvas, Input, settings::Settings},
};

#[derive(Clone)]
pub struct MinesweeperView {
    cursor: Cell,
    others: Vec<Pointer>,
    last_move: Cell,
    /// Of the latest picture.
    plan: Plan,
    viewport: Viewport,
    pointer: Buttons,
    /// Opening a hidden cell marks it instead.
    pub flag_mode: bool,
    entry: Typing,
    coach: Coach,
    /// A page of the coach's is on its way, and the cursor goes to it.
    awaits_hint: bool,
    /// Where the coach has last put the cursor.
    led_to: Option<Cell>,
    /// An ended game's, which take too long to work out for every frame.
    figures: Option<Figures>,
    zini: Option<u32>,
    /// The latest picture, if it can be retouched.
    shown: Option<Shown>,
}

impl View<Round> for MinesweeperView {
    fn input(
        &mut self,
        round: &Round,
        _seat: Seat,
        input: &Input,
        settings: &Settings,
    ) -> Intent<Turn> {
        if round.setup.is_survey() && !round.status().is_over() {
            match self.entry.input(round, input, settings) {
                Entered::NotMine => {}
                Entered::Nothing => return Intent::Handled,
                Entered::Refused(why) => return Intent::Refused(why),
                Entered::Turn(Turn::Submit) if !round.field.is_laid() => return Intent::Leave,
                Entered::Turn(turn) => return intend(round, turn),
            }
        }
        if self.steer(round, input, settings) {
            return Intent::Handled;
        }
        if let Some(zoom) = settings.action(input, &[controls::ZOOM_IN, controls::ZOOM_OUT]) {
            let size = self.plan.zoomed(if zoom == controls::ZOOM_IN { 1 } else { -1 });
            return size.map_or(Intent::Handled, |size| Intent::Set(controls::CELL_SIZE, size));
        }
        match *input {
            _ if round.status().is_over() => self.after_the_end(round, input, settings),
            Input::Mouse(mouse) => self.follow_mouse(round, mouse, settings),
            _ => self.command(round, input, settings),
        }
    }

    fn follow(&mut self, round: &Round, turn: &Turn) {
        self.cursor = turn.cell().unwrap_or(self.cursor);
        self.last_move = self.cursor;
        self.awaits_hint = *turn == Turn::Hint;
        self.coach.given = None;
        if !round.was_wasted {
            self.coach.follow(round, turn);
            self.shown = self.shown.take().and_then(|shown| shown.after(round, turn));
        }
        if round.status().is_over() {
            self.figures = round.figures();
            self.zini = round.zini();
        }
    }

    fn work(&mut self, round: &Round) -> Option<Work<Turn>> {
        if self.awaits_hint && self.coach.page().is_some() {
            self.go_to_page(round);
            self.awaits_hint = false;
        }
        self.coach.work(round, self.cursor)
    }

    fn cursor(&self) -> Option<u16> {
        Some(self.cursor.0)
    }

    fn point(&mut self, round: &Round, cursor: Option<u16>, others: Vec<Pointer>) {
        if let Some(cell) = cursor.map(Cell).filter(|&cell| round.field.grid().contains(cell)) {
            self.cursor = cell;
        }
        self.others = others;
    }

    fn annotate(&mut self, round: &Round, annotation: &Annotation) {
        self.mark(annotation.clone());
        self.go_to_page(round);
    }

    fn size(&self, round: &Round) -> Size {
        layout::whole_size(round.setup)
    }

    fn least_size(&self, _round: &Round) -> Size {
        Size::new(20, 7)
    }

    fn draw(&mut self, round: &Round, canvas: &mut Canvas, area: Rect, scene: &Scene) {
        self.draw_board(round, canvas, area, scene);
    }

    fn retouch(
        &mut self,
        round: &Round,
        canvas: &mut Canvas,
        area: Rect,
        scene: &Scene,
    ) -> Option<Counters> {
        self.retouch_board(round, canvas, area, scene)
    }

    fn dashboard(&self, round: &Round, scene: &Scene) -> Dashboard {
        let readout = Readout {
            entry: &self.entry,
            coach: &self.coach,
            is_zoomed_in: self.plan.scale.width > self.plan.fitting.width,
            figures: self.figures,
            zini: self.zini,
        };
        readout.dashboard(round, scene)
    }
}

fn intend(round: &Round, turn: Turn) -> Intent<Turn> {
    match dealing::before(round, &turn) {
        Ok(Some(deal)) => Intent::Work(deal),
        Ok(None) => Intent::Move(turn),
        Err(why) => Intent::Refused(why),
    }
}

impl MinesweeperView {
    pub fn new(setup: Setup) -> Self {
        let middle = setup.shape.grid.middle();
        Self {
            cursor: middle,
            others: Vec::new(),
            last_move: middle,
            plan: Plan::default(),
            viewport: Viewport::new(),
            pointer: Buttons::default(),
            flag_mode: false,
            entry: Typing::Idle,
            coach: Coach::default(),
            awaits_hint: false,
            led_to: None,
            figures: None,
            zini: None,
            shown: None,
        }
    }

    /// Shows these marks, and leaves the cursor where it is.
    pub fn mark(&mut self, annotation: Annotation) {
        self.coach.given = Some(annotation);
    }

    /// Brings what the coach speaks of into view.
    fn go_to_page(&mut self, round: &Round) {
        self.led_to = self.coach.destination(round);
        self.cursor = self.led_to.unwrap_or(self.cursor);
    }

    /// Moves the cursor or the view. False if the input asks for neither.
    fn steer(&mut self, round: &Round, input: &Input, settings: &Settings) -> bool {
        let grid = round.field.grid();
        let (direction, cells) = match (input, settings.direction(input)) {
            _ if let Some(edge) = controls::edge_asked_for(input, settings) => {
                (edge, i32::from(u8::MAX))
            }
            (Input::Nudge(_, direction), _) => return self.pan(round, *direction, 8),
            (Input::Mouse(_), Some(direction)) => return self.pan(round, direction, 3),
            // With no cursor to be seen, the arrows move the view itself.
            (_, Some(direction)) if round.status().is_over() => {
                return self.pan(round, direction, 3);
            }
            (_, Some(direction)) => (direction, 1),
            _ => return false,
        };
        let (x, y) = grid.xy(self.cursor);
        let (dx, dy) = direction.offset();
        self.cursor = grid.nearest(x + dx * cells, y + dy * cells);
        self.viewport.leads = true;
        true
    }

    fn pan(&mut self, round: &Round, direction: Direction, cells: u16) -> bool {
        self.cursor = self.viewport.pan(round.field.grid(), direction, cells, self.cursor);
        true
    }

    /// Turns the pages that explain a loss, or starts the same board again.
    fn after_the_end(&mut self, round: &Round, input: &Input, settings: &Settings) -> Intent<Turn> {
        if self.coach.has_several_pages() && settings.asks(input, controls::NEXT_NUMBER) {
            self.coach.turn_page();
            self.go_to_page(round);
            return Intent::Handled;
        }
        let board = round.disclosed().zip(round.start);
        match board.filter(|_| settings.asks(input, controls::SAME_BOARD)) {
            Some((layout, start)) => {
                Intent::Practise(Turn::Give { mines: layout.to_bits(), start })
            }
            None => Intent::Ignored,
        }
    }

    fn follow_mouse(&mut self, round: &Round, mouse: Mouse, settings: &Settings) -> Intent<Turn> {
        let cell = self.viewport.cell_at(round.field.grid(), mouse.at);
        let is_followed = match mouse.act {
            MouseAct::Press(_) => true,
            MouseAct::Drag => self.pointer.is_held(),
            MouseAct::Hover => settings.is_on(controls::KEYS_AT_MOUSE),
            MouseAct::Release(_) | MouseAct::Scroll(_) => false,
        };
        if let Some(cell) = cell.filter(|_| is_followed) {
            self.cursor = cell;
            self.viewport.leads = false;
        }
        let gesture = self.pointer.act(mouse.act, cell, &round.field, settings);
        gesture
            .map_or(Intent::Handled, |(gesture, cell)| self.gesture(round, gesture, cell, settings))
    }

    fn command(&mut self, round: &Round, input: &Input, settings: &Settings) -> Intent<Turn> {
        let cursor = self.cursor;
        match settings.action(input, &controls::IN_PLAY) {
            Some(controls::OPEN) if round.field.number(cursor).is_some() => {
                return self.gesture(round, Gesture::Chord, cursor, settings);
            }
            Some(controls::OPEN) => return self.gesture(round, Gesture::Open, cursor, settings),
            Some(controls::MARK) => return self.gesture(round, Gesture::Mark, cursor, settings),
            Some(controls::HINT | controls::ODDS) if !round.setup.has_coach() => {
                return Intent::Ignored;
            }
            Some(controls::HINT | controls::ODDS) if !round.field.is_laid() => {
                return Intent::Refused(Refusal::new("Open any cell: the first is always safe."));
            }
            Some(controls::HINT | controls::ODDS) if round.field.is_clear() => {
                return Intent::Refused(Refusal::new("Every cell that is left is a mine."));
            }
            Some(controls::ODDS) if !round.setup.preset.shows_count => {
                return Intent::Refused(Refusal::new("The odds would give the mine count away."));
            }
            Some(controls::HINT) => return Intent::Assist(Turn::Hint),
            Some(controls::ODDS) => {
                return Intent::Assist(Turn::ShowOdds(!self.coach.shows_odds));
            }
            Some(controls::FLAG_MODE) => self.flag_mode = !self.flag_mode,
            Some(controls::NEXT_NUMBER) => {
                self.cursor = next_unsolved(round, cursor);
                self.viewport.leads = true;
            }
            _ => return Intent::Ignored,
        }
        Intent::Handled
    }

    fn gesture(
        &mut self,
        round: &Round,
        gesture: Gesture,
        cell: Cell,
        settings: &Settings,
    ) -> Intent<Turn> {
        let mark = || {
            let question_marks = controls::has_question_marks(round.setup, settings);
            round.next_mark(cell, question_marks && !round.setup.is_survey())
        };
        let turn = match gesture {
            Gesture::Open if self.flag_mode && round.field.cover(cell) != Cover::Open => mark(),
            Gesture::Open => Turn::Open(cell),
            Gesture::Chord if !round.field.is_laid() => return Intent::Handled,
            Gesture::Chord => Turn::Chord(cell),
            Gesture::Mark => mark(),
        };
        intend(round, turn)
    }
}

/// The next unsolved number in reading order, going round at the end.
fn next_unsolved(round: &Round, after: Cell) -> Cell {
    let grid = round.field.grid();
    let mut onwards = grid.cells().skip(after.index() + 1).chain(grid.cells());
    onwards.find(|&cell| round.field.is_unsolved_number(cell)).unwrap_or(after)
}
