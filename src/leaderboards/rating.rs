//! Ratings for public races and for matches, by Weng and Lin's method, which takes any number of racers.

use skillratings::{
    MultiTeamOutcome,
    weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team},
};

use crate::{cabinet::Summary, players::PlayerId};

const CHANGE: &str = "rating_change";

/// What a race did to one racer's rating, as it is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RatingChange {
    pub player: PlayerId,
    pub before: u32,
    pub after: u32,
}

impl RatingChange {
    /// `None` for a game that was not rated.
    pub fn of(player: PlayerId, race: &Summary) -> Option<Self> {
        let change = *race.figures.get(CHANGE)?;
        let after = race.score?;
        Some(Self { player, before: (f64::from(after) - change) as u32, after })
    }
}

/// An estimate of a player's skill, with its uncertainty.
#[derive(Clone, Copy, Default)]
pub struct Rating(WengLinRating);

impl Rating {
    /// A rating lives in the figures of its player's latest rated race.
    pub fn read(race: &Summary) -> Self {
        Self(WengLinRating {
            rating: race.figure("skill"),
            uncertainty: race.figure("uncertainty"),
        })
    }

    /// Keeps the rating, and its change, in the figures of the race that led to it.
    pub fn write(self, before: Self, race: &mut Summary) {
        race.score = Some(self.shown());
        race.figures.insert(CHANGE.into(), f64::from(self.shown()) - f64::from(before.shown()));
        race.figures
            .extend([("skill".into(), self.0.rating), ("uncertainty".into(), self.0.uncertainty)]);
    }

    /// A newcomer has 1000.
    pub fn shown(self) -> u32 {
        (40.0 * self.0.rating).round() as u32
    }

    /// Each racer's rating after a race, from their rating before and their place.
    pub fn after(race: &[(Self, usize)]) -> Vec<Self> {
        let teams: Vec<_> = race
            .iter()
            .map(|(rating, place)| (std::slice::from_ref(&rating.0), MultiTeamOutcome::new(*place)))
            .collect();
        weng_lin_multi_team(&teams, &WengLinConfig::new()).into_iter().flatten().map(Self).collect()
    }
}
