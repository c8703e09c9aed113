//! Laying the mines: around a player's first cell, or from a seed for a board that is shared.

use rand::{SeedableRng, rngs::ChaCha8Rng};

use super::{
    rules::{Cell, Field, Layout, Occasion, Round, Setup, Turn},
    solver::{self, Position},
};
use crate::cabinet::{Move, Opening, Refusal, Seed, Work};

/// The deal that has to stand in for this turn, if it opens the first cell.
pub fn before(round: &Round, turn: &Turn) -> Result<Option<Work<Turn>>, Refusal> {
    let setup = round.setup;
    let first = match *turn {
        Turn::Open(cell) if !round.field.is_laid() => cell,
        _ => return Ok(None),
    };
    round.field.check_open(first)?;
    Ok(Some(Box::new(move || {
        let layout = solver::deal(setup, first, &mut rand::rng()).ok_or(Refusal::new(
            "No board without a guess was found. Try fewer mines, or allow guessing.",
        ))?;
        Ok(Some(Turn::Deal { mines: layout.to_bits(), first }))
    })))
}

/// The same board for the same seed, with its start in the middle.
pub fn shared(setup: Setup, seed: Seed) -> Option<Opening> {
    let mut rng = ChaCha8Rng::from_seed(seed);
    let start = setup.shape.grid.middle();
    let mut layout = solver::deal(setup, start, &mut rng);
    // Co-op promises no guess-free board, and has lives to spend where there is none.
    if layout.is_none() && setup.occasion == Occasion::Coop {
        layout = solver::deal(Setup { no_guess: false, ..setup }, start, &mut rng);
    }
    let layout = layout?;
    let solution =
        if setup.occasion == Occasion::Race { solve(&layout, start) } else { Vec::new() };
    Some(Opening {
        moves: vec![Move::of(&Turn::Give { mines: layout.to_bits(), start })],
        solution,
    })
}

/// The same board with the same start, if this move laid the mines.
pub fn given_again(what: &Move) -> Option<Move> {
    match what.read().ok()? {
        Turn::Deal { mines, first } => Some(Move::of(&Turn::Give { mines, start: first })),
        _ => None,
    }
}

/// Always the nearest cell that the numbers prove safe.
fn solve(layout: &Layout, start: Cell) -> Vec<Move> {
    let mut field = Field::new(layout.shape());
    let grid = layout.grid;
    field.lay(layout.clone());
    let open = |&cell: &Cell| {
        field.open(cell).ok()?;
        let odds = Position::of(&field).odds().ok()?;
        grid.cells()
            .filter(|next| odds[next.index()] == Some(0.0))
            .min_by_key(|&next| grid.distance(cell, next))
    };
    std::iter::successors(Some(start), open).map(|cell| Move::of(&Turn::Open(cell))).collect()
}
