//! A game in words, for screen readers, plain terminals and programs.

use serde_json::Value;

use super::{
    actor::Viewer,
    log::Move,
    refusal::Refusal,
    rules::{Rules, Work, map_work},
};

/// All that it writes is plain ASCII, with no escapes and no box art.
pub trait Notation<R: Rules>: Sync {
    /// The moves and questions, a line each.
    fn help(&self) -> String;

    /// Whether `read` needs a line's capitals.
    fn keeps_case(&self) -> bool {
        false
    }

    /// Understands a viewer's line, which comes in lower case and split at spaces and commas.
    fn read(&self, rules: &R, viewer: Viewer, words: &[&str]) -> Result<Reading<R::Move>, Refusal>;

    /// The line that `read` turns into this move, before it is made; `None` if there is none.
    fn write(&self, rules: &R, step: &R::Move) -> Option<String>;

    /// The whole position.
    fn position(&self, rules: &R, viewer: Viewer) -> String;

    /// What is different after a move, and after chance has answered it.
    fn change(&self, before: &R, after: &R, viewer: Viewer) -> String;

    /// The position for a program.
    fn state(&self, rules: &R, viewer: Viewer) -> Value;

    /// The place that these words name, as `View::cursor` would give it. For pings on a shared board.
    fn read_cursor(&self, _rules: &R, _words: &[&str]) -> Result<u16, Refusal> {
        Err(Refusal::new("This game has nothing to point at."))
    }

    /// Such a place in words.
    fn write_cursor(&self, _rules: &R, _at: u16) -> Option<String> {
        None
    }
}

/// What a line of text comes to.
pub enum Reading<M = Move> {
    Move(M),
    /// A move that has to be worked out first.
    Work(Work<M>),
    /// The line was a question.
    Answer(String),
    /// A question whose answer has to be worked out on the pool. Text play refuses it until the game
    /// is over, so it may tell the best move.
    SlowAnswer(Box<dyn FnOnce() -> String + Send>),
}

impl<M: 'static> Reading<M> {
    /// With its move turned into another type.
    pub fn map<N: 'static>(self, turn: fn(M) -> N) -> Reading<N> {
        match self {
            Self::Move(step) => Reading::Move(turn(step)),
            Self::Work(work) => Reading::Work(map_work(work, turn)),
            Self::Answer(text) => Reading::Answer(text),
            Self::SlowAnswer(work) => Reading::SlowAnswer(work),
        }
    }
}

/// Reads a row or a column, which counts from 1, and gives it counted from 0.
pub fn read_place(word: &str, noun: &str, count: usize) -> Result<usize, Refusal> {
    match word.parse::<usize>() {
        Ok(number) if (1..=count).contains(&number) => Ok(number - 1),
        _ => Err(Refusal::new(format!("A {noun} is a number from 1 to {count}."))),
    }
}
