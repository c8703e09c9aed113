//! A viewer's walk through the review of a game that has ended.

use crate::{
    cabinet::{Deferred, Work},
    games::four::{
        review::{REVIEW_NODES, RackReview},
        rules::{Rack, RackMove},
    },
};

#[derive(Clone, Default)]
pub struct Walkthrough {
    review: Deferred<RackReview>,
    /// The index of the move that is looked at; `None` for the board as the game left it.
    stop: Option<usize>,
}

impl Walkthrough {
    /// The work that makes the review, unless that is done or under way.
    pub fn work(&mut self, rack: &Rack) -> Option<Work<RackMove>> {
        if rack.discs().is_empty() {
            return None;
        }
        self.review.work(rack, |rack| RackReview::of(rack, REVIEW_NODES))
    }

    /// `None` until it has been worked out.
    pub fn review(&self) -> Option<&RackReview> {
        self.review.get()
    }

    /// The index of the move that is looked at; `None` for the board as the game left it.
    pub fn stop(&self) -> Option<usize> {
        self.stop
    }

    /// Also lets a review that was dropped be asked for again.
    pub fn go_to(&mut self, stop: Option<usize>) {
        self.stop = stop;
        self.review.forget_failure();
    }

    pub fn step_back(&mut self, rack: &Rack) {
        let moves = rack.discs().len();
        if moves > 0 {
            self.go_to(Some(self.stop.unwrap_or(moves).saturating_sub(1)));
        }
    }

    /// After the last move comes the board as the game left it.
    pub fn step_on(&mut self, rack: &Rack) {
        self.go_to(self.stop.map(|index| index + 1).filter(|&next| next < rack.discs().len()));
    }

    /// A line on the move that is looked at, or else on the game.
    pub fn note(&self) -> Option<String> {
        let Some(review) = self.review() else {
            return self.review.is_working().then(|| "Reviewing the game...".into());
        };
        match self.stop {
            Some(index) => review.comment(index),
            None => Some(review.verdict()),
        }
    }
}
