//! Finding a move that is certain, from what everybody can see.

use super::{
    ground::{Clue, Ground},
    surroundings::Surroundings,
};
use crate::{
    cabinet::world::{ChunkId, Land, Point},
    games::minesweeper::{
        rules::{Cell, Grid, Shape},
        solver::Position,
    },
};

/// A number of the chunk beside which a cell is certain. It does not give away which, or what it is.
/// One that proves it alone comes first, since a newcomer can follow that.
pub fn certain_clue(land: &Land, chunk: ChunkId, near: Point) -> Option<Point> {
    let cells = Surroundings::of(land, chunk.region());
    let clues: Vec<(Point, Clue)> =
        cells.region.points().filter_map(|at| Some((at, cells.open_clue(at)?))).collect();
    let decisive = clues.iter().filter(|(_, clue)| clue.is_decisive()).map(|&(at, _)| at);
    let nearest = decisive.min_by_key(|at| at.distance_squared(near));
    if nearest.is_some() || clues.is_empty() {
        return nearest;
    }
    let proved = proved_by_two(land, chunk)?;
    clues.iter().map(|&(at, _)| at).min_by_key(|at| at.distance_squared(proved))
}

/// A hidden cell that two numbers of the chunk decide between them.
fn proved_by_two(land: &Land, chunk: ChunkId) -> Option<Point> {
    let board = chunk.region().widened(1);
    let grid = Grid { width: board.width as u8, height: board.height as u8 };
    let mut numbers = Vec::new();
    let mut mines: Vec<Cell> = Vec::new();
    let mut safe: Vec<Cell> = Vec::new();
    for (cell, at) in grid.cells().zip(board.points()) {
        let ground = Ground::at(land, at);
        // A number on the rim counts cells that are off this board.
        numbers.push(ground.number().filter(|_| at.chunk() == chunk));
        if ground.is_found_mine() {
            mines.push(cell);
        } else if ground.number().is_some() {
            safe.push(cell);
        }
    }
    let position = Position { shape: Shape { grid, mines: 0 }, numbers };
    let (x, y) = grid.xy(position.first_deduction(&mines, &safe)?);
    Some(board.corner.offset(x, y))
}
