//! What there is to say of each guess: before it as a hint, and after the game.

use super::{
    clues::{self, Clue, Mode},
    letters::{Letters, Mark, capital},
    solver::{self, Split},
};
use crate::{cabinet::Annotation, ui::format};

/// One guess, beside the solver's choice in its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub own: Split,
    /// How many answers fitted before it, and after it.
    pub before: usize,
    pub after: usize,
    /// The player's own, if the solver finds none better.
    pub best: Split,
    /// How many answers that would have left.
    pub best_after: usize,
}

pub fn analyse(mode: Mode, clues: &[Clue], answer: Letters) -> Vec<Verdict> {
    let verdict = |(turn, clue): (usize, &Clue)| {
        let answers = solver::answers_left(&clues[..turn]);
        let left_by = |guess| {
            let clue = Clue::of(guess, answer);
            answers.iter().filter(|&&word| clue.fits(word) && word != guess).count()
        };
        let own = Split::of(clue.guess, &answers);
        let best = solver::best_guess(mode, &clues[..turn], &answers);
        let best = best.filter(|best| best.worth() > own.worth()).unwrap_or(own);
        Verdict {
            own,
            before: answers.len(),
            after: left_by(own.guess),
            best,
            best_after: left_by(best.guess),
        }
    };
    clues.iter().enumerate().map(verdict).collect()
}

impl Verdict {
    pub fn is_best(&self) -> bool {
        self.best == self.own
    }

    pub fn sentence(&self) -> String {
        let before = format::count(self.before as u32);
        let own = match self.after {
            0 => format!("{} was right, out of {before}.", self.own.guess),
            after => format!("{} left {after} of {before}.", self.own.guess),
        };
        match self.best_after {
            _ if self.is_best() => format!("{own} The solver has no better guess."),
            0 => format!("{own} The solver's {} would have won.", self.best.guess),
            after => format!("{own} The solver's {} would have left {after}.", self.best.guess),
        }
    }
}

/// What is known, then which letters are worth asking about, and then a guess.
pub fn hint(mode: Mode, clues: &[Clue]) -> Option<(Vec<Annotation>, Letters)> {
    let answers = solver::answers_left(clues);
    let best = solver::best_guess(mode, clues, &answers)?;
    let guess = best.guess;
    let mut pages = vec![what_is_known(clues, answers.len())];
    if answers.len() == 1 {
        pages.push(format!("It is {guess}."));
    } else {
        pages.extend(telling_letters(clues, &answers));
        pages.push(match (best.largest, best.could_win) {
            (1, true) => format!("Try {guess}: it may be right, and if not its marks settle it."),
            (1, false) => format!("Try {guess}: it cannot be right, but its marks settle it."),
            (largest, _) => format!(
                "Try {guess}: it splits them into {} groups, of {largest} at most.",
                best.groups
            ),
        });
    }
    Some((pages.into_iter().map(Annotation::new).collect(), guess))
}

fn what_is_known(clues: &[Clue], answers: usize) -> String {
    let count = format::count(answers as u32);
    if clues.is_empty() {
        return format!("It could be any of {count} words, so test common letters first.");
    }
    let subject =
        if answers == 1 { "Only one answer fits".into() } else { format!("{count} answers fit") };
    let unplaced = clues::letters_marked(clues, Some(Mark::Elsewhere));
    let with =
        if unplaced.is_empty() { String::new() } else { format!(", with {unplaced} somewhere") };
    format!("{subject} {}{with}.", clues::pattern(clues))
}

/// The untried letters that come nearest to halving the answers.
fn telling_letters(clues: &[Clue], answers: &[Letters]) -> Option<String> {
    let untried = (b'a'..=b'z').filter(|&letter| clues::best_mark(clues, letter).is_none());
    let holders = |letter: u8| answers.iter().filter(|word| word.count(letter) > 0).count();
    let mut counts: Vec<(u8, usize)> = untried.map(|letter| (letter, holders(letter))).collect();
    counts.retain(|&(_, count)| 0 < count && count < answers.len());
    counts.sort_by_key(|&(_, count)| (2 * count).abs_diff(answers.len()));
    let parts: Vec<String> = counts
        .iter()
        .take(3)
        .map(|&(letter, count)| format!("{} in {count}", capital(letter)))
        .collect();
    (!parts.is_empty()).then(|| format!("Test letters that divide them: {}.", parts.join(", ")))
}
