//! Boards for tests.

use proptest::prelude::*;
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

use super::{
    rules::{Cell, Layout, Preset, Round, Setup, Shape, Turn},
    solver::Position,
};

pub fn layout(rows: &str) -> Layout {
    super::files::read(rows.as_bytes()).unwrap().layout
}

/// A game on a known board.
pub fn round(preset: &'static Preset, rows: &str) -> Round {
    let layout = layout(rows);
    let mut round = Round::new(Setup { shape: layout.shape(), ..Setup::new(preset, false) });
    round.take(&Turn::Give { mines: layout.to_bits(), start: Cell(0) }).unwrap();
    round
}

pub fn shapes(longest_side: u32) -> impl Strategy<Value = Shape> {
    (2..=longest_side, 2..=longest_side, 0.0..1.0f64).prop_map(|(width, height, share)| {
        let mines = 1 + (share.powi(2) * f64::from(width * height - 1)) as u32;
        Shape::new(width, height, mines).unwrap()
    })
}

/// Some safe cells open, and at most 14 cells hidden.
pub fn positions() -> impl Strategy<Value = Position> {
    let position = |(shape, seed): (Shape, u64)| {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let layout = Layout::random(shape, Cell(0), &mut rng);
        let number = |cell| layout.number(cell).filter(|_| rng.random_bool(0.55));
        Position { shape, numbers: shape.grid.cells().map(number).collect() }
    };
    (shapes(6), any::<u64>()).prop_map(position).prop_filter("small enough", |position| {
        position.numbers.iter().filter(|number| number.is_none()).count() <= 14
    })
}
