//! A puzzle's levels.

use std::{marker::PhantomData, sync::Arc};

use super::{
    dice::Dice,
    game::{HintRule, PuzzleGame, Step, StepOf},
    notation::{PuzzleInWords, PuzzleNotation},
    rules::Puzzle,
    view::{FramedView, PuzzleView},
};
use crate::cabinet::{
    Assembly, ClockStart, Column, Game, Label, Leaderboard, Level, LevelId, Measure, Move, Opening,
    Sharing,
};

/// A game that waits for its deal.
pub fn assemble<P: Puzzle, V: PuzzleView<P>, N: PuzzleNotation<P>>(
    hints: HintRule,
) -> Box<dyn Game> {
    let assembly = Assembly::new(PuzzleGame::<P>::new(hints), FramedView::<V>::default());
    assembly.with_notation(&PuzzleInWords::<N>(PhantomData)).boxed()
}

/// A deal, with the acts that win it.
pub fn opening<P: Puzzle>(deal: P::Deal, solution: impl IntoIterator<Item = P::Act>) -> Opening {
    let encoded = |step: StepOf<P>| Move::of(&step);
    let solution = solution.into_iter().map(Step::Act).map(encoded).collect();
    Opening { moves: vec![encoded(Step::Deal(deal))], solution }
}

/// What the levels of a cabinet have in common.
pub struct Family {
    pub cabinet: Label,
    /// An instance of [`assemble`].
    pub start: fn(HintRule) -> Box<dyn Game>,
    pub measure: Measure,
    pub columns: &'static [Column],
    /// See `Level::thought`.
    pub thought: u32,
}

impl Family {
    /// With a leaderboard of its own. `deal` runs on the pool, and gives `None` if it was stopped.
    pub fn level(
        &self,
        id: &str,
        title: &str,
        blurb: &'static str,
        deal: impl Fn(&mut Dice) -> Option<Opening> + Send + Sync + 'static,
    ) -> Level {
        let start = self.start;
        Level {
            title: title.into(),
            blurb,
            leaderboards: vec![Leaderboard::new(id, title, self.measure, self.columns)],
            clock_start: ClockStart::WhenShown,
            thought: self.thought,
            deal: Arc::new(move |seed| deal(&mut Dice::new(seed))),
            ..Level::new(self.cabinet, id, self.measure, move || start(HintRule::Offered))
        }
    }

    /// A race at one of its levels.
    pub fn race(&self, level: &Level) -> Level {
        let start = self.start;
        let Label { command, name } = self.cabinet;
        let ratings = self.cabinet.race_ratings();
        let variety = level.title.strip_suffix(name).unwrap_or_default().trim();
        Level {
            id: LevelId(level.id.0.replacen(command, &ratings.id.0, 1)),
            title: if variety.is_empty() { "Race".into() } else { format!("Race · {variety}") },
            blurb: "The same puzzle for each, and no hints. The first to solve it wins.",
            measure: Measure::Rating,
            leaderboards: vec![ratings],
            room: Some(Sharing::Race { penalty: None }),
            start: Arc::new(move || start(HintRule::Barred)),
            ..level.clone()
        }
    }

    /// These levels, and then a race at each.
    pub fn with_races(&self, levels: Vec<Level>) -> Vec<Level> {
        let races: Vec<Level> = levels.iter().map(|level| self.race(level)).collect();
        [levels, races].concat()
    }
}
