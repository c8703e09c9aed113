//! How a game compares with its player's earlier wins.

use std::time::Duration;

use crate::{
    cabinet::{Dashboard, Measure, Status, Summary},
    leaderboards::PersonalRecords,
    players::Average,
    referee::{Finished, GameId, Play, Splits},
};

pub struct PastWins {
    splits: Option<Splits>,
    averages: [Average; 2],
    best: Option<Finished>,
    /// The game that is the player's best in each speciality.
    bests: Vec<(&'static str, GameId)>,
}

impl PastWins {
    pub fn new(records: &PersonalRecords, splits: Option<Splits>) -> Self {
        let bests = records
            .specialities
            .iter()
            .filter_map(|best| Some((best.board.speciality?.title, best.game)));
        Self {
            splits,
            averages: records.averages,
            best: records.top.first().cloned(),
            bests: bests.collect(),
        }
    }

    pub fn best(&self) -> Option<&Summary> {
        self.best.as_ref().map(|game| &game.summary)
    }

    /// Against the best run.
    pub fn pace(&self, play: &Play, clock: Duration) -> Option<(&'static str, String)> {
        let splits = self.splits.as_ref()?;
        let share = play.reached.share.filter(|_| play.status() == Status::Playing);
        let lag = share.and_then(|share| splits.lag(share, play.reached.since, clock));
        Some(("Pace", lag.map_or("-".into(), |seconds| format!("{seconds:+.1} s"))))
    }

    /// Adds the averages to a win's figures, and word of any best besides its time.
    pub fn add_to_result(&self, game: GameId, dashboard: &mut Dashboard) {
        for (label, average) in ["Avg 5", "Avg 12"].into_iter().zip(self.averages) {
            dashboard
                .details
                .extend(average.latest.map(|millis| (label, Measure::Time.show(millis))));
        }
        let bests: Vec<&str> =
            self.bests.iter().filter(|(_, own)| *own == game).map(|(title, _)| *title).collect();
        if !bests.is_empty() && self.best.as_ref().is_none_or(|best| best.id != game) {
            dashboard.note = Some(format!("Your best yet for {}!", bests.join(" and ")));
        }
    }
}
