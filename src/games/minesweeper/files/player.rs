//! Turns a replay's button events into the turns of a live game.

use std::{mem, time::Duration};

use super::file::{MOST_TURNS, Replay};
use crate::{
    cabinet::Status,
    games::minesweeper::rules::{Cell, Cover, Layout, Occasion, Round, Setup, Turn},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MouseEvent {
    LeftPress,
    ShiftPress,
    LeftRelease,
    RightPress,
    RightRelease,
    MiddlePress,
    MiddleRelease,
    Move,
    ToggleMarks,
    /// A flag whose click was not recorded.
    Flag,
}

#[derive(Clone, Copy)]
pub enum ClockStart {
    /// The first move, or the file's zero if that is later.
    FirstMove,
    FirstOpen,
}

/// The settings that change what a button does.
#[derive(Clone, Copy, Default)]
pub struct MouseRules {
    pub question_marks: bool,
    /// `SuperClick`: a left click on a number chords.
    pub left_chords: bool,
    /// `SuperFlag`: a right click on a number flags its covered neighbours, if all must be mines.
    pub right_flags_around: bool,
    /// `ElmarTechnique`: the left button acts when it is pressed.
    pub acts_on_press: bool,
    /// `NonoMouse`: it does that, and opens each cell that it is dragged to.
    pub acts_on_drag: bool,
}

#[derive(Default)]
struct HeldButtons {
    left: bool,
    right: bool,
    /// The next release chords.
    chording: bool,
    /// The left button has acted, so that its release does nothing.
    spent: bool,
    /// The right press hit no hidden cell, and counts as a click unless it turns into a chord.
    idle_right: Option<Cell>,
    /// Where the left button is, while dragging it opens cells.
    dragged: Option<Cell>,
}

pub struct MousePlayer {
    round: Round,
    rules: MouseRules,
    lives: usize,
    held: HeldButtons,
    /// The time of the event at hand.
    now: f64,
    /// When the first and the latest move were made.
    span: Option<(f64, f64)>,
    first_open: Option<f64>,
    /// The turns that were accepted, with the file's own times.
    turns: Vec<(f64, Turn)>,
}

impl MousePlayer {
    pub fn new(layout: &Layout, rules: MouseRules, lives: usize) -> Self {
        // In a race no mine ends the game, so this player can count the file's lives itself.
        let occasion = if lives > 1 { Occasion::Race } else { Occasion::Solo };
        let mut round = Round::new(Setup { occasion, ..Setup::custom(layout.shape(), false) });
        round.field.lay(layout.clone());
        Self {
            round,
            rules,
            lives,
            held: HeldButtons::default(),
            now: 0.0,
            span: None,
            first_open: None,
            turns: Vec::new(),
        }
    }

    pub fn is_in_mid_game(&self) -> bool {
        self.round.status() == Status::Playing && !self.is_out_of_lives()
    }

    fn is_out_of_lives(&self) -> bool {
        self.round.field.blown().len() >= self.lives
    }

    pub fn event(
        &mut self,
        seconds: f64,
        act: MouseEvent,
        cell: Option<Cell>,
    ) -> Result<(), String> {
        if self.is_out_of_lives() {
            return Ok(());
        }
        self.now = seconds;
        let moves = self.round.moves;
        if let Some(turn) = self.turn(act, cell) {
            self.take(turn);
        }
        if self.turns.len() > MOST_TURNS {
            return Err(format!("the game has over {MOST_TURNS} clicks"));
        }
        if self.round.moves > moves {
            let (first, latest) = self.span.unwrap_or((seconds, seconds));
            if seconds < latest - 0.1 && latest > 0.0 && seconds >= 0.0 {
                return Err(format!("time runs backwards, from {latest} to {seconds}"));
            }
            self.span = Some((first, seconds));
            if !self.round.field.uncovered().is_empty() {
                self.first_open.get_or_insert(seconds);
            }
        }
        Ok(())
    }

    fn take(&mut self, turn: Turn) {
        // A refusal means that the game is over, and the rest of the file is idle.
        if self.round.take(&turn).is_ok() {
            self.turns.push((self.now, turn));
        }
    }

    fn turn(&mut self, act: MouseEvent, cell: Option<Cell>) -> Option<Turn> {
        match act {
            MouseEvent::LeftPress => self.press_left(cell, false),
            MouseEvent::ShiftPress => self.press_left(cell, true),
            MouseEvent::LeftRelease => {
                self.held.left = false;
                self.held.dragged = None;
                self.click_left(cell)
            }
            MouseEvent::RightPress => self.press_right(cell),
            MouseEvent::RightRelease => {
                self.held.right = false;
                if self.held.chording {
                    return self.chord(cell);
                }
                self.held.idle_right.take().map(Turn::Flag)
            }
            MouseEvent::MiddlePress => None,
            MouseEvent::MiddleRelease => cell.map(Turn::Chord),
            MouseEvent::Flag => cell.map(Turn::Flag),
            MouseEvent::Move => self.drag(cell?),
            MouseEvent::ToggleMarks => {
                self.rules.question_marks = !self.rules.question_marks;
                None
            }
        }
    }

    fn press_left(&mut self, cell: Option<Cell>, with_shift: bool) -> Option<Turn> {
        self.held.left = true;
        self.held.spent = false;
        self.held.chording = self.held.right || with_shift;
        if !self.rules.acts_on_press && !self.rules.acts_on_drag {
            return None;
        }
        self.held.dragged = cell.filter(|_| self.rules.acts_on_drag && !self.held.chording);
        let turn = self.click_left(cell);
        self.held.spent = true;
        turn
    }

    fn click_left(&mut self, cell: Option<Cell>) -> Option<Turn> {
        if self.held.chording {
            return self.chord(cell);
        }
        if mem::take(&mut self.held.spent) {
            return None;
        }
        // A release beside the board is a wasted click, as other programs count it.
        if cell.is_none() && self.round.status() == Status::Playing {
            self.round.clicks.left += 1;
        }
        cell.map(|cell| self.left_turn(cell))
    }

    fn left_turn(&self, cell: Cell) -> Turn {
        if self.rules.left_chords && self.round.field.cover(cell) == Cover::Open {
            return Turn::Chord(cell);
        }
        Turn::Open(cell)
    }

    fn drag(&mut self, cell: Cell) -> Option<Turn> {
        if self.held.right || self.held.dragged? == cell {
            return None;
        }
        self.held.dragged = Some(cell);
        Some(self.left_turn(cell))
    }

    fn chord(&mut self, cell: Option<Cell>) -> Option<Turn> {
        self.held.chording = false;
        self.held.spent = self.held.left;
        self.held.idle_right = None;
        cell.map(Turn::Chord)
    }

    fn press_right(&mut self, cell: Option<Cell>) -> Option<Turn> {
        self.held.right = true;
        self.held.chording = self.held.left;
        let cell = cell.filter(|_| !self.held.left)?;
        if self.round.field.cover(cell) != Cover::Open {
            return Some(self.round.next_mark(cell, self.rules.question_marks));
        }
        if self.rules.right_flags_around {
            self.flag_around(cell);
        }
        self.held.idle_right = Some(cell);
        None
    }

    fn flag_around(&mut self, cell: Cell) {
        let field = &self.round.field;
        let around = field.grid().neighbours(cell);
        let covered: Vec<Cell> = around.filter(|&near| field.cover(near) != Cover::Open).collect();
        if field.number(cell).map(usize::from) != Some(covered.len()) {
            return;
        }
        // These are all one click, which counts when it is released.
        let clicks = self.round.clicks;
        for near in covered {
            if self.round.field.cover(near) != Cover::Flag {
                self.take(Turn::Flag(near));
            }
        }
        self.round.clicks = clicks;
    }

    /// A file without a move is just a board.
    pub fn finish(self, clock: ClockStart) -> Option<Replay> {
        let (first, last) = self.span?;
        let start = match clock {
            // Programs give the flags that come before the first open negative times.
            ClockStart::FirstMove => first.max(0.0),
            ClockStart::FirstOpen => self.first_open.unwrap_or(last),
        };
        let since_start = |seconds: f64| {
            let millis = ((seconds - start) * 1000.0).round();
            Duration::from_millis(millis as u64)
        };
        let mut turns = Vec::new();
        let mut latest = Duration::ZERO;
        for (seconds, turn) in self.turns {
            latest = latest.max(since_start(seconds));
            turns.push((latest, turn));
        }
        Some(Replay { round: self.round, time: since_start(last), turns })
    }
}
