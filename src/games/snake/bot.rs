//! A snake that steers itself, for races and the lobby's demo.

use std::{cmp::Reverse, collections::HashSet};

use rand::{Rng, RngExt};

use super::rules::{Garden, Square, Turn};
use crate::{
    cabinet::{Bot, Strength},
    term::Direction,
};

/// By strength, the percentage of its steps that ignore the apple.
const DAYDREAMS: [u32; 6] = [72, 64, 52, 34, 0, 0];

/// Makes for the apple, but keeps out of pockets that are shorter than itself.
pub struct SnakeBot;

/// The free squares that can be reached from one, counted up to the snake's length.
fn room_from(garden: &Garden, start: Square) -> usize {
    let mut reached = HashSet::new();
    let mut edge = vec![start];
    while let Some(square) = edge.pop().filter(|_| reached.len() < garden.body.len()) {
        if garden.is_free(square) && reached.insert(square) {
            edge.extend(Direction::ALL.map(|way| square.beside(way)));
        }
    }
    reached.len()
}

impl Bot<Garden> for SnakeBot {
    fn choose(&self, garden: &Garden, strength: Strength, rng: &mut dyn Rng) -> Option<Turn> {
        let head = garden.body[0];
        let apple = garden.food?;
        let is_dreaming = rng.random_ratio(DAYDREAMS[usize::from(strength.number() - 1)], 100);
        let open = Direction::ALL.into_iter().filter(|&way| garden.is_free(head.beside(way)));
        let best = open.max_by_key(|&way| {
            let next = head.beside(way);
            let distance = if is_dreaming { 0 } else { next.distance(apple) };
            (room_from(garden, next), Reverse(distance), way == garden.course())
        })?;
        garden.can_steer(best).then_some(Turn::Steer(best))
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use rand::{SeedableRng, rngs::ChaCha8Rng};

    use super::*;
    use crate::cabinet::{Actor, Due, Rules};

    #[test]
    fn it_eats_thirty_apples() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut garden = Garden::default();
        while garden.score() < 30 {
            let turn = match garden.due(&mut rng) {
                Some(Due::Chance(food)) => food,
                _ => SnakeBot.choose(&garden, Strength::ALL[4], &mut rng).unwrap_or(Turn::Step),
            };
            garden.apply(Actor::PLAYER, Duration::ZERO, &turn).unwrap();
        }
    }
}
