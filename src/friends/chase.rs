//! A dare that is being answered.

use std::cmp::Ordering;

use super::{dare::Dare, note::Contest};
use crate::referee::{Finished, Ghost};

pub struct Chase {
    pub dare: Dare,
    pub ghost: Ghost,
}

impl Chase {
    /// Said when the game opens.
    pub fn briefing(&self) -> String {
        let Dare { from, measure, result, .. } = &self.dare;
        format!("Beat {}'s {}. You have one try.", from.name, measure.show(*result))
    }

    /// `Greater` if the answer is the better.
    pub fn verdict(&self, answer: &Finished) -> Ordering {
        let Dare { level, measure, result, .. } = self.dare.clone();
        let theirs = Dare::result_of_answer(answer);
        Contest { level, measure, yours: result, theirs }.verdict().reverse()
    }

    pub fn verdict_in_words(&self, answer: &Finished) -> String {
        let name = &self.dare.from.name;
        let target = self.dare.measure.show(self.dare.result);
        match self.verdict(answer) {
            Ordering::Greater => format!("You beat {name}'s {target}! They will hear of it."),
            Ordering::Equal => format!("You matched {name}'s {target} exactly."),
            Ordering::Less if answer.marks.hinted => {
                format!("With a hint, {name}'s {target} stands.")
            }
            Ordering::Less => format!("{name}'s {target} stands."),
        }
    }
}
