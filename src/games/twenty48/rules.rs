//! The rules of 2048.

use std::time::Duration;

use rand::{
    Rng, RngExt,
    seq::{IteratorRandom, SliceRandom},
};
use serde::{Deserialize, Serialize};

use crate::{
    cabinet::{Actor, Due, Outcome, Refusal, Rules, Seat, Status, Summary},
    sound::Cue,
    term::Direction,
};

/// In tiles.
pub const SIDE: usize = 4;
pub const GOAL: u32 = 2048;
pub const RACE_TILE: u32 = 512;

/// Stored in saves and replays: add variants at the end only.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Turn {
    Slide(Direction),
    Tile { place: u8, is_four: bool },
}

/// A tile's way in the last slide.
#[derive(Clone, Copy, Debug)]
pub struct Travel {
    pub from: usize,
    pub to: usize,
    pub value: u32,
}

/// One game of 2048.
#[derive(Clone, Debug)]
pub struct Tray {
    /// In reading order; zero is empty.
    pub tiles: [u32; SIDE * SIDE],
    pub score: u32,
    pub slides: u32,
    pub travels: Vec<Travel>,
    /// The tile that wins a race, and ends it.
    pub finish: Option<u32>,
    tiles_due: u8,
}

impl Default for Tray {
    fn default() -> Self {
        Self {
            tiles: [0; SIDE * SIDE],
            score: 0,
            slides: 0,
            travels: Vec::new(),
            finish: None,
            tiles_due: 2,
        }
    }
}

impl Rules for Tray {
    type Move = Turn;

    fn made_by(turn: &Turn) -> Option<Actor> {
        matches!(turn, Turn::Tile { .. }).then_some(Actor::Chance)
    }

    fn apply(&mut self, _by: Actor, _at: Duration, turn: &Turn) -> Result<Option<Cue>, Refusal> {
        let score = self.score;
        let largest = self.largest();
        self.take(*turn)?;
        Ok(match turn {
            Turn::Tile { .. } => None,
            _ if largest < GOAL && self.largest() == GOAL => Some(Cue::Win),
            _ if self.score > score => Some(Cue::Score),
            _ => Some(Cue::Open),
        })
    }

    fn due(&self, rng: &mut dyn Rng) -> Option<Due<Turn>> {
        self.chance(rng).map(Due::Chance)
    }

    fn status(&self) -> Status {
        let is_stuck =
            !self.tiles.contains(&0) && Direction::ALL.iter().all(|&way| self.slid(way).is_none());
        if self.has_finished() {
            Status::Over(Outcome::Won)
        } else if is_stuck {
            Status::Over(if self.largest() >= GOAL { Outcome::Won } else { Outcome::Lost })
        } else if self.slides == 0 {
            Status::Ready
        } else {
            Status::Playing
        }
    }

    fn summary(&self, _seat: Seat, time: Duration) -> Summary {
        let figures = [("tile".into(), self.largest().into())].into();
        Summary {
            score: Some(self.score),
            figures,
            ..Summary::new(self.status(), time, self.slides)
        }
    }

    fn progress(&self) -> Option<f64> {
        Some(match self.finish {
            Some(_) if self.has_finished() => 1.0,
            // By the score at which that tile usually comes, so that every merge counts.
            Some(tile) => (f64::from(self.score) / f64::from(tile * tile.ilog2())).min(0.99),
            None => f64::from(self.largest().max(1).ilog2()) / f64::from(GOAL.ilog2()),
        })
    }
}

impl Tray {
    pub fn for_race() -> Self {
        Self { finish: Some(RACE_TILE), ..Self::default() }
    }

    pub fn has_finished(&self) -> bool {
        self.finish.is_some_and(|tile| self.largest() >= tile)
    }

    pub fn take(&mut self, turn: Turn) -> Result<(), Refusal> {
        match turn {
            Turn::Slide(direction) => {
                *self = self.slid(direction).ok_or(Refusal::new("Nothing can move that way."))?;
            }
            Turn::Tile { place, is_four } => {
                let free = self.tiles.get_mut(usize::from(place)).filter(|tile| **tile == 0);
                let tile = free
                    .filter(|_| self.tiles_due > 0)
                    .ok_or(Refusal::new("No tile is due there."))?;
                *tile = if is_four { 4 } else { 2 };
                self.tiles_due -= 1;
            }
        }
        Ok(())
    }

    fn chance(&self, rng: &mut dyn Rng) -> Option<Turn> {
        if self.finish.is_some() {
            return self.chance_in_race(rng);
        }
        let free = (0..).zip(self.tiles).filter(|&(_, tile)| tile == 0 && self.tiles_due > 0);
        let (place, _) = free.choose(rng)?;
        Some(Turn::Tile { place, is_four: rng.random_ratio(1, 10) })
    }

