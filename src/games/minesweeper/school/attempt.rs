//! One try at an exercise.

use std::sync::Arc;

use super::exercise::{Exercise, Manner, Task};
use crate::{
    cabinet::{Annotation, Meaning, Refusal},
    games::minesweeper::rules::{Cell, Cover, Round, Turn},
    ui::format,
};

#[derive(Clone)]
pub struct Attempt {
    pub exercise: Arc<Exercise>,
    pub round: Round,
    pub is_solved: bool,
    /// The page of the solution that is on show, once the player has missed or asked.
    page: Option<usize>,
    /// What was wrong with the move that brought the solution up.
    fault: Option<&'static str>,
    /// A cell has been opened, and its number may prove more than the exercise knows of.
    has_opened: bool,
}

/// What came of a move that was taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    Right,
    Wrong,
}

impl Attempt {
    /// `None` if the exercise is damaged.
    pub fn at(exercise: Arc<Exercise>) -> Option<Self> {
        let round = exercise.round()?;
        Some(Self { exercise, round, is_solved: false, page: None, fault: None, has_opened: false })
    }

    /// If so, the exercise is posed again later.
    pub fn was_helped(&self) -> bool {
        self.page.is_some() && self.exercise.manner == Manner::Drill
    }

    /// The cells that have still to be opened or flagged, if the task names them.
    pub fn left_to_find(&self) -> Option<usize> {
        let Task::Settle(cells) = &self.exercise.task else { return None };
        Some(cells.iter().filter(|&&cell| self.round.field.can_open(cell)).count())
    }

    fn is_covered(&self, at: u16) -> bool {
        let field = &self.round.field;
        field.grid().contains(Cell(at)) && field.cover(Cell(at)) == Cover::Hidden
    }

    pub fn show_solution(&mut self) -> Result<(), Refusal> {
        let pages = self.exercise.solution.len();
        if pages == 0 {
            return Err(Refusal::new("The words above the board are all the help there is."));
        }
        let is_to_do =
            |page: &Annotation| page.highlights.iter().any(|own| self.is_covered(own.at));
        self.page = match self.exercise.manner {
            Manner::Guided => self.exercise.solution.iter().position(is_to_do),
            Manner::Drill => Some(self.page.map_or(0, |page| (page + 1) % pages)),
        };
        self.fault = None;
        Ok(())
    }

    pub fn play(&mut self, turn: &Turn) -> Result<Answer, Refusal> {
        let after = self.tried(turn)?;
        if let Some(fault) = self.fault_of(turn, &after) {
            return self.miss(fault);
        }
        self.fault = None;
        if self.exercise.task == Task::ChooseSafest {
            self.is_solved = true;
            return Ok(Answer::Right);
        }
        self.round = after;
        self.page = self.page.filter(|_| self.was_helped());
        self.has_opened |= !matches!(turn, Turn::Flag(_));
        self.is_solved = match self.left_to_find() {
            Some(left) => left == 0 || self.round.field.is_clear(),
            None => self.has_opened,
        };
        Ok(Answer::Right)
    }

    /// The game after a turn that does something.
    fn tried(&self, turn: &Turn) -> Result<Round, Refusal> {
        let mut after = self.round.clone();
        let has_effect = match turn {
            Turn::Open(_) | Turn::Chord(_) | Turn::Flag(_) => after.take(turn)?,
            _ => return Err(Refusal::new("That flag is right: leave it.")),
        };
        match turn {
            _ if has_effect => Ok(after),
            Turn::Chord(_) => {
                Err(Refusal::new("A chord needs a number with all its flags, and a cell to open."))
            }
            _ => Err(Refusal::new("That cell is settled already.")),
        }
    }

    fn fault_of(&self, turn: &Turn, after: &Round) -> Option<&'static str> {
        let Exercise { task, safe, mines, .. } = &*self.exercise;
        let is_safe = |cell: Cell| safe.contains(&cell);
        match (task, turn) {
            (Task::Chord(number), _) => {
                (*turn != Turn::Chord(*number)).then_some("Play the marked number itself.")
            }
            (Task::ChooseSafest, &Turn::Open(cell)) => {
                (!is_safe(cell)).then_some("Another cell has a lower risk.")
            }
            (_, &Turn::Flag(cell)) if mines.contains(&cell) => None,
            (_, &Turn::Flag(cell)) if is_safe(cell) && *task != Task::ChooseSafest => {
                Some("That cell is no mine.")
            }
            (_, &Turn::Open(cell)) if is_safe(cell) => None,
            (_, &Turn::Open(cell)) if mines.contains(&cell) => Some("That cell is a mine."),
            (_, &Turn::Chord(number)) if after.field.blown().is_empty() => {
                let mut opened = after
                    .field
                    .grid()
                    .neighbours(number)
                    .filter(|&near| self.round.field.can_open(near));
                (!opened.all(is_safe)).then_some(self.unasked())
            }
            _ => Some(self.unasked()),
        }
    }

    fn unasked(&self) -> &'static str {
        match self.exercise.manner {
            Manner::Guided => "Play the marked cells first.",
            Manner::Drill if self.has_opened => "First finish what the pattern proves.",
            Manner::Drill => "Nothing proves that cell.",
        }
    }

    /// Only a drill's first wrong move counts as one.
    fn miss(&mut self, fault: &'static str) -> Result<Answer, Refusal> {
        if self.exercise.manner == Manner::Guided || self.has_opened || self.was_helped() {
            return Err(Refusal::new(fault));
        }
        self.show_solution()?;
        self.fault = Some(fault);
        Ok(Answer::Wrong)
    }

    /// What to say, with the marks that the player has not acted on yet.
    pub fn annotation(&self) -> Annotation {
        let Exercise { prompt, solution, closing, .. } = &*self.exercise;
        let mut shown = match self.page {
            _ if self.is_solved => closing.clone(),
            Some(page) if !self.was_helped() => solution[page].clone(),
            Some(page) => {
                let mut shown = solution[page].clone();
                let words = format::numbered(&shown.words, page, solution.len());
                shown.words = self.fault.map_or(words.clone(), |fault| format!("{fault} {words}"));
                shown
            }
            None => prompt.clone(),
        };
        shown.highlights.retain(|own| own.meaning == Meaning::Evidence || self.is_covered(own.at));
        shown
    }
}
