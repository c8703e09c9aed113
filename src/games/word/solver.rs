//! Choosing a guess: the one that splits the answers that are left into the most groups.

use std::cmp::Reverse;

use super::{
    candidates::{Candidates, PATTERNS},
    clues::{Clue, Mode},
    letters::Letters,
    lists::{ANSWERS, GUESSES},
};

/// What `best_among` gives with no clue. It is the costliest search, so it is a constant, which a
/// test checks.
const FIRST_GUESS: &str = "crate";
/// With more answers left than this, rare words are not tried as guesses.
const FEW_ANSWERS: usize = 16;
/// With more than this, only those that are left are tried. The two bound a choice at about 400,000 markings.
const MANY_ANSWERS: usize = 200;

/// How a guess divides the answers that are left, by the marks that it would get.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Split {
    pub guess: Letters,
    pub groups: usize,
    pub largest: usize,
    pub could_win: bool,
}

impl Split {
    pub fn of(guess: Letters, answers: &[Letters]) -> Self {
        Self::among(guess, &Candidates::new(answers))
    }

    fn among(guess: Letters, candidates: &Candidates) -> Self {
        let mut sizes = [0_u16; PATTERNS];
        let mut groups = 0;
        let mut largest = 0;
        candidates.for_each_pattern(guess, |pattern| {
            let size = &mut sizes[pattern];
            groups += usize::from(*size == 0);
            *size += 1;
            largest = largest.max(*size);
        });
        Self { guess, groups, largest: largest.into(), could_win: sizes[PATTERNS - 1] > 0 }
    }

    /// A guess that could be the answer may win at once, which counts as one more group.
    pub fn worth(self) -> impl Ord {
        (self.groups + usize::from(self.could_win), Reverse(self.largest), self.could_win)
    }
}

/// The answers that fit all the clues.
pub fn answers_left(clues: &[Clue]) -> Vec<Letters> {
    ANSWERS.iter().copied().filter(|&word| clues.iter().all(|clue| clue.fits(word))).collect()
}

/// Of equals, the first.
pub fn best_among(guesses: impl Iterator<Item = Letters>, answers: &[Letters]) -> Option<Split> {
    let candidates = Candidates::new(answers);
    guesses.map(|guess| Split::among(guess, &candidates)).min_by_key(|split| Reverse(split.worth()))
}

/// `answers` are those that the clues leave. `None` if there are none.
pub fn best_guess(mode: Mode, clues: &[Clue], answers: &[Letters]) -> Option<Split> {
    if clues.is_empty() {
        return Some(Split::of(Letters::of(FIRST_GUESS.as_bytes())?, answers));
    }
    let own = best_among(answers.iter().copied(), answers)?;
    if own.groups == answers.len() || answers.len() > MANY_ANSWERS {
        return Some(own);
    }
    // Familiar words come first, so that a rare one is chosen only if it is better.
    let rare: &[Letters] = if answers.len() <= FEW_ANSWERS { &GUESSES } else { &[] };
    let guesses = ANSWERS.iter().chain(rare).copied();
    best_among(guesses.filter(|&guess| mode.objection(clues, guess).is_none()), answers)
}

/// The solver's guesses, up to the answer.
pub fn solve(mode: Mode, answer: Letters) -> Vec<Letters> {
    let mut clues: Vec<Clue> = Vec::new();
    while !clues.last().is_some_and(Clue::is_solved) {
        let best = best_guess(mode, &clues, &answers_left(&clues));
        clues.push(Clue::of(best.map_or(answer, |split| split.guess), answer));
    }
    clues.into_iter().map(|clue| clue.guess).collect()
}