    /// Racers' trays differ, and yet each gets the same value, in the first free place of one order.
    fn chance_in_race(&self, rng: &mut dyn Rng) -> Option<Turn> {
        if self.tiles_due == 0 || self.has_finished() {
            return None;
        }
        let is_four = rng.random_ratio(1, 10);
        let mut places: [u8; SIDE * SIDE] = std::array::from_fn(|place| place as u8);
        places.shuffle(rng);
        let place = places.into_iter().find(|&place| self.tiles[usize::from(place)] == 0)?;
        Some(Turn::Tile { place, is_four })
    }

    pub fn largest(&self) -> u32 {
        self.tiles.into_iter().max().unwrap_or(0)
    }

    /// `None` if nothing would change.
    pub fn slid(&self, direction: Direction) -> Option<Self> {
        let mut next = Self {
            score: self.score,
            slides: self.slides + 1,
            finish: self.finish,
            tiles_due: 1,
            ..Self::default()
        };
        for line in 0..SIDE {
            // Counted from the side that the tiles slide to.
            let place = |step: usize| match direction {
                Direction::Left => line * SIDE + step,
                Direction::Right => line * SIDE + SIDE - 1 - step,
                Direction::Up => step * SIDE + line,
                Direction::Down => (SIDE - 1 - step) * SIDE + line,
            };
            let mut filled = 0;
            let mut unmerged = None;
            for from in (0..SIDE).map(place).filter(|&from| self.tiles[from] != 0) {
                let value = self.tiles[from];
                if unmerged.replace(value) == Some(value) {
                    unmerged = None;
                    next.score += 2 * value;
                } else {
                    filled += 1;
                }
                let to = place(filled - 1);
                next.tiles[to] += value;
                next.travels.push(Travel { from, to, value });
            }
        }
        (self.tiles_due == 0 && next.tiles != self.tiles).then_some(next)
    }
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::ChaCha8Rng};

    use super::*;

    fn tray(first_tiles: &[u32]) -> Tray {
        let mut tray = Tray { tiles_due: 0, slides: 1, ..Tray::default() };
        tray.tiles[..first_tiles.len()].copy_from_slice(first_tiles);
        tray
    }

    #[test]
    fn a_tile_merges_once_a_move_from_the_far_side() {
        let cases = [
            ([2, 2, 2, 2], Direction::Left, [4, 4, 0, 0], 8),
            ([2, 2, 4, 8], Direction::Left, [4, 4, 8, 0], 4),
            ([2, 2, 0, 2], Direction::Right, [0, 0, 2, 4], 4),
        ];
        for (row, direction, expected, score) in cases {
            let slid = tray(&row).slid(direction).unwrap();
            assert_eq!((&slid.tiles[..SIDE], slid.score), (&expected[..], score));
        }
    }

    #[test]
    fn a_tile_comes_only_after_a_change_and_is_a_four_one_time_in_ten() {
        let mut tray = tray(&[2, 4]);
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        assert!(tray.take(Turn::Slide(Direction::Left)).is_err());
        assert!(tray.chance(&mut rng).is_none());
        tray.take(Turn::Slide(Direction::Down)).unwrap();
        let is_four =
            |_: &u32| matches!(tray.chance(&mut rng), Some(Turn::Tile { is_four: true, .. }));
        assert!((900..1100).contains(&(0..10_000).filter(is_four).count()));
    }

    #[test]
    fn a_race_ends_at_512_and_deals_the_same_values_to_different_trays() {
        let racing = |tiles: &[u32]| Tray { finish: Some(RACE_TILE), ..tray(tiles) };
        let won = racing(&[256, 256]).slid(Direction::Left).unwrap();
        assert_eq!((won.status(), won.progress()), (Status::Over(Outcome::Won), Some(1.0)));
        assert!(won.chance(&mut ChaCha8Rng::seed_from_u64(1)).is_none());

        let trays =
            [&[2, 4][..], &[2, 4, 8, 16, 32]].map(|tiles| racing(tiles).slid(Direction::Down));
        for seed in 0..200 {
            let [one, other] = trays.clone().map(|tray| {
                let tile = tray.unwrap().chance(&mut ChaCha8Rng::seed_from_u64(seed));
                matches!(tile, Some(Turn::Tile { is_four: true, .. }))
            });
            assert_eq!(one, other);
        }
    }

    #[test]
    fn play_goes_on_past_2048_until_nothing_moves() {
        assert_eq!(tray(&[2048, 2]).status(), Status::Playing);
        let mut stuck = [2, 4, 2, 4, 4, 2, 4, 2].repeat(2);
        assert_eq!(tray(&stuck).status(), Status::Over(Outcome::Lost));
        stuck[0] = 2048;
        assert_eq!(tray(&stuck).status(), Status::Over(Outcome::Won));
    }
}
