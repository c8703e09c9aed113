//! A Survey's typed moves.

use super::controls::{IN_SURVEY, SURVEY_FLAG, SURVEY_OPEN, SURVEY_SUBMIT, SURVEY_UNFLAG};
use crate::{
    cabinet::Refusal,
    games::minesweeper::rules::{Cell, Round, Turn},
    term::Key::{self, Char, Enter, Escape},
    ui::{Action, Hint, Input, TextInput, format, keys, settings::Settings},
};

const DONE: Action = Action::new("survey.done", "Done", &[Enter]);
const YES: Action = Action::new("survey.yes", "Yes", &[Char('y'), Enter, Char('4')]);
const NO: Action = Action::new("survey.no", "No", &[Char('n'), Escape]);

/// How far a typed command has come.
#[derive(Clone, Default)]
pub enum Typing {
    #[default]
    Idle,
    Asking {
        verb: Action,
        row: Option<i32>,
        typed: Box<TextInput>,
    },
    Confirming,
}

/// What came of one input to a typed command.
pub enum Entered {
    NotMine,
    Nothing,
    Turn(Turn),
    Refused(Refusal),
}

fn asking(verb: Action, row: Option<i32>) -> Typing {
    Typing::Asking {
        verb,
        row,
        typed: TextInput::new("", 16, |c| c == ' ' || c.is_ascii_graphic()).into(),
    }
}

impl Typing {
    pub fn input(&mut self, round: &Round, input: &Input, settings: &Settings) -> Entered {
        match self {
            Self::Idle => match settings.action(input, &IN_SURVEY) {
                None => return Entered::NotMine,
                Some(SURVEY_SUBMIT) if round.flags_left() > 0 && round.field.is_laid() => {
                    *self = Self::Confirming;
                }
                Some(SURVEY_SUBMIT) => return Entered::Turn(Turn::Submit),
                Some(verb) => *self = asking(verb, None),
            },
            Self::Confirming => {
                if let Some(answer) = settings.action(input, &[YES, NO]) {
                    *self = Self::Idle;
                    return if answer == YES {
                        Entered::Turn(Turn::Submit)
                    } else {
                        Entered::Nothing
                    };
                }
            }
            Self::Asking { verb, row, typed } => {
                if matches!(input, Input::Key(Key::Enter) | Input::Act(DONE)) {
                    let verb = *verb;
                    let numbers = numbers(*row, typed.text());
                    return self.answer(round, verb, numbers.as_deref());
                }
                if !typed.input(input) && settings.asks(input, keys::BACK) {
                    *self = Self::Idle;
                }
            }
        }
        Entered::Nothing
    }

    fn answer(&mut self, round: &Round, verb: Action, numbers: Option<&[i32]>) -> Entered {
        *self = Self::Idle;
        let grid = round.field.grid();
        let size = round.field.grid().width;
        let cell = match numbers {
            Some([]) => return Entered::Nothing,
            Some(&[row]) => {
                *self = asking(verb, Some(row));
                return Entered::Nothing;
            }
            Some(&[row, column]) => (grid.at(column.saturating_sub(1), row.saturating_sub(1)))
                .ok_or(format!("That is off the board: rows and columns go from 1 to {size}.")),
            _ => Err("Type a row and a column, such as 3 4.".into()),
        };
        let turn: fn(Cell) -> Turn = match verb {
            SURVEY_OPEN => Turn::Open,
            SURVEY_FLAG => Turn::Flag,
            _ => Turn::Unmark,
        };
        cell.map_or_else(
            |why| Entered::Refused(Refusal::new(why)),
            |cell| Entered::Turn(turn(cell)),
        )
    }

    /// The prompt, with what has been typed so far.
    pub fn question(&self, round: &Round) -> Option<String> {
        Some(match self {
            Self::Idle => return None,
            Self::Asking { verb, row: None, typed } => {
                format!("{} which row and column? {}_", verb.label, typed.text())
            }
            Self::Asking { verb, row: Some(row), typed } => {
                format!("{} row {row}, which column? {}_", verb.label, typed.text())
            }
            Self::Confirming => {
                let left = format::plural(round.flags_left().unsigned_abs() as usize, "flag");
                format!("You have {left} left. Submit anyway?")
            }
        })
    }

    pub fn hints(&self) -> Vec<Hint> {
        match self {
            Self::Idle => {
                vec![
                    (SURVEY_OPEN, "open"),
                    (SURVEY_FLAG, "flag"),
                    (SURVEY_UNFLAG, "unflag"),
                    (SURVEY_SUBMIT, "submit"),
                ]
            }
            Self::Asking { .. } => vec![(DONE, "done"), (keys::BACK, "cancel")],
            Self::Confirming => vec![(YES, "submit"), (NO, "play on")],
        }
    }
}

/// A number too long to parse is off the board all the same.
fn numbers(row: Option<i32>, typed: &str) -> Option<Vec<i32>> {
    let words = typed.split([' ', ',', ';', '(', ')']).filter(|word| !word.is_empty());
    let parse = |word: &str| word.parse::<i64>().ok().map(|n| n.clamp(-999, 999) as i32);
    row.map(Some).into_iter().chain(words.map(parse)).collect()
}
