//! The rules of Snake.

use std::{collections::VecDeque, time::Duration};

use rand::{Rng, RngExt, seq::IteratorRandom};
use serde::{Deserialize, Serialize};

use crate::{
    cabinet::{Actor, Due, Outcome, Refusal, Rules, Seat, Status, Summary},
    sound::Cue,
    term::Direction,
};

pub const WIDTH: u8 = 28;
pub const HEIGHT: u8 = 16;
pub const RACE_APPLES: u32 = 25;
const FIRST_LENGTH: u8 = 3;
const QUEUED_TURNS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Square {
    pub x: u8,
    pub y: u8,
}

impl Square {
    fn all() -> impl Iterator<Item = Self> {
        (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| Self { x, y }))
    }

    /// In steps.
    pub fn distance(self, other: Self) -> u8 {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }

    /// The way to a square that touches this one.
    pub fn way_to(self, other: Self) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&way| self.beside(way) == other)
    }

    fn is_inside(self) -> bool {
        self.x < WIDTH && self.y < HEIGHT
    }

    pub fn beside(self, direction: Direction) -> Self {
        let (dx, dy) = direction.offset();
        Self { x: self.x.wrapping_add_signed(dx as i8), y: self.y.wrapping_add_signed(dy as i8) }
    }
}

/// Stored in saves and replays: add variants at the end only.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Turn {
    Steer(Direction),
    Step,
    Food(Square),
}

/// One game of Snake.
#[derive(Clone, Debug)]
pub struct Garden {
    /// The head first.
    pub body: VecDeque<Square>,
    pub food: Option<Square>,
    /// Of the last step, or of the one that crashed.
    pub heading: Direction,
    turns: VecDeque<Direction>,
    pub status: Status,
    pub steers: u32,
    /// The apples that win a race.
    pub goal: Option<u32>,
}

impl Default for Garden {
    fn default() -> Self {
        let body =
            (0..FIRST_LENGTH).map(|behind| Square { x: 7 - behind, y: HEIGHT / 2 }).collect();
        let heading = Direction::Right;
        let turns = VecDeque::new();
        Self { body, food: None, heading, turns, status: Status::Ready, steers: 0, goal: None }
    }
}

impl Rules for Garden {
    type Move = Turn;

    fn made_by(turn: &Turn) -> Option<Actor> {
        match turn {
            Turn::Steer(_) => None,
            Turn::Step => Some(Actor::Timer),
            Turn::Food(_) => Some(Actor::Chance),
        }
    }

    fn apply(&mut self, _by: Actor, _at: Duration, turn: &Turn) -> Result<Option<Cue>, Refusal> {
        let score = self.score();
        self.take(*turn)?;
        Ok((self.score() > score).then_some(Cue::Score))
    }

    fn due(&self, rng: &mut dyn Rng) -> Option<Due<Turn>> {
        if let Some(food) = self.chance(rng) {
            return Some(Due::Chance(food));
        }
        (self.status == Status::Playing).then(|| Due::Timer(self.pace(), Turn::Step))
    }

    fn status(&self) -> Status {
        self.status
    }

    fn summary(&self, _seat: Seat, time: Duration) -> Summary {
        Summary { score: Some(self.score()), ..Summary::new(self.status, time, self.steers) }
    }

    fn progress(&self) -> Option<f64> {
        self.goal.map(|goal| f64::from(self.score()) / f64::from(goal))
    }
}

impl Garden {
    pub fn for_race() -> Self {
        Self { goal: Some(RACE_APPLES), ..Self::default() }
    }

    fn take(&mut self, turn: Turn) -> Result<(), Refusal> {
        match turn {
            Turn::Steer(direction) if self.can_steer(direction) => self.steer(direction),
            Turn::Step if self.status == Status::Playing => self.step(),
            Turn::Food(square) if self.wants_food() && self.is_free(square) => {
                self.food = Some(square)
            }
            _ => return Err(Refusal::new("The snake cannot do that now.")),
        }
        Ok(())
    }

    pub fn score(&self) -> u32 {
        self.body.len() as u32 - u32::from(FIRST_LENGTH)
    }

    pub fn has_crashed(&self) -> bool {
        self.status == Status::Over(Outcome::Lost)
    }

    /// From seven steps a second up to about seventeen.
    pub fn pace(&self) -> Duration {
        Duration::from_millis(60 + 80 * 25 / (25 + u64::from(self.score())))
    }

    /// Where the snake will be heading once its queued turns are made.
    pub fn course(&self) -> Direction {
        self.turns.back().copied().unwrap_or(self.heading)
    }

    fn is_turn(&self, direction: Direction) -> bool {
        direction != self.course() && direction != self.course().opposite()
    }

