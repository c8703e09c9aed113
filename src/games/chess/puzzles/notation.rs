//! A puzzle in text play.

use serde_json::Value;

use super::rules::{Attempt, Problem};
use crate::{
    cabinet::{
        Reading,
        puzzle::{PuzzleNotation, PuzzleReading},
    },
    games::chess::{
        moves::StoredMove,
        notation::{answer_question, state_of, write_move},
        typed::read_move,
        words,
    },
};

pub struct ProblemNotation;

impl PuzzleNotation<Problem> for ProblemNotation {
    const HELP: &str = words::HELP;
    const KEEPS_CASE: bool = true;

    fn read(problem: &Problem, words: &[&str]) -> PuzzleReading<Problem> {
        if let Some(answer) = answer_question(&problem.line, words) {
            return Ok(Reading::Answer(answer));
        }
        let step = read_move(problem.line.board(), &words.join(" "))?;
        Ok(Reading::Move(Attempt::Play(StoredMove::of(step))))
    }

    fn write(problem: &Problem, attempt: &Attempt) -> Option<String> {
        match attempt {
            Attempt::Play(stored) => write_move(&problem.line, *stored),
            Attempt::GiveUp => None,
        }
    }

    fn position(problem: &Problem) -> String {
        format!("{}\n{}", words::position(&problem.line), problem.situation())
    }

    fn change(before: &Problem, after: &Problem) -> String {
        let moves = words::since(&after.line, before.line.plies().len());
        format!("{moves} {}", after.situation()).trim_start().into()
    }

    fn state(problem: &Problem) -> Value {
        let mut state = state_of(&problem.line);
        state["mate_in"] = problem.moves_left().into();
        state["tries"] = problem.tries.into();
        state
    }
}
