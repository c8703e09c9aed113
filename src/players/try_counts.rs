//! How many tries a player's wins have taken.

use crate::{cabinet::Tries, referee::Finished};

/// A histogram has at least these rows for wins, and never more than twice as many.
const LEAST_ROWS: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TryCounts {
    /// The wins at the first try, at the second, and so on.
    pub wins: Vec<u32>,
    /// With the games that were given up.
    pub lost: u32,
}

impl TryCounts {
    /// So many of the latest games are counted.
    pub const MOST_GAMES: usize = 1000;

    pub fn of(games: &[Finished]) -> Self {
        let mut counts = Self { wins: vec![0; LEAST_ROWS], lost: 0 };
        for game in games {
            counts.add(game);
        }
        counts
    }

    /// Unless it had a hint, or was practice.
    fn add(&mut self, game: &Finished) {
        if game.marks.hinted || game.marks.practice {
            return;
        }
        let Some(tries) = Tries::of(&game.summary) else {
            self.lost += 1;
            return;
        };
        let rows = (tries.count as usize).clamp(1, 2 * LEAST_ROWS);
        self.wins.resize(rows.max(self.wins.len()), 0);
        self.wins[rows - 1] += 1;
    }

    /// Each count under its label, the losses last.
    pub fn rows(&self) -> impl Iterator<Item = (String, u32)> {
        let wins =
            (1..).zip(&self.wins).map(|(tries, &games): (u32, _)| (tries.to_string(), games));
        wins.chain([("lost".into(), self.lost)])
    }
}
