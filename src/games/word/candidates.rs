//! The answers that are left, laid out so that a guess is marked against many at once.

use std::array;

use super::letters::{LENGTH, Letters, Mark};

/// The loops over this many have no branches, so the compiler can vectorise them.
const AT_ONCE: usize = 16;
/// How many different marks a guess can get.
pub const PATTERNS: usize = 3_usize.pow(LENGTH as u32);

/// A byte for each of several answers.
type PerAnswer = [u8; AT_ONCE];

pub struct Candidates {
    /// Each has the first letters of its answers, then the second letters, and so on.
    blocks: Vec<[PerAnswer; LENGTH]>,
    count: usize,
}

impl Candidates {
    pub fn new(answers: &[Letters]) -> Self {
        let block = |words: &[Letters]| {
            let letter = |place: usize, index| {
                words.get(index).map_or(0, |word: &Letters| word.bytes()[place])
            };
            array::from_fn(|place| array::from_fn(|index| letter(place, index)))
        };
        Self { blocks: answers.chunks(AT_ONCE).map(block).collect(), count: answers.len() }
    }

    /// Gives the marks that each answer would give the guess, as the digits of a number in base 3.
    pub fn for_each_pattern(&self, guess: Letters, mut each: impl FnMut(usize)) {
        let mut left = self.count;
        for block in &self.blocks {
            let count = left.min(AT_ONCE);
            for &pattern in &patterns(guess.bytes(), block)[..count] {
                each(pattern.into());
            }
            left -= count;
        }
    }
}

/// The rule of `Letters::marks`, which a test holds this to.
fn patterns(guess: [u8; LENGTH], answers: &[PerAnswer; LENGTH]) -> PerAnswer {
    const USED: u8 = 0;
    let mut unmatched = *answers;
    for (letters, guessed) in unmatched.iter_mut().zip(guess) {
        for letter in letters {
            *letter = if *letter == guessed { USED } else { *letter };
        }
    }
    let mut patterns = [0; AT_ONCE];
    for (place, guessed) in guess.into_iter().enumerate() {
        let mut copies = [0; AT_ONCE];
        for letters in &unmatched {
            for index in 0..AT_ONCE {
                copies[index] += u8::from(letters[index] == guessed);
            }
        }
        // The same letter earlier in the guess has the first claim, unless it is in place.
        let mut claims = [0; AT_ONCE];
        for earlier in (0..place).filter(|&earlier| guess[earlier] == guessed) {
            for index in 0..AT_ONCE {
                claims[index] += u8::from(answers[earlier][index] != guessed);
            }
        }
        for index in 0..AT_ONCE {
            let is_in_place = answers[place][index] == guessed;
            let misplaced =
                if copies[index] > claims[index] { Mark::Elsewhere } else { Mark::Absent };
            let mark = if is_in_place { Mark::InPlace } else { misplaced };
            patterns[index] = 3 * patterns[index] + mark as u8;
        }
    }
    patterns
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(500))]

        #[test]
        fn many_answers_give_the_marks_that_each_gives_alone(
            guess in "[abcz]{5}",
            answers in prop::collection::vec("[abcz]{5}", 0..40),
        ) {
            let word = |text: &String| Letters::of(text.as_bytes()).unwrap();
            let guess = word(&guess);
            let answers: Vec<Letters> = answers.iter().map(word).collect();
            let pattern = |&answer| guess.marks(answer).iter().fold(0, |sum, &mark| 3 * sum + mark as usize);
            let mut found = Vec::new();
            Candidates::new(&answers).for_each_pattern(guess, |pattern| found.push(pattern));
            prop_assert_eq!(found, answers.iter().map(pattern).collect::<Vec<_>>());
        }
    }
}
