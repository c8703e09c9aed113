//! Word as text.

use serde_json::{Value, json};

use super::{
    analysis::Verdict,
    clues::{self, Clue},
    letters::{Mark, capital, signs},
    rules::{Keystroke, Riddle, TRIES, five_letters},
};
use crate::cabinet::{
    Reading, Refusal,
    puzzle::{PuzzleNotation, PuzzleReading},
};

pub struct RiddleNotation;

/// A screen reader would skip the signs, so words follow them.
fn clue_in_words(turn: usize, clue: &Clue) -> String {
    let spoken = |(letter, mark): (u8, Mark)| {
        let verdict = match mark {
            Mark::InPlace => "in place",
            Mark::Elsewhere => "elsewhere",
            Mark::Absent => "no",
        };
        format!("{} {verdict}", capital(letter))
    };
    let letters: Vec<String> = clue.letters().map(spoken).collect();
    format!("{}: {} {} {}.", turn + 1, clue.guess, signs(clue.marks), letters.join(", "))
}

fn standing(riddle: &Riddle) -> String {
    match (riddle.answer(), TRIES - riddle.clues.len()) {
        (Some(answer), _) => {
            format!("The word was {answer}. Type review to go through your guesses.")
        }
        (None, 1) => "1 guess left.".into(),
        (None, left) => format!("{left} guesses left."),
    }
}

fn letters_in_words(clues: &[Clue]) -> String {
    let listed = |mark| {
        Some(clues::letters_marked(clues, mark))
            .filter(|letters| !letters.is_empty())
            .unwrap_or("none".into())
    };
    format!(
        "In place: {}. Elsewhere: {}. Absent: {}. Untried: {}.",
        clues::pattern(clues),
        listed(Some(Mark::Elsewhere)),
        listed(Some(Mark::Absent)),
        listed(None)
    )
}

fn since(riddle: &Riddle, first_turn: usize) -> String {
    let clues = riddle.clues.iter().enumerate().skip(first_turn);
    let mut lines: Vec<String> = clues.map(|(turn, clue)| clue_in_words(turn, clue)).collect();
    lines.push(standing(riddle));
    lines.join("\n")
}

pub fn review_in_words(verdicts: &[Verdict]) -> String {
    verdicts.iter().map(Verdict::sentence).collect::<Vec<_>>().join("\n")
}

impl PuzzleNotation<Riddle> for RiddleNotation {
    const HELP: &str = "WORD, guess WORD: try it; its marks are = in place, ~ elsewhere, - absent\n\
                        letters: say what is known of each letter\n\
                        review: after the game, how many answers each guess left";

    fn read(riddle: &Riddle, words: &[&str]) -> PuzzleReading<Riddle> {
        match *words {
            ["letters"] => Ok(Reading::Answer(letters_in_words(&riddle.clues))),
            ["review"] if riddle.answer().is_none() => {
                Err(Refusal::new("That has to wait until the game is over."))
            }
            ["review"] => {
                let riddle = riddle.clone();
                Ok(Reading::SlowAnswer(Box::new(move || review_in_words(&riddle.verdicts()))))
            }
            [word] | ["guess", word] => {
                Ok(Reading::Move(Keystroke::Guess(five_letters(word.as_bytes())?)))
            }
            _ => Err(Refusal::new("Type one word of five letters.")),
        }
    }

    fn write(_riddle: &Riddle, act: &Keystroke) -> Option<String> {
        let Keystroke::Guess(word) = act else { return None };
        Some(word.lowercase())
    }

    fn position(riddle: &Riddle) -> String {
        if riddle.clues.is_empty() && !riddle.is_given_up {
            return format!("Guess a word of five letters. {}", standing(riddle));
        }
        since(riddle, 0)
    }

    fn change(before: &Riddle, after: &Riddle) -> String {
        if before.clues.len() == after.clues.len() && !after.is_given_up {
            return format!(
                "Typed: {}",
                after.typed.iter().copied().map(capital).collect::<String>()
            );
        }
        since(after, before.clues.len())
    }

    fn state(riddle: &Riddle) -> Value {
        let guess =
            |clue: &Clue| json!({ "word": clue.guess.lowercase(), "marks": signs(clue.marks) });
        json!({
            "guesses": riddle.clues.iter().map(guess).collect::<Value>(),
            "answer": riddle.answer().map(|answer| answer.lowercase()),
        })
    }
}
