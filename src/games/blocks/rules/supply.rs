//! The pieces that are not in play: the bag, the previews and the hold.

use std::collections::VecDeque;

use super::shape::Shape;

pub const PREVIEWS: usize = 5;

#[derive(Clone, Debug)]
pub struct Supply {
    /// What this bag of seven has yet to give, in no order.
    pub bag: Vec<Shape>,
    pub next: VecDeque<Shape>,
    pub hold: Option<Shape>,
    /// How many have joined the previews.
    pub dealt: u32,
}

impl Supply {
    pub fn new() -> Self {
        Self { bag: Shape::ALL.into(), next: VecDeque::new(), hold: None, dealt: 0 }
    }

    pub fn is_short(&self) -> bool {
        self.next.len() < PREVIEWS
    }

    pub fn deal(&mut self, shape: Shape) {
        self.bag.retain(|&left| left != shape);
        if self.bag.is_empty() {
            self.bag.extend(Shape::ALL);
        }
        self.next.push_back(shape);
        self.dealt += 1;
    }

    /// How many have left the previews.
    pub fn taken(&self) -> u32 {
        self.dealt - self.next.len() as u32
    }

    /// Gives the piece to play instead.
    pub fn swap(&mut self, shape: Shape) -> Option<Shape> {
        self.hold.replace(shape).or_else(|| self.next.pop_front())
    }
}
