//! The cabinets' dailies, and the day that they go by.

use std::time::Duration;

use jiff::{Timestamp, civil::Date, tz::Offset};

use super::cabinets::CABINETS;
use crate::cabinet::{Dailies, Daily, LevelId};

/// Of each cabinet that has them, in the order of the lobby.
pub fn all_dailies() -> impl Iterator<Item = Dailies> {
    CABINETS.iter().filter_map(|cabinet| cabinet.dailies())
}

/// One day's daily of each cabinet that has them.
pub fn dailies_on(day: Date) -> impl Iterator<Item = Daily> {
    all_dailies().map(move |Dailies { series, .. }| Daily { series, day })
}

/// The daily that an id stands for, if it is one.
pub fn daily(id: &LevelId) -> Option<Daily> {
    all_dailies().find_map(|dailies| Daily::of(dailies.series, id))
}

/// In UTC.
pub fn today() -> Date {
    Offset::UTC.to_datetime(Timestamp::now()).date()
}

/// Until there are new dailies, in whole seconds and never none.
pub fn time_to_tomorrow() -> Duration {
    const DAY: i64 = 86_400;
    Duration::from_secs((DAY - Timestamp::now().as_second().rem_euclid(DAY)) as u64)
}
