//! What a player can see of a board.

use crate::games::minesweeper::{
    rules::{Cell, Cover, Grid, Round},
    solver::{Judgement, Position, Unsolved},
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

    /// Where the level hides the count, no cell is certain by that alone.
    pub fn odds(&self) -> Result<Vec<Option<f64>>, Unsolved> {
        const DOUBT: f64 = 0.01;
        let mut odds = self.position.odds_given(&self.blown)?;
        if !self.knows_count {
            let judged = self.position.judge_locally(&self.blown, &[])?;
            let in_doubt =
                odds.iter_mut().zip(judged).filter(|(_, judged)| *judged == Judgement::Guess);
            for (risk, _) in in_doubt {
                *risk = risk.map(|risk| risk.clamp(DOUBT, 1.0 - DOUBT));
            }
        }
        Ok(odds)
    }
}
