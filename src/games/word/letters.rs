//! Five letters, and the marks that a guess gets.

use std::fmt;

use serde::{Deserialize, Serialize};

pub const LENGTH: usize = 5;

/// Each is a small letter of ASCII.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "[u8; LENGTH]")]
pub struct Letters([u8; LENGTH]);

/// A later one tells more about its letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Absent,
    Elsewhere,
    InPlace,
}

pub type Marks = [Mark; LENGTH];

impl Mark {
    pub fn sign(self) -> char {
        match self {
            Self::Absent => '-',
            Self::Elsewhere => '~',
            Self::InPlace => '=',
        }
    }
}

pub fn signs(marks: Marks) -> String {
    marks.into_iter().map(Mark::sign).collect()
}

/// As it is shown.
pub fn capital(letter: u8) -> char {
    letter.to_ascii_uppercase().into()
}

impl Letters {
    /// `None` unless there are five, and all are small letters.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let letters: [u8; LENGTH] = bytes.try_into().ok()?;
        letters.iter().all(u8::is_ascii_lowercase).then_some(Self(letters))
    }

    pub fn bytes(self) -> [u8; LENGTH] {
        self.0
    }

    pub fn count(self, letter: u8) -> usize {
        self.0.iter().filter(|&&own| own == letter).count()
    }

    pub fn lowercase(self) -> String {
        self.0.into_iter().map(char::from).collect()
    }

    /// What this guess is told. Each letter of the answer marks at most one of the guess.
    pub fn marks(self, answer: Self) -> Marks {
        let mut marks = [Mark::Absent; LENGTH];
        let mut unmatched = [0_u8; 26];
        for (place, mark) in marks.iter_mut().enumerate() {
            if self.0[place] == answer.0[place] {
                *mark = Mark::InPlace;
            } else {
                unmatched[usize::from(answer.0[place] - b'a')] += 1;
            }
        }
        for (mark, letter) in marks.iter_mut().zip(self.0) {
            let copies = &mut unmatched[usize::from(letter - b'a')];
            if *mark == Mark::Absent && *copies > 0 {
                *mark = Mark::Elsewhere;
                *copies -= 1;
            }
        }
        marks
    }
}

impl TryFrom<[u8; LENGTH]> for Letters {
    type Error = &'static str;

    fn try_from(bytes: [u8; LENGTH]) -> Result<Self, Self::Error> {
        Self::of(&bytes).ok_or("a word has only small letters")
    }
}

/// In capitals.
impl fmt::Display for Letters {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.lowercase().to_uppercase())
    }
}
