//! Six guesses at a word.

use serde::{Deserialize, Serialize};

use super::{
    analysis::{self, Verdict},
    clues::{self, Clue, Mode},
    letters::{LENGTH, Letters},
    lists, solver,
};
use crate::{
    cabinet::{
        Outcome, Refusal, Tries,
        puzzle::{Advice, Dice, Puzzle, Query},
    },
    sound::Cue,
};

pub const TRIES: usize = 6;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Secret {
    pub answer: Letters,
    pub mode: Mode,
}

/// Typing is in the log, so that it is saved and can be watched. Add variants at the end only.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Keystroke {
    Type(Vec<u8>),
    Erase,
    /// Guesses what has been typed. It is taken even if that is no word, since a racer's screen may
    /// be behind with the letters, and so cannot judge them.
    Enter,
    Guess(Letters),
    GiveUp,
}

#[derive(Clone)]
pub struct Riddle {
    answer: Letters,
    pub mode: Mode,
    pub clues: Vec<Clue>,
    pub typed: Vec<u8>,
    /// Why what was typed is no guess.
    pub objection: Option<Refusal>,
    pub is_given_up: bool,
}

pub fn five_letters(typed: &[u8]) -> Result<Letters, Refusal> {
    Letters::of(typed).ok_or(Refusal::new("A guess has five letters, from A to Z."))
}

impl Riddle {
    /// `None` until the end.
    pub fn answer(&self) -> Option<Letters> {
        (self.is_given_up || self.outcome().is_some()).then_some(self.answer)
    }

    /// One for each guess, and none until the end. It is slow, so it belongs on the pool.
    pub fn verdicts(&self) -> Vec<Verdict> {
        let Some(answer) = self.answer() else { return Vec::new() };
        analysis::analyse(self.mode, &self.clues, answer)
    }

    pub fn check(&self, word: Letters) -> Result<(), Refusal> {
        if !lists::is_word(word) && word != self.answer {
            return Err(Refusal::new(format!("{word} is not in the list. That cost no guess.")));
        }
        match self.mode.objection(&self.clues, word) {
            Some(neglect) => Err(Refusal::new(neglect.sentence())),
            None => Ok(()),
        }
    }

    fn guess(&mut self, word: Letters) -> Result<Option<Cue>, Refusal> {
        self.check(word)?;
        self.clues.push(Clue::of(word, self.answer));
        self.typed.clear();
        Ok(Some(Cue::Score))
    }

    fn enter(&mut self) -> Option<Cue> {
        five_letters(&self.typed).and_then(|word| self.guess(word)).unwrap_or_else(|why| {
            self.objection = Some(why);
            Some(Cue::Flag)
        })
    }
}

impl Puzzle for Riddle {
    type Deal = Secret;
    type Act = Keystroke;

    const HAS_UNDO: bool = false;
    const CONCESSION: Option<Keystroke> = Some(Keystroke::GiveUp);

    fn dealt(&Secret { answer, mode }: &Secret) -> Result<Self, Refusal> {
        Ok(Self {
            answer,
            mode,
            clues: Vec::new(),
            typed: Vec::new(),
            objection: None,
            is_given_up: false,
        })
    }

    fn act(&mut self, act: &Keystroke) -> Result<Option<Cue>, Refusal> {
        self.objection = None;
        match act {
            _ if self.is_given_up => Err(Refusal::new("The game has been given up.")),
            Keystroke::Type(letters) if !letters.iter().all(u8::is_ascii_lowercase) => {
                Err(Refusal::new("Only the letters from A to Z can be typed."))
            }
            Keystroke::Type(letters) => {
                self.typed.extend(letters.iter().take(LENGTH - self.typed.len()));
                Ok(Some(Cue::Open))
            }
            Keystroke::Erase => {
                self.typed.pop();
                Ok(None)
            }
            Keystroke::Enter => Ok(self.enter()),
            Keystroke::Guess(word) => self.guess(*word),
            Keystroke::GiveUp => {
                self.is_given_up = true;
                Ok(None)
            }
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        if self.clues.last()?.is_solved() {
            return Some(Outcome::Won);
        }
        (self.clues.len() >= TRIES).then_some(Outcome::Lost)
    }

    /// Letters in place. One is held back, since all five can be known before they are played.
    fn progress(&self) -> f64 {
        let placed = clues::placed(&self.clues).into_iter().flatten().count();
        let is_won = self.outcome() == Some(Outcome::Won);
        (placed + usize::from(is_won)) as f64 / (LENGTH + 1) as f64
    }

    fn moves(&self) -> u32 {
        self.clues.len() as u32
    }

    /// Five letters and Enter for each guess.
    fn effort(&self) -> u32 {
        self.moves() * (LENGTH as u32 + 1)
    }

    fn figures(&self) -> Vec<(&'static str, f64)> {
        vec![(Tries::FIGURE, self.moves().into())]
    }

    fn advise(&self, _query: Query, _last_plan: &[Keystroke]) -> Advice<Keystroke> {
        match analysis::hint(self.mode, &self.clues) {
            Some((pages, guess)) => Advice::new(pages).planning([Keystroke::Guess(guess)]),
            None => Advice::saying("The answer is no longer in this arcade's list."),
        }
    }

    fn disguised(&self, dice: &mut Dice) -> Self {
        let answers = solver::answers_left(&self.clues);
        let other = answers.get(dice.below(answers.len())).copied();
        Self { answer: self.answer().or(other).unwrap_or(self.answer), ..self.clone() }
    }
}
