//! Playing a game in a test, with a clock of the test's own.

use std::time::Duration;

use rand::{SeedableRng, rngs::ChaCha8Rng};

use super::{
    control::Control,
    falling::{Falling, row_time},
    field::HEIGHT,
    mode::Mode,
    piece::Piece,
    run::Run,
    shape::Shape,
    step::Step,
    well::{Tile, Well},
};
use crate::cabinet::{Actor, Due, Rules};

pub struct Bench {
    pub run: Run,
    pub now: Duration,
    pub log: Vec<(Duration, Step)>,
    pub rng: ChaCha8Rng,
}

impl Bench {
    pub fn new(mode: Mode, seed: u64) -> Self {
        let rng = ChaCha8Rng::seed_from_u64(seed);
        let mut bench = Self { run: Run::new(mode), now: Duration::ZERO, log: Vec::new(), rng };
        bench.let_chance_move();
        bench
    }

    /// A battle on a drawn stack, whose top row comes first, with this piece in play.
    pub fn with(rows: &[&str], shape: Shape) -> Self {
        let mut bench = Self::new(Mode::Battle, 0);
        bench.draw(rows, shape);
        bench
    }

    pub fn draw(&mut self, rows: &[&str], shape: Shape) {
        let mut well = Well::EMPTY;
        for (y, row) in (0..HEIGHT).zip(rows.iter().rev()) {
            for (x, _) in row.match_indices('#') {
                well.field.rows[y] |= 1 << x;
                well.tiles[y][x] = Tile::Garbage;
            }
        }
        let piece = Piece::entering(shape, &well.field).unwrap();
        self.run.falling = Some(Falling::new(piece, &well.field, row_time(1), self.now));
        self.run.well = well;
    }

    fn let_chance_move(&mut self) {
        if let Some(Due::Chance(step)) = self.run.due(&mut self.rng) {
            self.play(step);
        }
    }

    pub fn play(&mut self, step: Step) {
        let by = Run::made_by(&step).unwrap_or(Actor::PLAYER);
        self.run.apply(by, self.now, &step).unwrap();
        self.log.push((self.now, step));
        self.let_chance_move();
    }

    pub fn tap(&mut self, controls: &[Control]) {
        for &control in controls {
            self.play(Step::Tap(control));
        }
    }

    pub fn next_tick(&mut self) -> Option<Duration> {
        match self.run.due(&mut self.rng)? {
            Due::At(time, _) => Some(time),
            _ => None,
        }
    }

    pub fn wait_until(&mut self, end: Duration) {
        while let Some(time) = self.next_tick().filter(|&time| time <= end) {
            self.now = self.now.max(time);
            self.play(Step::Tick);
        }
        self.now = self.now.max(end);
    }

    pub fn wait(&mut self, millis: u64) {
        self.wait_until(self.now + Duration::from_millis(millis));
    }

    pub fn piece(&self) -> Piece {
        self.run.falling.unwrap().piece
    }
}
