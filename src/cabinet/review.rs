//! What there is to learn from a finished game.

use super::annotation::Annotation;

#[derive(Clone, Debug, Default)]
pub struct Review {
    /// The whole review in a line.
    pub verdict: String,
    /// Each kind of moment, the most serious first, with how often it came up.
    pub kinds: Vec<(&'static str, usize)>,
    /// In the order in which they are best gone through.
    pub moments: Vec<ReviewMoment>,
    /// In a game for two, the first seat's chances from 0 to 1: at the start, and after each move of
    /// the log.
    pub balance: Vec<f64>,
}

#[derive(Clone, Debug)]
pub struct ReviewMoment {
    /// Its place in `Review::kinds`.
    pub kind: usize,
    /// How many moves of the log lead to the position.
    pub after_moves: usize,
    pub annotation: Annotation,
}
