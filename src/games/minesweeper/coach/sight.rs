//! What a player has before them.

use crate::games::minesweeper::{
    rules::{Cell, Cover, Grid, Round},
    solver::{Position, Unsolved},
};

#[derive(Clone, Debug)]
pub struct Sight {
    pub position: Position,
    /// Right or wrong.
    pub flags: Vec<Cell>,
    /// The mines that went off and were survived.
    pub blown: Vec<Cell>,
    /// Whether the level says how many mines there are.
    pub knows_count: bool,
}

impl Sight {
    pub fn of(round: &Round) -> Self {
        let field = &round.field;
        Self {
            position: Position::of(field),
            flags: field.grid().cells().filter(|&cell| field.cover(cell) == Cover::Flag).collect(),
            blown: field.blown().to_vec(),
            knows_count: round.setup.preset.shows_count,
        }
    }

    /// As it was before the latest open or chord.
    pub fn before_last_opening(round: &Round) -> Self {
        let uncovered = round.field.uncovered();
        let mut sight = Self::of(round);
        for cell in uncovered {
            sight.position.numbers[cell.index()] = None;
        }
        sight.blown.retain(|cell| !uncovered.contains(cell));
        sight
    }

    pub fn grid(&self) -> Grid {
        self.position.shape.grid
    }

    pub fn odds(&self) -> Result<Vec<Option<f64>>, Unsolved> {
        self.position.odds_given(&self.blown)
    }
}
