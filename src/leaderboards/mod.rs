//! Which results count where, and ratings.

mod ranking;
mod rating;

pub use ranking::{Category, Ladder, Page, Period, Placing, Row};
pub use rating::{Rating, RatingChange};