    /// Any direction starts the game.
    pub fn can_steer(&self, direction: Direction) -> bool {
        self.status == Status::Ready
            || self.status == Status::Playing
                && self.is_turn(direction)
                && self.turns.len() < QUEUED_TURNS
    }

    fn chance(&self, rng: &mut dyn Rng) -> Option<Turn> {
        if !self.wants_food() {
            return None;
        }
        let mut free = Square::all().filter(|&square| self.is_free(square));
        if self.goal.is_none() {
            return free.choose(rng).map(Turn::Food);
        }
        // Racers' bodies differ, and yet each gets the same apple, or the next square that is free.
        let drawn = Square { x: rng.random_range(0..WIDTH), y: rng.random_range(0..HEIGHT) };
        let from_drawn = Square::all().skip_while(|&square| square != drawn);
        let mut onwards = from_drawn.filter(|&square| self.is_free(square));
        onwards.next().or_else(|| free.next()).map(Turn::Food)
    }

    fn wants_food(&self) -> bool {
        self.food.is_none() && !self.status.is_over()
    }

    pub fn is_free(&self, square: Square) -> bool {
        square.is_inside() && !self.body.contains(&square)
    }

    fn steer(&mut self, direction: Direction) {
        if self.is_turn(direction) {
            self.turns.push_back(direction);
        }
        self.status = Status::Playing;
        self.steers += 1;
    }

    fn step(&mut self) {
        self.heading = self.turns.pop_front().unwrap_or(self.heading);
        let head = self.body[0].beside(self.heading);
        // The tail moves out of the way in the same step.
        if !self.is_free(head) && self.body.back() != Some(&head) {
            self.status = Status::Over(Outcome::Lost);
            return;
        }
        self.body.push_front(head);
        if self.food.take_if(|food| *food == head).is_none() {
            self.body.pop_back();
        }
        let is_full = self.body.len() == usize::from(WIDTH) * usize::from(HEIGHT);
        if is_full || self.goal == Some(self.score()) {
            self.status = Status::Over(Outcome::Won);
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::ChaCha8Rng};

    use super::{Direction::*, *};

    #[test]
    fn two_quick_turns_are_queued_and_none_reverses() {
        let mut garden = Garden::default();
        assert!(garden.take(Turn::Step).is_err());
        garden.take(Turn::Steer(Left)).unwrap();
        garden.take(Turn::Step).unwrap();
        assert_eq!(garden.body[0], Square { x: 8, y: 8 });
        let accepted =
            [Left, Up, Down, Left, Down].map(|way| garden.take(Turn::Steer(way)).is_ok());
        assert_eq!(accepted, [false, true, false, true, false]);
        for _ in 0..2 {
            garden.take(Turn::Step).unwrap();
        }
        assert_eq!((garden.body[0], garden.status), (Square { x: 7, y: 7 }, Status::Playing));
    }

    #[test]
    fn racers_get_the_same_apple_wherever_they_are() {
        let mut moved = Garden::for_race();
        for turn in [Turn::Steer(Up), Turn::Step, Turn::Step, Turn::Step] {
            moved.take(turn).unwrap();
        }
        let apple =
            |garden: &Garden, seed| match garden.chance(&mut ChaCha8Rng::seed_from_u64(seed)) {
                Some(Turn::Food(square)) if garden.is_free(square) => square,
                other => panic!("{other:?}"),
            };
        let is_same = |&seed: &u64| apple(&moved, seed) == apple(&Garden::for_race(), seed);
        assert!((0..1000).filter(is_same).count() > 970);
    }

    #[test]
    fn a_wall_ends_the_game() {
        let mut garden = Garden::default();
        garden.take(Turn::Steer(Up)).unwrap();
        assert_eq!((0..).take_while(|_| garden.take(Turn::Step).is_ok()).count(), 9);
        assert_eq!(garden.status, Status::Over(Outcome::Lost));
    }

    #[test]
    fn a_tour_of_every_square_fills_the_field_and_wins() {
        let mut garden = Garden::default();
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let slowest = garden.pace();
        while !garden.status.is_over() {
            if let Some(food) = garden.chance(&mut rng) {
                garden.take(food).unwrap();
                assert!(!garden.body.contains(&garden.food.unwrap()));
            }
            // Along the rows and back, keeping the first column free for the way up.
            let way = match (garden.body[0].x, garden.body[0].y) {
                (0, 1..) => Up,
                (x, y) if y % 2 == 0 => {
                    if x == WIDTH - 1 {
                        Down
                    } else {
                        Right
                    }
                }
                (1, y) if y < HEIGHT - 1 => Down,
                _ => Left,
            };
            garden.take(Turn::Steer(way)).ok();
            garden.take(Turn::Step).unwrap();
        }
        assert_eq!((garden.status, garden.score()), (Status::Over(Outcome::Won), 445));
        assert!(garden.pace() < slowest / 2);
    }
}
