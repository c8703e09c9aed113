//! The computer's play: one search, held back in six ways.

use cozy_chess::Move;
use rand::{Rng, RngExt, seq::IndexedRandom};

use super::{
    book,
    engine::{Horizon, Limits, Score, Search},
    line::Line,
};
use crate::cabinet::Strength;

/// How one strength plays. `cargo bench --bench chess` measures their ratings and their time.
struct Temperament {
    limits: Limits,
    /// The chance, at each move, that it does not look at what can be taken in answer.
    carelessness: f64,
    /// The most that is added at random to a move's score.
    whim: Score,
    /// How many plies of the book it knows.
    book_plies: usize,
}

const fn to_depth(depth: i32) -> Limits {
    Limits { depth, ..Limits::nodes(8_000) }
}

const CARELESS: Limits = Limits { horizon: Horizon::Blind, ..to_depth(1) };

const TEMPERAMENTS: [Temperament; 6] = [
    Temperament { limits: to_depth(1), carelessness: 0.6, whim: 260, book_plies: 2 },
    Temperament { limits: to_depth(1), carelessness: 0.2, whim: 130, book_plies: 4 },
    Temperament { limits: to_depth(2), carelessness: 0.07, whim: 80, book_plies: 6 },
    Temperament { limits: to_depth(3), carelessness: 0.02, whim: 45, book_plies: 8 },
    Temperament { limits: Limits::nodes(20_000), carelessness: 0.0, whim: 18, book_plies: 10 },
    Temperament { limits: Limits::nodes(750_000), carelessness: 0.0, whim: 0, book_plies: 10 },
];

/// `None` once the game is over.
pub fn choose_move(line: &Line, strength: Strength, rng: &mut dyn Rng) -> Option<Move> {
    if line.ending().is_some() {
        return None;
    }
    let temperament = TEMPERAMENTS.get(usize::from(strength.number()) - 1)?;
    if line.plies().len() < temperament.book_plies
        && let Some(&known) = book::known_moves(line.board()).choose(rng)
    {
        return Some(known);
    }
    let is_careless = rng.random_bool(temperament.carelessness);
    let mut search = Search::new(if is_careless { CARELESS } else { temperament.limits });
    let earlier = line.plies().iter().map(|ply| &ply.before);
    let choice = search.choose(line.board(), earlier, || rng.random_range(0..=temperament.whim))?;
    Some(choice.step)
}
