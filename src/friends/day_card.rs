//! A player's day at the dailies, with nothing in it about the puzzles.

use jiff::civil::Date;

use super::day::Attempt;
use crate::{
    cabinet::{Level, Measure, Tries},
    games::catalogue,
    players::Profile,
};

pub struct DayCard {
    pub day: Date,
    pub streak: usize,
    /// In the order of `catalogue::dailies_on`.
    pub puzzles: Vec<DayPuzzle>,
}

/// One daily, and the player's try at it.
pub struct DayPuzzle {
    pub level: Level,
    pub attempt: Attempt,
}

impl DayPuzzle {
    /// Such as "cleared in 41.200 s".
    pub fn outcome(&self) -> String {
        match (self.attempt, self.level.measure) {
            (Attempt::Won(Some(time)), Measure::Time) => {
                format!("cleared in {} s", Measure::Time.show(time))
            }
            (Attempt::Won(Some(result)), Measure::Tries) => {
                format!("solved in {}", Tries::unpacked(result).count_in_words())
            }
            (Attempt::Won(Some(score)), measure) => format!("scored {}", measure.show(score)),
            (Attempt::Won(None), _) => "cleared, with help".into(),
            (Attempt::Lost, _) => "not cleared".into(),
            (Attempt::Playing, _) => "under way".into(),
            (Attempt::Untried, _) => "not played".into(),
        }
    }
}

impl DayCard {
    pub fn of(profile: &Profile, day: Date) -> Self {
        let puzzle = |daily| {
            let attempt = Attempt::in_profile(daily, profile);
            Some(DayPuzzle { level: catalogue::level(&daily.id())?, attempt })
        };
        let puzzles = catalogue::dailies_on(day).filter_map(puzzle).collect();
        Self { day, streak: profile.daily_streak(day), puzzles }
    }

    pub fn done(&self) -> usize {
        self.puzzles.iter().filter(|puzzle| puzzle.attempt.is_over()).count()
    }

    /// To paste anywhere, so it is ASCII. `way_in` is how a reader comes to play. `None` until a
    /// try is over.
    pub fn to_share(&self, way_in: &str) -> Option<String> {
        if self.done() == 0 {
            return None;
        }
        let mut lines = vec![format!("ssh-arcade {}, streak {}", self.day, self.streak)];
        for puzzle in self.puzzles.iter().filter(|puzzle| puzzle.attempt.is_over()) {
            lines.push(format!("{}: {}", puzzle.level.cabinet.name, puzzle.outcome()));
        }
        lines.push(way_in.into());
        Some(lines.join("\n"))
    }
}
