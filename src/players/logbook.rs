//! A player's wins at one timed level: the best, the latest, and their averages.

use crate::{
    cabinet::Measure,
    referee::{Finished, GameId},
};

/// Only unbroken wins have a time here.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Logbook {
    /// The quickest first.
    pub top: Vec<Run>,
    /// As many as the longest average takes, the latest last.
    pub latest_times: Vec<u32>,
    /// For each of `AVERAGES`.
    pub best_averages: [Option<u32>; 2],
    /// Of any kind, the latest last. They keep their replays however many games are lost.
    pub latest_wins: Vec<GameId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub game: GameId,
    pub time_ms: u32,
}

/// In milliseconds, of so many wins in a row without their quickest and their slowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Average {
    pub of: usize,
    pub latest: Option<u32>,
    pub best: Option<u32>,
}

impl Average {
    /// The latest and the best, with a dash while there are too few wins.
    pub fn shown(self) -> [String; 2] {
        [self.latest, self.best]
            .map(|millis| millis.map_or("-".into(), |millis| Measure::Time.show(millis)))
    }
}

impl Logbook {
    pub const TOP: usize = 10;
    pub const LATEST_WINS: usize = 50;
    const AVERAGES: [usize; 2] = [5, 12];

    /// Takes a win that is later than all before. Returns the games that it has pushed off a list.
    pub fn add(&mut self, win: &Finished) -> Vec<GameId> {
        self.latest_wins.push(win.id);
        let too_many = self.latest_wins.len().saturating_sub(Self::LATEST_WINS);
        let mut dropped: Vec<GameId> = self.latest_wins.drain(..too_many).collect();
        let Some(time_ms) = win.unbroken_result() else { return dropped };

        let place = self.top.partition_point(|run| run.time_ms <= time_ms);
        self.top.insert(place, Run { game: win.id, time_ms });
        dropped.extend(self.top.drain(self.top.len().min(Self::TOP)..).map(|run| run.game));

        self.latest_times.push(time_ms);
        self.latest_times.drain(..self.latest_times.len().saturating_sub(Self::AVERAGES[1]));
        self.best_averages =
            self.averages().map(|own| own.best.into_iter().chain(own.latest).min());
        dropped
    }

    pub fn lists(&self, game: GameId) -> bool {
        self.latest_wins.contains(&game) || self.top.iter().any(|run| run.game == game)
    }

    pub fn averages(&self) -> [Average; 2] {
        [0, 1].map(|index| {
            let of = Self::AVERAGES[index];
            Average { of, latest: self.latest_average(of), best: self.best_averages[index] }
        })
    }

    fn latest_average(&self, count: usize) -> Option<u32> {
        let mut times = self.latest_times[self.latest_times.len().checked_sub(count)?..].to_vec();
        times.sort_unstable();
        let middle = &times[1..count - 1];
        let sum: u64 = middle.iter().copied().map(u64::from).sum();
        Some((sum / middle.len() as u64) as u32)
    }
}
