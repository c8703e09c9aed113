//! A player's statistics and saves.

use std::collections::BTreeMap;

use jiff::{SignedDuration, Timestamp, civil::Date, tz::Offset};

use super::award::Award;
use crate::{
    cabinet::{Daily, Label, Level, LevelId, Measure, Outcome},
    games::catalogue,
    referee::{Finished, Save},
    support::wall_clock::is_in_future,
    ui::format,
};

/// What a player has played.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Profile {
    pub overall: Tally,
    pub levels: BTreeMap<LevelId, Tally>,
    /// The latest first.
    pub saves: Vec<Save>,
    /// Empty for a player who has earned none since there have been badges.
    pub awards: Vec<Award>,
    /// `None` if nothing has been left out.
    pub older_dailies: Option<OlderDailies>,
}

/// How much of a profile to read.
#[derive(Clone, Copy)]
pub enum Extent {
    /// Without old dailies, and with only so many custom boards.
    Recent,
    Whole,
}

/// Stands for the dailies that a profile leaves out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OlderDailies {
    pub before: Date,
    /// The streak among them that leads up to a win on `before`.
    pub streak: usize,
}

impl Profile {
    /// Whether they have a finished or a saved game.
    pub fn has_played(&self) -> bool {
        self.overall.games > 0 || !self.saves.is_empty()
    }

    /// The saves of games that have begun. A deal that was only looked at is saved too.
    pub fn games_under_way(&self) -> impl Iterator<Item = &Save> {
        self.saves.iter().filter(|save| save.has_begun())
    }

    /// That of the cabinet's latest save, or else its first.
    pub fn usual_level(&self, cabinet: Label) -> Option<Level> {
        let saved = self.saves.iter().filter_map(|save| catalogue::level(&save.level));
        let mut levels = saved.chain(catalogue::levels_of(cabinet).cloned());
        levels.find(|level| level.cabinet == cabinet && level.is_free_play())
    }

    pub fn has_won(&self, level: &LevelId) -> bool {
        self.levels.get(level).is_some_and(|tally| tally.wins > 0)
    }

    /// The first lesson of a cabinet's, for a player who has finished no game or lesson there.
    pub fn first_lesson(&self, cabinet: Label) -> Option<&'static Level> {
        let first = catalogue::lessons_of(cabinet).next()?;
        let is_new =
            catalogue::levels_of(cabinet).all(|level| !self.levels.contains_key(&level.id));
        is_new.then_some(first)
    }

    /// The first that has not been passed, or else the last.
    pub fn next_lesson(&self, cabinet: Label) -> Option<&'static Level> {
        let unpassed = catalogue::lessons_of(cabinet).find(|lesson| !self.has_won(&lesson.id));
        unpassed.or_else(|| catalogue::lessons_of(cabinet).last())
    }

    pub fn daily(&self, daily: Daily) -> Tally {
        self.levels.get(&daily.id()).copied().unwrap_or_default()
    }

    /// Whether any cabinet's daily was won on its day.
    pub fn has_won_daily(&self, day: Date) -> bool {
        catalogue::dailies_on(day).any(|daily| self.daily(daily).is_won_on(day))
    }

    /// Days with a daily won, in a row up to today, or to yesterday while one of today's is untried.
    pub fn daily_streak(&self, today: Date) -> usize {
        let days = std::iter::successors(Some(today), |day| day.yesterday().ok());
        let is_open = |daily| self.daily(daily).games == 0;
        let untried =
            usize::from(!self.has_won_daily(today) && catalogue::dailies_on(today).any(is_open));
        let mut streak = 0;
        for day in days.skip(untried) {
            match self.older_dailies {
                Some(older) if day < older.before => return streak + older.streak,
                _ if !self.has_won_daily(day) => break,
                _ => streak += 1,
            }
        }
        streak
    }

    /// Whether this day's dailies were read with the profile. Old ones may be left out.
    pub fn has_day(&self, day: Date) -> bool {
        self.older_dailies.is_none_or(|older| day >= older.before)
    }

    /// Takes the tallies of a later reading, and keeps those that it leaves out.
    pub fn update_tallies(&mut self, later: Self) {
        self.overall = later.overall;
        self.awards = later.awards;
        if later.older_dailies.is_none() {
            self.levels.clear();
        }
        self.levels.extend(later.levels);
        self.older_dailies = self.older_dailies.and(later.older_dailies);
    }

    /// Whether a level's games may be watched, replayed or practised. Only a daily's may not: not
    /// until the player has won it, or until both its day and their own try are over.
    pub fn may_see(&self, level: &LevelId, today: Date) -> bool {
        let is_trying = self.saves.iter().any(|save| save.level == *level && !save.marks.practice);
        catalogue::daily(level)
            .is_none_or(|daily| self.daily(daily).wins > 0 || daily.day < today && !is_trying)
    }
}

/// The totals of a player's games, at one level or at all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub games: u32,
    pub wins: u32,
    pub streak: u32,
    pub best_streak: u32,
    /// The best unbroken time or score. The overall tally has none.
    pub best: Option<u32>,
    pub first_win: Option<Timestamp>,
}

impl Tally {
    pub fn win_rate(self) -> f64 {
        f64::from(self.wins) / f64::from(self.games.max(1))
    }

    /// Such as "5 games, 2 won".
    pub fn in_words(self) -> String {
        format!("{}, {} won", format::plural(self.games as usize, "game"), self.wins)
    }

    /// Only a player with an earlier win ranks on a daily, since anybody can make a new SSH key for
    /// a second try.
    pub fn has_won_before(self, day: Date) -> bool {
        self.first_win.is_some_and(|first| Offset::UTC.to_datetime(first).date() < day)
    }

    /// For a daily's tally: whether the try was won. A later win can only have been practice.
    pub fn is_won_on(self, day: Date) -> bool {
        let is_that_day = |won: Timestamp| Offset::UTC.to_datetime(won).date() == day;
        self.best.is_some() || self.first_win.is_some_and(is_that_day)
    }

    /// A first win that a wrong clock dated in the future would keep its player off every daily.
    pub fn correct_first_win(&mut self, now: Timestamp) {
        if self.first_win.is_some_and(is_in_future) {
            self.first_win = now.checked_sub(SignedDuration::from_hours(24)).ok();
        }
    }

    pub fn add(&mut self, game: &Finished) {
        self.add_outcome(game);
        let results = self.best.into_iter().chain(game.unbroken_result());
        self.best = results.min_by_key(|&result| game.measure.order(result));
    }

    /// A game that is played for score is rarely won, so it does not break the overall streak.
    /// A lesson is no game.
    pub fn add_to_overall(&mut self, game: &Finished) {
        match (game.summary.outcome == Outcome::Won, game.measure) {
            _ if catalogue::is_lesson(&game.level) => {}
            (false, Measure::Score) => self.games = self.games.saturating_add(1),
            _ => self.add_outcome(game),
        }
    }

    fn add_outcome(&mut self, game: &Finished) {
        let won = game.summary.outcome == Outcome::Won;
        self.correct_first_win(game.ended_at);
        self.first_win = self.first_win.or(won.then_some(game.ended_at));
        self.games = self.games.saturating_add(1);
        self.wins = self.wins.saturating_add(won.into());
        self.streak = if won { self.streak.saturating_add(1) } else { 0 };
        self.best_streak = self.best_streak.max(self.streak);
    }
}
