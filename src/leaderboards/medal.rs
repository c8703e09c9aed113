//! The first three of a month on a leaderboard.

use std::fmt;

use jiff::{Timestamp, tz::Offset};

use crate::{
    cabinet::LeaderboardId,
    games::catalogue,
    players::{Name, PlayerId},
    referee::GameId,
};

/// A month in UTC, counted from the first of the year 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Month(pub u32);

impl Month {
    pub fn of(moment: Timestamp) -> Self {
        let date = Offset::UTC.to_datetime(moment).date();
        Self(date.year().max(0) as u32 * 12 + date.month() as u32 - 1)
    }

    pub fn previous(self) -> Self {
        Self(self.0.saturating_sub(1))
    }
}

impl fmt::Display for Month {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{:02}", self.0 / 12, self.0 % 12 + 1)
    }
}

/// One of the first three places of a month that is over. It is shown beside its player's name for
/// the month after.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Medal {
    pub month: Month,
    pub board: LeaderboardId,
    /// From 1 to [`Self::PLACES`].
    pub place: u8,
    pub player: PlayerId,
    pub game: GameId,
}

impl Medal {
    pub const PLACES: u8 = 3;

    /// The best place that a player has among these.
    pub fn best_place(medals: &[Self], player: PlayerId) -> Option<u8> {
        medals.iter().filter(|medal| medal.player == player).map(|medal| medal.place).min()
    }

    /// What stands beside the name of somebody with this place.
    pub fn mark(place: u8) -> String {
        format!("★{place}")
    }

    /// A name, with the mark of a place if there is one.
    pub fn beside(name: &Name, place: Option<u8>) -> String {
        place.map_or(name.to_string(), |place| format!("{name} {}", Self::mark(place)))
    }

    /// Such as "Place 1 of the month: 2027-01 Expert".
    pub fn in_words(&self) -> String {
        format!("Place {} of the month: {}", self.place, self.occasion())
    }

    /// Such as "2027-01 Expert".
    pub fn occasion(&self) -> String {
        let board = catalogue::LEADERBOARDS.iter().find(|board| board.id == self.board);
        let title = board.map_or(&self.board.0, |board| &board.title);
        format!("{} {title}", self.month)
    }
}
