//! A puzzle in words: its own acts, and the lines that all puzzles take.

use std::marker::PhantomData;

use serde_json::{Value, json};

use super::{
    advice::Query,
    game::{PuzzleGame, Step, StepOf},
    rules::Puzzle,
};
use crate::cabinet::{Notation, Reading, Refusal, Viewer};

pub type PuzzleReading<P> = Result<Reading<<P as Puzzle>::Act>, Refusal>;

/// Each item is its namesake in [`Notation`], for a puzzle that has been dealt.
pub trait PuzzleNotation<P: Puzzle>: Sync + 'static {
    const HELP: &str;
    const KEEPS_CASE: bool = false;

    fn read(puzzle: &P, words: &[&str]) -> PuzzleReading<P>;
    fn write(puzzle: &P, act: &P::Act) -> Option<String>;
    fn position(puzzle: &P) -> String;
    fn change(before: &P, after: &P) -> String;
    /// An object.
    fn state(puzzle: &P) -> Value;
}

pub struct PuzzleInWords<N>(pub PhantomData<N>);

fn recommended<P: Puzzle>(game: &PuzzleGame<P>) -> Option<&P::Act> {
    game.advice()?.plan.first()
}

fn advice_in_words<P: Puzzle>(game: &PuzzleGame<P>) -> Option<String> {
    let offer = if recommended(game).is_some() { " Type ok to play that." } else { "" };
    Some(game.advice()?.words() + offer)
}

/// An answer that has been given is only said again.
fn ask<P: Puzzle>(game: &PuzzleGame<P>, query: Query) -> Result<Reading<StepOf<P>>, Refusal> {
    match advice_in_words(game).filter(|_| game.has_answered(query)) {
        Some(words) => Ok(Reading::Answer(words)),
        None => game.adviser(query).map(Reading::Work),
    }
}

impl<P: Puzzle, N: PuzzleNotation<P>> Notation<PuzzleGame<P>> for PuzzleInWords<N> {
    fn help(&self) -> String {
        let lines = [
            Some(N::HELP),
            P::HAS_UNDO.then_some("undo, redo, start over: go back, forward again, or to the deal"),
            Some("hint: say what to do next, and why; the game then does not rank"),
            Some("ok: play what the hint said"),
            P::HAS_DEAD_ENDS
                .then_some("winnable: say if this can still be won; it counts as a hint"),
        ];
        lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
    }

    fn keeps_case(&self) -> bool {
        N::KEEPS_CASE
    }

    fn read(
        &self,
        game: &PuzzleGame<P>,
        _viewer: Viewer,
        words: &[&str],
    ) -> Result<Reading<StepOf<P>>, Refusal> {
        let line = words.join(" ").to_lowercase();
        let step = match line.as_str() {
            "undo" | "u" => Step::Undo,
            "redo" => Step::Redo,
            "start over" => Step::StartOver,
            "hint" => return ask(game, Query::Hint),
            "winnable" | "winnable?" if P::HAS_DEAD_ENDS => {
                return ask(game, Query::Winnable);
            }
            "ok" => {
                let none = Refusal::new("No hint is waiting to be played. Type hint for one.");
                Step::Act(recommended(game).ok_or(none)?.clone())
            }
            _ => return Ok(N::read(game.dealt_puzzle()?, words)?.map(Step::Act)),
        };
        Ok(Reading::Move(step))
    }

    fn write(&self, game: &PuzzleGame<P>, step: &StepOf<P>) -> Option<String> {
        match step {
            Step::Act(act) => N::write(game.puzzle()?, act),
            Step::Undo => Some("undo".into()),
            Step::Redo => Some("redo".into()),
            Step::StartOver => Some("start over".into()),
            Step::Deal(_) | Step::Ask(_) | Step::Advise(..) => None,
        }
    }

    fn position(&self, game: &PuzzleGame<P>, _viewer: Viewer) -> String {
        let Some(puzzle) = game.puzzle() else { return "The puzzle is being dealt.".into() };
        let parts: Vec<String> =
            [N::position(puzzle)].into_iter().chain(advice_in_words(game)).collect();
        parts.join("\n")
    }

    fn change(&self, before: &PuzzleGame<P>, after: &PuzzleGame<P>, viewer: Viewer) -> String {
        match before.puzzle().zip(after.puzzle()) {
            Some((old, new)) => advice_in_words(after).unwrap_or_else(|| N::change(old, new)),
            None => self.position(after, viewer),
        }
    }

    fn state(&self, game: &PuzzleGame<P>, _viewer: Viewer) -> Value {
        let Some(puzzle) = game.puzzle() else { return Value::Null };
        let mut state = N::state(puzzle);
        if let Some(advice) = game.advice() {
            let line = recommended(game).and_then(|act| N::write(puzzle, act));
            state["hint"] = json!({ "text": advice.words(), "move": line });
        }
        state
    }
}
