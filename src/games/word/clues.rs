//! What the guesses so far have told.

use serde::{Deserialize, Serialize};

use super::letters::{LENGTH, Letters, Mark, Marks, capital};

const PLACES: [&str; LENGTH] = ["first", "second", "third", "fourth", "fifth"];

/// It is stored, so add variants at the end only.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Hash)]
pub enum Mode {
    Usual,
    /// Each guess has to use the letters that have been found.
    Strict,
}

/// A guess with its marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clue {
    pub guess: Letters,
    pub marks: Marks,
}

/// A letter that has been found, and that a word does not use.
#[derive(Clone, Copy)]
pub enum Neglect {
    Place(usize, u8),
    Copies(usize, u8),
}

impl Neglect {
    pub fn sentence(self) -> String {
        match self {
            Self::Place(place, letter) => {
                format!("The {} letter has to be {}.", PLACES[place], capital(letter))
            }
            Self::Copies(1, letter) => format!("The guess has to contain {}.", capital(letter)),
            Self::Copies(copies, letter) => {
                format!("The guess has to contain {} {copies} times.", capital(letter))
            }
        }
    }
}

impl Clue {
    pub fn of(guess: Letters, answer: Letters) -> Self {
        Self { guess, marks: guess.marks(answer) }
    }

    pub fn is_solved(&self) -> bool {
        self.marks == [Mark::InPlace; LENGTH]
    }

    /// Whether the word could still be the answer.
    pub fn fits(&self, word: Letters) -> bool {
        self.guess.marks(word) == self.marks
    }

    pub fn letters(&self) -> impl Iterator<Item = (u8, Mark)> {
        self.guess.bytes().into_iter().zip(self.marks)
    }

    fn neglect(&self, word: Letters) -> Option<Neglect> {
        for (place, (letter, mark)) in self.letters().enumerate() {
            if mark == Mark::InPlace && word.bytes()[place] != letter {
                return Some(Neglect::Place(place, letter));
            }
        }
        self.letters().find_map(|(letter, _)| {
            let found = self.letters().filter(|&(own, mark)| own == letter && mark != Mark::Absent);
            let copies = found.count();
            (word.count(letter) < copies).then_some(Neglect::Copies(copies, letter))
        })
    }
}

impl Mode {
    /// Why the word may not be the next guess.
    pub fn objection(self, clues: &[Clue], word: Letters) -> Option<Neglect> {
        match self {
            Self::Usual => None,
            Self::Strict => clues.iter().find_map(|clue| clue.neglect(word)),
        }
    }
}

/// The most that the clues tell of a letter. `None` if it has not been tried.
pub fn best_mark(clues: &[Clue], letter: u8) -> Option<Mark> {
    let marks = clues.iter().flat_map(Clue::letters);
    marks.filter(|&(own, _)| own == letter).map(|(_, mark)| mark).max()
}

/// For each place, the letter that is known to be there.
pub fn placed(clues: &[Clue]) -> [Option<u8>; LENGTH] {
    std::array::from_fn(|place| {
        let found = clues.iter().find(|clue| clue.marks[place] == Mark::InPlace);
        found.map(|clue| clue.guess.bytes()[place])
    })
}

/// The letters of which the most that is known is this, as in `A E T`.
pub fn letters_marked(clues: &[Clue], mark: Option<Mark>) -> String {
    let letters = (b'a'..=b'z').filter(|&letter| best_mark(clues, letter) == mark);
    letters.map(|letter| capital(letter).to_string()).collect::<Vec<_>>().join(" ")
}

/// As in `_ R A _ E`.
pub fn pattern(clues: &[Clue]) -> String {
    placed(clues).map(|letter| letter.map_or('_', capital).to_string()).join(" ")
}
