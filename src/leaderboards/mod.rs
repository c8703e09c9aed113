//! Which results count where, and ratings.

mod medal;
mod ranking;
mod rating;
mod records;

pub use medal::{Medal, Month};
pub use ranking::{Category, Ladder, Page, Period, Placing, Row, Scope};
pub use rating::{Rating, RatingChange};
pub use records::{PersonalRecords, RankedBest};
