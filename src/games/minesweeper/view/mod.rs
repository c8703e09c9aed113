//! One viewer's side of a game: the cursor, the scrolling, and input on its way to being a turn.

mod board;
mod coach;
pub mod controls;
mod dashboard;
mod forms;
mod picker;
mod pointer;
mod retouch;
mod typing;
mod viewport;

pub use picker::LevelPicker;

use self::{
    coach::Coach,
    pointer::{Buttons, Gesture},
    retouch::Shown,
    typing::{Entered, Typing},
    viewport::Viewport,
};
use super::{
    rules::{Cell, Cover, Figures, Round, Setup, Turn},
    solver,
};
use crate::{
    cabinet::{Intent, Move, Pointer, Refusal, Work},
    term::{Direction, Key, MouseAct},
    ui::{Input, settings::Settings},
};

#[derive(Clone)]
pub struct MinesweeperView {
    pub cursor: Cell,
    pub others: Vec<Pointer>,
    last_move: Cell,
    viewport: Viewport,
    pointer: Buttons,
    /// Opening a hidden cell marks it instead.
    flag_mode: bool,
    entry: Typing,
    coach: Coach,
    /// The first cell to be opened, which waits for its mines.
    to_deal: Option<Cell>,
    /// A hint is on its way, and the cursor goes to it.
    awaits_hint: bool,
    /// An ended game's, which take too long to work out for every frame.
    figures: Option<Figures>,
    /// The latest picture, if it can be retouched.
    shown: Option<Shown>,
}

impl MinesweeperView {
    pub fn new(setup: Setup) -> Self {
        let middle = setup.shape.grid.middle();
        Self {
            cursor: middle,
            others: Vec::new(),
            last_move: middle,
            viewport: Viewport { leads: true, ..Viewport::default() },
            pointer: Buttons::default(),
            flag_mode: false,
            entry: Typing::Idle,
            coach: Coach::default(),
            to_deal: None,
            awaits_hint: false,
            figures: None,
            shown: None,
        }
    }

    /// Keeps up with a turn that the round has taken.
    pub fn follow(&mut self, round: &Round, turn: &Turn, took_effect: bool) {
        self.cursor = turn.cell().unwrap_or(self.cursor);
        self.last_move = self.cursor;
        self.awaits_hint = *turn == Turn::Hint;
        if took_effect {
            self.coach.follow(round, turn);
            self.shown = self.shown.take().and_then(|shown| shown.after(round, turn));
        }
        if round.status().is_over() {
            self.figures = Figures::of(round);
        }
    }

    pub fn work(&mut self, round: &Round) -> Option<Work> {
        if let Some(advice) = self.coach.advice().filter(|_| self.awaits_hint) {
            self.cursor = advice.cell;
            self.awaits_hint = false;
        }
        let setup = round.setup;
        let Some(first) = self.to_deal.take() else { return self.coach.work(round, self.cursor) };
        Some(Box::new(move || {
            let layout = solver::deal(setup, first, &mut rand::rng()).ok_or(Refusal::new(
                "No board without a guess was found. Try fewer mines, or allow guessing.",
            ))?;
            Ok(Some(Move::of(&Turn::Deal { mines: layout.to_bits(), first })))
        }))
    }

    pub fn input(&mut self, round: &Round, input: &Input, settings: &Settings) -> Intent {
        if round.setup.is_survey() && !round.status().is_over() {
            match self.entry.input(round, input, settings) {
                Entered::NotMine => {}
                Entered::Nothing => return Intent::Handled,
                Entered::Refused(why) => return Intent::Refused(why),
                Entered::Turn(Turn::Submit) if !round.field.is_laid() => return Intent::Leave,
                Entered::Turn(turn) => return self.intend(round, turn),
            }
        }
        if self.steer(round, input, settings) {
            return Intent::Handled;
        }
        if round.status().is_over() {
            let board = round.disclosed().zip(round.start);
            return match board.filter(|_| settings.asks(input, controls::SAME_BOARD)) {
                Some((layout, start)) => {
                    Intent::Practise(Move::of(&Turn::Give { mines: layout.to_bits(), start }))
                }
                None => Intent::Ignored,
            };
        }
        if let Input::Mouse(mouse) = input {
            let cell = self.viewport.cell_at(round.field.grid(), mouse.at);
            if let (MouseAct::Press(_), Some(cell)) = (mouse.act, cell) {
                self.cursor = cell;
                self.viewport.leads = false;
            }
            let gesture = self.pointer.act(mouse.act, cell, &round.field, settings);
            return gesture.map_or(Intent::Handled, |(gesture, cell)| {
                self.gesture(round, gesture, cell, settings)
            });
        }
        self.command(round, input, settings)
    }

    /// Moves the cursor or the view. False if the input asks for neither.
    fn steer(&mut self, round: &Round, input: &Input, settings: &Settings) -> bool {
        let grid = round.field.grid();
        let (direction, cells) = match (input, settings.direction(input)) {
            (Input::Key(Key::Far(direction)), _) => (*direction, i32::from(u8::MAX)),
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

    fn command(&mut self, round: &Round, input: &Input, settings: &Settings) -> Intent {
        let cursor = self.cursor;
        match settings.action(input, &controls::REMAPPABLE) {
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
            Some(controls::HINT) => return Intent::Assist(Move::of(&Turn::Hint)),
            Some(controls::ODDS) => {
                return Intent::Assist(Move::of(&Turn::ShowOdds(!self.coach.shows_odds)));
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
    ) -> Intent {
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
        self.intend(round, turn)
    }

    fn intend(&mut self, round: &Round, turn: Turn) -> Intent {
        match turn {
            Turn::Open(cell) if !round.field.is_laid() => match round.field.check_open(cell) {
                Ok(()) => self.to_deal = Some(cell),
                Err(why) => return Intent::Refused(why),
            },
            turn => return Intent::Move(Move::of(&turn)),
        }
        Intent::Handled
    }
}

/// The next number in reading order that still has a cell to open or flag beside it.
fn next_unsolved(round: &Round, after: Cell) -> Cell {
    let field = &round.field;
    let grid = round.field.grid();
    let is_unsolved = |&cell: &Cell| {
        field.number(cell).is_some() && grid.neighbours(cell).any(|near| field.can_open(near))
    };
    let mut onwards = grid.cells().skip(after.index() + 1).chain(grid.cells());
    onwards.find(is_unsolved).unwrap_or(after)
}
